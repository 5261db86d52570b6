"""Adds to and removes from a pod's tolerations, by what they mean and not by how they are written."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count, product
from math import inf

from postrender.data import globs
from postrender.data.access import Map, get_text
from postrender.edits.edit_order import remove_then_add
from postrender.kube import taints
from postrender.kube.taints import TaintPattern, tolerated_taints

_SECONDS = "tolerationSeconds"

_Rank = tuple[float, ...]  # sorts as the list does, and ends in infinity, so that there is always room ahead of it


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
    # None stands for a glob, and for no stated value.
    by_key_and_value: dict[tuple[str | None, str | None], list[Map]] = defaultdict(list)
    for fields in remove:
        key = taints.stated_key(fields)
        value = get_text(fields, "value") if "value" in fields else None
        by_key_and_value[key if globs.is_literal(key) else None, value].append(fields)

    def is_unwanted(entry: Map) -> bool:
        places = product((get_text(entry, "key"), None), (get_text(entry, "value"), None))
        return any(_matches(entry, fields) for place in places for fields in by_key_and_value[place])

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
        for new in wanted_by_pattern.values():
            _add(indexed, new, wanted_by_pattern)
        before, result = result, indexed.in_order()
        if result == before:
            break
    return result


def uncovered(wanted: Sequence[Map], tolerations: Sequence[Map]) -> list[Map]:
    """Those of `wanted` that no toleration covers, whatever its time limit."""
    indexed = _IndexedTolerations(tolerations)

    def is_covered(pattern: TaintPattern) -> bool:
        return any(tolerated_taints(entry).covers(pattern) for entry in indexed.near(pattern).values())

    return [entry for entry in wanted if not is_covered(tolerated_taints(entry))]


class _IndexedTolerations:
    """A list of tolerations in which neither a search nor an insertion reads all of them."""

    def __init__(self, entries: Sequence[Map]) -> None:
        self._entries: dict[_Rank, Map] = {}
        self._by_key: dict[str | None, list[_Rank]] = defaultdict(list)
        self._by_value: dict[tuple[str | None, str | None], list[_Rank]] = defaultdict(list)
        self._numbers = count()
        for entry in entries:
            self.insert(entry)

    def in_order(self) -> list[Map]:
        return [self._entries[rank] for rank in sorted(self._entries)]

    def near(self, wanted: TaintPattern) -> dict[_Rank, Map]:
        """In order, those whose key and value let them overlap with `wanted`."""
        key, value, _ = wanted
        if key is None:
            ranks = list(self._entries)
        elif value is None:
            ranks = self._by_key[key] + self._by_key[None]
        else:
            ranks = self._by_value[key, value] + self._by_value[key, None] + self._by_key[None]
        return {rank: self._entries[rank] for rank in sorted(ranks) if rank in self._entries}

    def insert(self, entry: Map, ahead_of: _Rank = (inf,)) -> None:
        """By default at the end."""
        rank = (*ahead_of[:-1], next(self._numbers), inf)
        key, value, _ = tolerated_taints(entry)
        self._entries[rank] = entry
        self._by_key[key].append(rank)
        self._by_value[key, value].append(rank)

    def put(self, new: Map, ahead_of: _Rank) -> None:
        """Inserts `new`, or moves an existing entry that means the same, which keeps its spelling."""
        wanted = tolerated_taints(new)
        ranks = [rank for rank, entry in self.near(wanted).items() if tolerated_taints(entry) == wanted]
        duplicates = [self._entries.pop(rank) for rank in ranks]
        self.insert(duplicates[0] if duplicates else dict(new), ahead_of)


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
    for rank, entry in tolerations.near(wanted).items():
        existing = tolerated_taints(entry)
        if entry.get(_SECONDS) in (None, seconds):
            if existing.covers(wanted):
                return
        elif existing.overlaps(wanted):
            # Among the wanted ones the narrower goes first, since each is meant to have an effect.
            is_narrower = existing.covers(wanted)
            outlasts = seconds is None and not wanted.covers(existing)
            if existing not in all_wanted or is_narrower or outlasts:
                tolerations.put(new, ahead_of=rank)
                return
    tolerations.insert(dict(new))
