"""The RFC 6902 operations that turn one value into another."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from postrender.data.align import align
from postrender.data.values import Path, same

END = "-"  # in a path: past a list's last entry


class Operation(NamedTuple):
    """One change. `path` refers to the data as the earlier operations left it. `value` and `old` are not copies."""

    op: str  # add, remove or replace
    path: Path
    value: Any = None
    old: Any = None  # what is removed or replaced

    def as_patch(self) -> dict[str, Any]:
        """The operation as an entry of a JSON patch."""
        patch: dict[str, Any] = {"op": self.op, "path": pointer(self.path)}
        if self.op != "remove":
            patch["value"] = self.value
        return patch


def pointer(path: Path) -> str:
    """A path as a JSON pointer (RFC 6901)."""
    return "".join("/" + str(key).replace("~", "~0").replace("/", "~1") for key in path)


def operations(before: Any, after: Any, path: Path = ()) -> Iterator[Operation]:
    """Yields the operations that turn `before` into `after` when they are applied in order."""
    if same(before, after):
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key, old in before.items():
            if key not in after:
                yield Operation("remove", (*path, key), old=old)
        for key, value in after.items():
            if key in before:
                yield from operations(before[key], value, (*path, key))
            else:
                yield Operation("add", (*path, key), value)
    elif isinstance(before, list) and isinstance(after, list):
        yield from _list_operations(before, after, path)
    else:
        yield Operation("replace", path, after, before)


def _list_operations(before: list[Any], after: list[Any], path: Path) -> Iterator[Operation]:
    done, waiting = 0, len(before)  # the list is now the first `done` new entries, then the last `waiting` old ones
    for left, right in align(before, after):
        if right is None:
            yield Operation("remove", (*path, done), old=before[-waiting])
        elif left is None:
            # An append by position would land elsewhere once a chart's list has grown.
            yield Operation("add", (*path, done if waiting else END), after[right])
        else:
            yield from operations(before[left], after[right], (*path, done))
        if right is not None:
            done += 1
        if left is not None:
            waiting -= 1
