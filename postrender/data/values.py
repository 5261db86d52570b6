"""Plain data: maps with string keys, lists, strings, numbers, booleans and null."""

import marshal
import operator
from collections.abc import Callable, Hashable, Iterable
from typing import Any

Path = tuple[str | int, ...]

# Later versions of the format keep shared references, through which one edit would reach two places.
_MARSHAL_VERSION = 2


def freeze(value: Any) -> bytes:
    """A snapshot of `value`. Raises ValueError on objects of other classes."""
    return marshal.dumps(value, _MARSHAL_VERSION)


def thaw(snapshot: bytes) -> Any:
    """A new copy of the value that `freeze` made `snapshot` from."""
    return marshal.loads(snapshot)


def copy(value: Any) -> Any:
    """A deep copy in which no two places share a map or a list."""
    return thaw(freeze(value))


def same(left: Any, right: Any) -> bool:
    """Equality as in JSON: key order does not count, 1 is 1.0, and true is not 1."""
    if left is right:
        return True
    if left != right:
        return False
    if type(left) is str:
        return True
    return freeze(left) == freeze(right) or first_difference(left, right) is None


def append_missing(entries: list[Any], new: Iterable[Any]) -> None:
    """Appends a copy of each new entry, unless an equal one is there."""
    present = {hashable(entry) for entry in entries}
    for entry in new:
        if (key := hashable(entry)) not in present:
            present.add(key)
            entries.append(copy(entry))


def hashable(value: Any) -> Hashable:
    """A key that is equal for values that are equal as in JSON."""
    if isinstance(value, dict):
        return frozenset((key, hashable(inner)) for key, inner in value.items())
    if isinstance(value, list):
        return "list", *map(hashable, value)
    return isinstance(value, bool), value


def first_difference(left: Any, right: Any) -> Path | None:
    """The path of the first place at which two values differ, or None if they are the same."""
    keys: Any
    if isinstance(left, dict) and isinstance(right, dict) and left.keys() == right.keys():
        keys = left
    elif isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
        keys = range(len(left))
    elif left == right and isinstance(left, bool) == isinstance(right, bool):
        return None
    else:
        return ()
    for key in keys:
        if left[key] is not right[key] and (rest := first_difference(left[key], right[key])) is not None:
            return (key, *rest)
    return None


def changed_paths(before: Any, after: Any) -> list[Path]:
    """The deepest places at which two values differ. A list whose length changed is one place."""
    return revise(before, after)[1]


def revise(before: Any, after: Any, frozen: bytes = b"") -> tuple[Any, list[Path]]:
    """A copy of `after` that shares its unchanged parts with `before`, and their `changed_paths`.

    To compare the copy with `before` then takes no time for those parts. Neither may be edited. `frozen` is the
    snapshot of `after`, if the caller has it.
    """
    for is_same in (operator.eq, same):  # the first is far quicker, but takes true for 1
        paths: list[Path] = []
        revised = before if is_same(before, after) else _revise(before, after, (), paths, is_same)
        if is_same is same or freeze(revised) == (frozen or freeze(after)):
            break
    return revised, paths


def _revise(before: Any, after: Any, path: Path, paths: list[Path], is_same: Callable[[Any, Any], bool]) -> Any:
    """For two values that differ."""
    places: Iterable[tuple[Any, Any]]
    if isinstance(before, dict) and isinstance(after, dict):
        paths += [(*path, key) for key in before.keys() ^ after.keys()]
        places = after.items()
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        places = enumerate(after)
    else:
        paths.append(path)
        return copy(after)
    revised = after.copy()
    is_map = isinstance(before, dict)
    for key, value in places:
        if is_map and key not in before:
            revised[key] = copy(value)
        elif is_same(old := before[key], value):
            revised[key] = old
        else:
            revised[key] = _revise(old, value, (*path, key), paths, is_same)
    return revised


def depth(value: Any) -> int:
    """How many maps and lists lie inside each other."""
    level, count = [value], 0
    while True:
        # By id, so that what many aliases share is visited once a level.
        collections = {id(item): item for item in level if isinstance(item, (dict, list))}
        if not collections:
            return count
        count += 1
        level = []
        for collection in collections.values():
            level.extend(collection.values() if isinstance(collection, dict) else collection)


def describe(value: Any) -> str:
    """The type of `value` for a message. It never shows the value."""
    names = {dict: "a map", list: "a list", str: "a string", bool: "a boolean", type(None): "null"}
    return names.get(type(value), "a number")
