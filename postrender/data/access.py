"""Reads fields of plain data, so that one of the wrong type gives a clear error. Null counts as missing."""

from typing import Any

from postrender.data.values import Path, describe
from postrender.errors import StepError

Map = dict[str, Any]


class ShapeError(StepError):
    """`parent[key]` has the wrong type. The engine looks up the whole path, which the caller may not know.

    `problem` is the message without the key, such as "is a list, but must be a map".
    """

    def __init__(self, parent: Any, key: str | int, wanted: str) -> None:
        self.parent, self.key = parent, key
        self.problem = f"is {describe(parent[key])}, but must be {wanted}"
        super().__init__(f"{key} {self.problem}", "fix the manifest, or exclude this resource from the step")


def get_map(parent: Map, *keys: str) -> Map:
    """The map under `keys`. If it is missing, an empty one that is not attached."""
    for key in keys:
        parent = _get_typed(parent, key, dict, "a map")
    return parent


def get_list(parent: Map, key: str) -> list[Any]:
    """The list under `key`. If it is missing, an empty one that is not attached."""
    found: list[Any] = _get_typed(parent, key, list, "a list")
    return found


def get_maps(parent: Map, key: str) -> list[Map]:
    """As `get_list`, for a list whose entries must be maps."""
    entries = get_list(parent, key)
    for index, entry in enumerate(entries):
        if not isinstance(entry, dict):
            raise ShapeError(entries, index, "a map")
    return entries


def get_text(parent: Any, key: str | int) -> str:
    """The scalar under `key` as text, or "" if it is missing."""
    value = parent.get(key) if isinstance(parent, dict) else parent[key]
    if isinstance(value, (dict, list)):
        raise ShapeError(parent, key, "a string")
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    return str(value).lower()


def get_texts(parent: Map, key: str) -> list[str]:
    """A copy of the list of strings under `key`."""
    entries = get_list(parent, key)
    return [get_text(entries, index) for index in range(len(entries))]


def get_text_map(parent: Map, key: str) -> dict[str, str]:
    """A copy of the map of strings under `key`, such as labels."""
    entries = get_map(parent, key)
    return {name: get_text(entries, name) for name in entries}


def ensure_map(parent: Map, *keys: str) -> Map:
    """The map under `keys`, created with its parents where missing."""
    for key in keys:
        child = get_map(parent, key)
        parent[key] = child
        parent = child
    return parent


def store(parent: Map, key: str, value: Map | list[Any]) -> None:
    """Sets a map or list. An empty `value` removes the key instead, unless its value was empty already."""
    if value:
        parent[key] = value
    elif parent.get(key):
        del parent[key]


def peek(data: Any, *keys: str | int) -> Any:
    """The value under `keys`, or None where the data has another shape. For objects that may be anything."""
    for key in keys:
        if isinstance(data, str):
            return None
        try:
            data = data[key]
        except (LookupError, TypeError):
            return None
    return data


def path_of(inner: Any, data: Any) -> Path | None:
    """The path of the very object `inner` in `data`, or None if it is not there."""
    if data is inner:
        return ()
    if isinstance(data, (dict, list)):
        children = data.items() if isinstance(data, dict) else enumerate(data)
        for key, value in children:
            if (rest := path_of(inner, value)) is not None:
                return (key, *rest)
    return None


def _get_typed(parent: Map, key: str, kind: type, wanted: str) -> Any:
    """The value under `key`, which must be of the type `kind`. If it is missing, an empty one."""
    value = parent.get(key)
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise ShapeError(parent, key, wanted)
    return value
