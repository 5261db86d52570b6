"""JSON Patch (RFC 6902).

The jsonpatch library makes the changes. Pointers are checked here first: its messages quote values, which may be a
Secret's, and some of its releases index into strings, take leading zeros, or find true equal to 1.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from postrender.data.access import ensure_map, peek
from postrender.data.delta import pointer
from postrender.data.raw import plain
from postrender.data.values import Path, copy, describe, same
from postrender.edits.coercion import Coercion
from postrender.errors import StepError, nearest, suggest
from postrender.kube.field_types import ANY, CUSTOM_RESOURCE

# What each operation needs beside its path.
_REQUIRED_MEMBER = {
    "add": "value",
    "remove": "path",
    "replace": "value",
    "move": "from",
    "copy": "from",
    "test": "value",
}
_INDEX = r"0|[1-9][0-9]{0,17}"


class Operation(NamedTuple):
    """One checked operation, with its pointers split into keys."""

    title: str  # for messages
    op: str
    path: tuple[str, ...]
    source: tuple[str, ...]  # its 'from'
    value: Any


def read_operations(raw: Any, in_resource: bool) -> list[Operation]:
    """Raises StepError on a malformed patch. In a resource, values of labels, annotations and env are text."""
    if not isinstance(raw, list):
        raise StepError(f"a JSON patch is a list of operations, not {describe(plain(raw))}", "start each with '- op:'")
    return [_read_operation(entry, f"operation {number}", in_resource) for number, entry in enumerate(raw, 1)]


def apply_operations(data: Any, operations: Sequence[Operation], in_resource: bool) -> Any:
    """Returns the result, and may change `data`."""
    # With a map around it, the whole document is a member like any other.
    envelope = {"": data}
    for operation in operations:
        try:
            _apply(envelope, operation, in_resource)
        except StepError as error:
            raise StepError(f"{operation.title} fails: {error.message}", *error.hints[:1]) from None
    return envelope.get("")


def _read_operation(entry: Any, title: str, in_resource: bool) -> Operation:
    op = peek(entry, "op")
    if not isinstance(op, str) or op not in _REQUIRED_MEMBER:
        raise StepError(f"{title} has no valid 'op'", suggest(op if isinstance(op, str) else "", _REQUIRED_MEMBER))
    for member in ("path", _REQUIRED_MEMBER[op]):
        if member not in entry:
            raise StepError(f"{title} ({op}) needs {member!r}")
    path = _parse_pointer(entry["path"], f"the path of {title}")
    source: tuple[str, ...] = ()
    if op in ("move", "copy"):
        source = _parse_pointer(entry["from"], f"the 'from' of {title}")
    title = f"{title} ({op} {entry['path'] or 'of the whole'})"
    if op == "move" and len(source) < len(path) and path[: len(source)] == source:
        raise StepError(f"{title} would move a value into itself")
    value = entry.get("value")
    if op in ("add", "replace"):
        value = Coercion(CUSTOM_RESOURCE if in_resource else ANY).coerce(value, _guess_indexes(path))
    return Operation(title, op, path, source, plain(value))


def _guess_indexes(keys: tuple[str, ...]) -> Path:
    """The path with 0 for each key that looks like an index, for asking about its type.

    A pointer does not tell an index from a key, but only labels and annotations are likely to have such keys.
    """
    path: list[str | int] = []
    parent = ""
    for key in keys:
        is_index = re.fullmatch(f"-|{_INDEX}", key) and parent not in ("labels", "annotations")
        path.append(0 if is_index else key)
        parent = key
    return tuple(path)


def _parse_pointer(text: Any, what: str) -> tuple[str, ...]:
    fix = "write it like /metadata/labels/example.com~1team, with ~1 for / and ~0 for ~ in a key"
    if not isinstance(text, str):
        raise StepError(f"{what} is not a JSON pointer", fix)
    if not re.fullmatch(r"(?:/(?:[^/~]|~[01])*)*", text):
        raise StepError(f"{what} is not a JSON pointer: {text!r}", fix)
    return tuple(key.replace("~1", "/").replace("~0", "~") for key in text.split("/")[1:])


def _apply(envelope: dict[str, Any], operation: Operation, in_resource: bool) -> None:
    op, path, value = operation.op, operation.path, operation.value
    if op in ("move", "copy"):
        origin = _resolve(envelope, operation.source)
        value = peek(envelope, *origin)
        if op == "move":
            if operation.source == path:
                return
            _change(envelope, "remove", origin)
    # kustomize's own annotations mean that the map is always there, and patches written for it rely on that.
    if op == "add" and in_resource and len(path) == 3 and path[:2] == ("metadata", "annotations"):
        _resolve(envelope, ("metadata",))
        ensure_map(envelope, "", "metadata", "annotations")
    place = _resolve(envelope, path, adds=op in ("add", "move", "copy"))
    if op == "test":
        if not same(peek(envelope, *place), value):
            raise StepError("the value differs")
    elif op == "remove":
        _change(envelope, "remove", place)
    elif op == "replace" and place[-1] != "-":  # jsonpatch refuses to replace "-" even as a map's key
        _change(envelope, "replace", place, value)
    else:
        _change(envelope, "add", place, value)


def _change(envelope: dict[str, Any], op: str, place: Path, value: Any = None) -> None:
    import jsonpatch

    jsonpatch.apply_patch(envelope, [{"op": op, "path": pointer(place), "value": copy(value)}], in_place=True)


def _resolve(envelope: dict[str, Any], keys: tuple[str, ...], adds: bool = False) -> Path:
    """The place in the envelope. It must exist, unless the operation `adds` it."""
    place: list[str | int] = []
    value: Any = envelope
    for depth, key in enumerate(("", *keys)):
        may_be_new = adds and depth == len(keys)
        parent_title = pointer(keys[: depth - 1]) if depth > 1 else "the document"
        if isinstance(value, list):
            place.append(_list_index(value, key, may_be_new, parent_title))
        elif not isinstance(value, dict):
            raise StepError(f"{parent_title} is {describe(value)}, so it has no member {key!r}")
        elif key in value or may_be_new:
            place.append(key)
        else:
            fix = "fields and merge patches create missing parents, and ignore what is absent"
            if close := nearest(key, value):
                fix = f"did you mean {close!r}?"
            raise StepError(f"{pointer(keys[:depth])} does not exist", fix)
        value = peek(value, place[-1])
    return tuple(place)


def _list_index(entries: list[Any], key: str, may_be_new: bool, title: str) -> int:
    highest = len(entries) if may_be_new else len(entries) - 1
    if key == "-" and may_be_new:
        return highest
    if re.fullmatch(_INDEX, key) and int(key) <= highest:
        return int(key)
    raise StepError(
        f"{title} is a list of {len(entries)}, so it has no entry {key!r}",
        "fields can find an entry by its name: ports[name=http]",
    )
