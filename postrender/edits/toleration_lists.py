"""Adds to and removes from a pod's tolerations, by what they mean and not by how they are written."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from postrender.data import globs
from postrender.data.access import Map, get_text
from postrender.edits.edit_order import remove_then_add
from postrender.kube import taints
from postrender.kube.taints import TaintPattern, tolerated_taints

_SECONDS = "tolerationSeconds"


def stated_fields(entry: str | Map) -> Map:
    """The fields that an entry gives, as a map or as `key[=value][:Effect]`."""
    if isinstance(entry, str):
        return taints.parse_short(entry)
    return entry


def read_toleration(entry: str | Map) -> Map:
    """The whole toleration that an entry stands for. Refuses what the API server would."""
    return taints.toleration(stated_fields(entry))


def edit_tolerations(tolerations: Sequence[Map], remove: Sequence[Map], add: Sequence[Map]) -> list[Map]:
    """A new list, without those that have the fields of an entry of `remove`, and then with those of `add`."""
    result = list(tolerations)
    by_key: dict[str | None, list[Map]] = defaultdict(list)  # those with a glob are under None
    for fields in remove:
        key = taints.stated_key(fields)
        by_key[key if globs.is_literal(key) else None].append(fields)

    def is_unwanted(entry: Map) -> bool:
        return any(_matches(entry, fields) for fields in (*by_key[get_text(entry, "key")], *by_key[None]))

    def remove_matching() -> None:
        result[:] = [entry for entry in result if not is_unwanted(entry)]

    def add_all() -> None:
        result[:] = add_tolerations(result, add)

    remove_then_add(remove_matching, add_all, may_reorder=bool(remove))
    return result


def add_tolerations(tolerations: Sequence[Map], wanted: Sequence[Map]) -> list[Map]:
    """A copy of `tolerations` in which each wanted one takes effect."""
    result = [dict(entry) for entry in tolerations]
    wanted_by_pattern = {tolerated_taints(entry): entry for entry in wanted}
    for entry in result:
        new = wanted_by_pattern.get(tolerated_taints(entry))
        if new is not None:
            _copy_time_limit(new, entry)

    # A later one may go ahead of the entry that covered an earlier one, so repeat until nothing moves.
    indexed = _IndexedTolerations(result)
    for _ in range(len(wanted_by_pattern)):
        before = list(result)
        for new in wanted_by_pattern.values():
            _add(indexed, new, wanted_by_pattern)
        if result == before:
            break
    return result


def uncovered(wanted: Sequence[Map], tolerations: list[Map]) -> list[Map]:
    """Those of `wanted` that no toleration covers, whatever its time limit."""
    indexed = _IndexedTolerations(tolerations)

    def is_covered(pattern: TaintPattern) -> bool:
        return any(tolerated_taints(tolerations[index]).covers(pattern) for index in indexed.near(pattern))

    return [entry for entry in wanted if not is_covered(tolerated_taints(entry))]


class _IndexedTolerations:
    """Edits a list of tolerations, and finds those that may overlap with one without reading all."""

    def __init__(self, entries: list[Map]) -> None:
        self.entries = entries
        self._by_key: dict[str | None, list[int]] = defaultdict(list)
        self._by_value: dict[tuple[str | None, str | None], list[int]] = defaultdict(list)
        self._index_all()

    def near(self, wanted: TaintPattern) -> Sequence[int]:
        """The indexes, in order, of those whose key and value do not rule that out."""
        if wanted.key is None:
            return range(len(self.entries))
        if wanted.value is None:
            of_key = self._by_key[wanted.key]
        else:
            of_key = self._by_value[wanted.key, wanted.value] + self._by_value[wanted.key, None]
        return sorted(of_key + self._by_key[None])

    def append(self, new: Map) -> None:
        self.entries.append(dict(new))
        self._index(len(self.entries) - 1)

    def put_at(self, index: int, new: Map) -> None:
        """Inserts `new`, or moves an existing entry that means the same, which keeps its spelling."""
        wanted = tolerated_taints(new)
        duplicates = [entry for entry in self.entries if tolerated_taints(entry) == wanted]
        later = [entry for entry in self.entries[index:] if tolerated_taints(entry) != wanted]
        inserted = duplicates[0] if duplicates else dict(new)
        self.entries[index:] = [inserted, *later]
        self._index_all()

    def _index_all(self) -> None:
        self._by_key.clear()
        self._by_value.clear()
        for index in range(len(self.entries)):
            self._index(index)

    def _index(self, index: int) -> None:
        key, value, _ = tolerated_taints(self.entries[index])
        self._by_key[key].append(index)
        self._by_value[key, value].append(index)


def _matches(toleration: Map, fields: Map) -> bool:
    """Whether the key matches the glob in `fields`, and the other fields that are given are equal."""
    actual = {name: get_text(toleration, name) for name in ("operator", "value", "effect", _SECONDS)}
    actual["operator"] = actual["operator"] or "Equal"
    for name, value in actual.items():
        if name in fields and value != get_text(fields, name):
            return False
    return globs.matches([taints.stated_key(fields)], get_text(toleration, "key"))


def _copy_time_limit(source: Map, target: Map) -> None:
    if _SECONDS in source:
        target[_SECONDS] = source[_SECONDS]
    elif target.get(_SECONDS) is not None:
        del target[_SECONDS]


def _add(tolerations: _IndexedTolerations, new: Map, all_wanted: Collection[TaintPattern]) -> None:
    """Eviction obeys the first toleration that matches, so `new` must go ahead of one with another time limit."""
    wanted = tolerated_taints(new)
    seconds = new.get(_SECONDS)
    for index in tolerations.near(wanted):
        entry = tolerations.entries[index]
        existing = tolerated_taints(entry)
        if entry.get(_SECONDS) in (None, seconds):
            if existing.covers(wanted):
                return
        elif existing.overlaps(wanted):
            # Among the wanted ones the narrower goes first, since each is meant to have an effect.
            is_narrower = existing.covers(wanted)
            outlasts = seconds is None and not wanted.covers(existing)
            if existing not in all_wanted or is_narrower or outlasts:
                tolerations.put_at(index, new)
                return
    tolerations.append(new)
