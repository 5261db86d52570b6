"""Plain data: maps with string keys, lists, strings, numbers, booleans and null."""

import marshal
from typing import Any

Path = tuple[str | int, ...]

# Later versions keep shared references, through which one edit would reach two places.
_UNSHARED = 2


def freeze(value: Any) -> bytes:
    """A snapshot of `value`. Raises ValueError on objects of other classes."""
    return marshal.dumps(value, _UNSHARED)


def thaw(snapshot: bytes) -> Any:
    return marshal.loads(snapshot)


def copy(value: Any) -> Any:
    """A deep copy in which no two places share a map or a list."""
    return thaw(freeze(value))


def same(left: Any, right: Any) -> bool:
    """Equality as in JSON: key order does not count, 1 is 1.0, and true is not 1."""
    if left != right:
        return False
    if type(left) is str:
        return True
    return freeze(left) == freeze(right) or first_difference(left, right) is None


def first_difference(left: Any, right: Any) -> Path | None:
    """The path of the first place at which two values differ."""
    keys: Any
    if isinstance(left, dict) and isinstance(right, dict) and left.keys() == right.keys():
        keys = left
    elif isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
        keys = range(len(left))
    else:
        return None if left == right and isinstance(left, bool) == isinstance(right, bool) else ()
    for key in keys:
        if (rest := first_difference(left[key], right[key])) is not None:
            return (key, *rest)
    return None


def changed_paths(before: Any, after: Any, path: Path = ()) -> list[Path]:
    """The deepest places at which two values differ. A list whose length changed is one place."""
    if same(before, after):
        return []
    if isinstance(before, dict) and isinstance(after, dict):
        paths: list[Path] = [(*path, key) for key in before.keys() ^ after.keys()]
        keys: Any = before.keys() & after.keys()
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        paths, keys = [], range(len(before))
    else:
        return [path]
    for key in keys:
        paths += changed_paths(before[key], after[key], (*path, key))
    return paths


def depth(value: Any) -> int:
    """How many maps and lists lie inside each other."""
    level, count = [value], 0
    while level := list({id(item): item for item in level if isinstance(item, (dict, list))}.values()):
        level = [child for item in level for child in (item.values() if isinstance(item, dict) else item)]
        count += 1
    return count


def describe(value: Any) -> str:
    """The type of `value` for a message. It never shows the value."""
    names = {dict: "a map", list: "a list", str: "a string", bool: "a boolean", type(None): "null"}
    return names.get(type(value), "a number")
