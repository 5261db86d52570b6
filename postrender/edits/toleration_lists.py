"""Adds to and removes from a pod's tolerations, by what they mean and not by how they are written."""

from collections.abc import Sequence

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

    def remove_matching() -> None:
        result[:] = [entry for entry in result if not any(_matches(entry, fields) for fields in remove)]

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
    for _ in range(len(wanted_by_pattern)):
        before = list(result)
        for new in wanted_by_pattern.values():
            _add(result, new, list(wanted_by_pattern))
        if result == before:
            break
    return result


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


def _add(tolerations: list[Map], new: Map, all_wanted: list[TaintPattern]) -> None:
    """Eviction obeys the first toleration that matches, so `new` must go ahead of one with another time limit."""
    wanted = tolerated_taints(new)
    seconds = new.get(_SECONDS)
    for index, entry in enumerate(tolerations):
        existing = tolerated_taints(entry)
        if entry.get(_SECONDS) in (None, seconds):
            if existing.covers(wanted):
                return
        elif existing.overlaps(wanted):
            # Among the wanted ones the narrower goes first, since each is meant to have an effect.
            is_narrower = existing.covers(wanted)
            outlasts = seconds is None and not wanted.covers(existing)
            if existing not in all_wanted or is_narrower or outlasts:
                _put_at(tolerations, index, new)
                return
    tolerations.append(dict(new))


def _put_at(tolerations: list[Map], index: int, new: Map) -> None:
    """Inserts `new`, or moves an existing entry that means the same, which keeps its spelling."""
    wanted = tolerated_taints(new)
    duplicates = [entry for entry in tolerations if tolerated_taints(entry) == wanted]
    later = [entry for entry in tolerations[index:] if tolerated_taints(entry) != wanted]
    inserted = duplicates[0] if duplicates else dict(new)
    tolerations[index:] = [inserted, *later]
