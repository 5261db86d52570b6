"""JSON Patch (RFC 6902).

The jsonpatch library makes the changes. Pointers are checked here first: its messages quote values, which may be a
Secret's, and some of its releases index into strings, take leading zeros, or find true equal to 1.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from postrender.data.access import ensure_map, peek
from postrender.data.raw import plain
from postrender.data.values import Path, copy, describe, same
from postrender.edits.coercion import Coercion
from postrender.errors import StepError, nearest, suggest
from postrender.kube.field_types import ANY, CUSTOM_RESOURCE

_NEEDS = {"add": "value", "remove": "path", "replace": "value", "move": "from", "copy": "from", "test": "value"}
_INDEX = r"0|[1-9][0-9]{0,17}"


class Operation(NamedTuple):
    title: str
    op: str
    path: tuple[str, ...]
    source: tuple[str, ...]
    value: Any


def read_operations(draft: Any, in_resource: bool) -> list[Operation]:
    """Raises StepError on a malformed patch. In a resource, values of labels, annotations and env are text."""
    if not isinstance(draft, list):
        raise StepError(
            f"a JSON patch is a list of operations, not {describe(plain(draft))}", "start each with '- op:'"
        )
    return [_operation(entry, f"operation {number}", in_resource) for number, entry in enumerate(draft, 1)]


def apply_operations(data: Any, operations: Sequence[Operation], in_resource: bool) -> Any:
    # With a map around it, the whole document is a member like any other.
    envelope = {"": data}
    for operation in operations:
        try:
            _apply(envelope, operation, in_resource)
        except StepError as error:
            raise StepError(f"{operation.title} fails: {error.message}", *error.hints[:1]) from None
    return envelope.get("")


def _operation(entry: Any, title: str, in_resource: bool) -> Operation:
    op = peek(entry, "op")
    if not isinstance(op, str) or op not in _NEEDS:
        raise StepError(f"{title} has no valid 'op'", suggest(op if isinstance(op, str) else "", _NEEDS))
    for member in ("path", _NEEDS[op]):
        if member not in entry:
            raise StepError(f"{title} ({op}) needs {member!r}")
    path = _pointer(entry["path"], f"the path of {title}")
    source = _pointer(entry["from"], f"the 'from' of {title}") if _NEEDS[op] == "from" else ()
    title = f"{title} ({op} {entry['path'] or 'of the whole'})"
    if op == "move" and len(source) < len(path) and path[: len(source)] == source:
        raise StepError(f"{title} would move a value into itself")
    value = entry.get("value")
    if op in ("add", "replace"):
        value = Coercion(CUSTOM_RESOURCE if in_resource else ANY).coerce(value, _outline(path))
    return Operation(title, op, path, source, plain(value))


def _outline(keys: tuple[str, ...]) -> Path:
    """A pointer does not tell an index from a key, but only labels and annotations are likely to have such keys."""
    return tuple(
        0 if re.fullmatch(f"-|{_INDEX}", key) and parent not in ("labels", "annotations") else key
        for parent, key in zip(("", *keys), keys, strict=False)
    )


def _pointer(text: Any, what: str) -> tuple[str, ...]:
    if not isinstance(text, str) or not re.fullmatch(r"(?:/(?:[^/~]|~[01])*)*", text):
        raise StepError(
            f"{what} is not a JSON pointer" + (f": {text!r}" if isinstance(text, str) else ""),
            "write it like /metadata/labels/example.com~1team, with ~1 for / and ~0 for ~ in a key",
        )
    return tuple(key.replace("~1", "/").replace("~0", "~") for key in text.split("/")[1:])


def _spell(keys: Sequence[str | int]) -> str:
    return "".join("/" + str(key).replace("~", "~0").replace("/", "~1") for key in keys)


def _apply(envelope: dict[str, Any], operation: Operation, in_resource: bool) -> None:
    _, op, path, source, value = operation
    if op in ("move", "copy"):
        origin = _resolve(envelope, source)
        value = peek(envelope, *origin)
        if op == "move" and source == path:
            return
        if op == "move":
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
        _change(envelope, op, place)
    else:
        _change(envelope, "replace" if op == "replace" and place[-1] != "-" else "add", place, value)


def _change(envelope: dict[str, Any], op: str, place: Path, value: Any = None) -> None:
    import jsonpatch

    jsonpatch.apply_patch(envelope, [{"op": op, "path": _spell(place), "value": copy(value)}], in_place=True)


def _resolve(envelope: dict[str, Any], keys: tuple[str, ...], adds: bool = False) -> Path:
    """The place in the envelope. It must exist, unless the operation `adds` it."""
    place: list[str | int] = []
    value: Any = envelope
    for depth, key in enumerate(("", *keys)):
        may_be_new = adds and depth == len(keys)
        here = _spell(keys[: max(depth - 1, 0)]) or "the document"
        if isinstance(value, list):
            index = len(value) if key == "-" else int(key) if re.fullmatch(_INDEX, key) else None
            if index is None or index >= len(value) + may_be_new:
                fault = f"{here} is a list of {len(value)}, so it has no entry {key!r}"
                raise StepError(fault, "fields can find an entry by its name: ports[name=http]")
            place.append(index)
        elif not isinstance(value, dict):
            raise StepError(f"{here} is {describe(value)}, so it has no member {key!r}")
        elif key in value or may_be_new:
            place.append(key)
        else:
            close = nearest(key, value)
            fix = "fields and merge patches create missing parents, and ignore what is absent"
            raise StepError(f"{_spell(keys[:depth])} does not exist", f"did you mean {close!r}?" if close else fix)
        value = peek(value, place[-1])
    return tuple(place)
