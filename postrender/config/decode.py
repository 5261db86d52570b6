"""Checks a profile's Items against declared types, and makes Python values of them."""

import os
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from postrender.config.expressions import Condition, Template, VariableScope, is_open, located
from postrender.config.nodes import ConfigNode
from postrender.config.options import File, Options, Parsed, declared
from postrender.data.values import describe
from postrender.errors import UsageError, suggest
from postrender.yamltext.limits import MAX_BYTES

OPEN: Any = object()  # stands for a value that depends on the resource; all around it has been checked


def shape_of(kind: Any) -> type | None:
    """What a type looks like in YAML: dict, list, str for any scalar, or None for anything."""
    origin = get_origin(kind)
    if origin is Annotated:
        inner, marker = get_args(kind)[:2]
        return shape_of(marker.source if isinstance(marker, Parsed) else inner)
    if origin in (Mapping, dict) or (origin is None and isinstance(kind, type) and issubclass(kind, Options)):
        return dict
    if origin in (Sequence, list):
        return list
    return None if kind in (Any, ConfigNode) or origin in (Union, UnionType) else str


def takes_scalar(kind: Any) -> bool:
    """Whether a list of this type may be written as one scalar."""
    if get_origin(kind) is Annotated and isinstance(marker := get_args(kind)[1], Parsed):
        return takes_scalar(marker.source)
    if get_origin(kind) in (Union, UnionType):
        return any(takes_scalar(member) for member in get_args(kind) if member is not NoneType)
    return kind is Any or shape_of(kind) is str


class Decoder:
    """Raises UsageError. `name` is what messages call the value, such as `tolerations.add`."""

    def __init__(self, scope: VariableScope, directory: str) -> None:
        self.scope = scope
        self.directory = directory  # relative paths start here
        self._files: dict[str, File] = {}

    def decode(self, kind: Any, item: ConfigNode, name: str) -> Any:
        if kind is ConfigNode:
            return item
        if isinstance(item.value, Template):
            return OPEN
        if kind is Any:
            return OPEN if is_open(item) else item.plain()
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self._annotated(arguments[0], arguments[1], item, name)
        if origin in (Union, UnionType):
            return self.decode(_member(arguments, item), item, name)
        shape = shape_of(kind)
        if shape is list and _shape(item) is str and item.value is not None and takes_scalar(arguments[0]):
            item = item.replaced([item])
        if item.value is None or _shape(item) is not shape:
            raise _wrong_type(item, name, shape)
        if shape is list:
            return _whole([self.decode(arguments[0], inner, f"an entry of {name}") for inner in item.value])
        for key, inner in item.value.items() if shape is dict else ():
            if inner.value is None and not inner.text and {":", "="} & set(key):
                raise inner.error(f"{key!r} in {name} has no value", "write 'key: value', with a space after the colon")
        if origin in (Mapping, dict):
            keys = _whole([self.decode(arguments[0], _key(inner), f"a key of {name}") for inner in item.value.values()])
            values = _whole([self.decode(arguments[1], inner, f"{name}.{key}") for key, inner in item.value.items()])
            return OPEN if keys is OPEN or values is OPEN else dict(zip(keys, values, strict=True))
        return self._record(kind, item, name) if shape is dict else self._scalar(kind, item, name)

    def _annotated(self, kind: Any, marker: Any, item: ConfigNode, name: str) -> Any:
        if not isinstance(marker, Parsed):
            return self.decode(kind, item, name)
        source = self.decode(marker.source, item, name)
        with located(item, f"{name.removeprefix('an entry of ').removeprefix('a key of ')}: "):
            return source if source is OPEN else marker.parse(source)

    def _record(self, cls: type[Options], item: ConfigNode, name: str) -> Any:
        options, given = declared(cls), item.value
        for key, inner in given.items():
            if key not in options:
                raise inner.error(f"{name} has no key {key!r}", suggest(key, options) or "it takes no options")
        if missing := [key for key, option in options.items() if option.required and key not in given]:
            raise item.error(f"{name} needs {' and '.join(map(repr, missing))}")
        for keys, most in ((cls.needs_any, len(given)), (cls.needs_one, 1)):
            if keys and not 1 <= sum(key in given for key in keys) <= most:
                amount = "exactly" if keys is cls.needs_one else "at least"
                raise item.error(f"{name} needs {amount} one of: {', '.join(keys)}")
        inside = "" if name.startswith(("the ", "step ")) else name.removeprefix("an entry of ") + "."
        values = _whole([self.decode(options[key].type, inner, inside + key) for key, inner in given.items()])
        if values is OPEN:
            return OPEN
        record = cls(**{options[key].attribute: value for key, value in zip(given, values, strict=True)})
        with located(item, f"{name}: "):
            record.validate()
        return record

    def outline(self, cls: type[Options], item: ConfigNode, name: str) -> Any:
        """An instance for the questions that come before any resource, where some options depend on one.

        Each open value is replaced by the glob `*`, which names something without saying what. An option that
        cannot take that keeps its default, or is None.
        """
        values = {}
        for key, inner in item.value.items() if isinstance(item.value, dict) else ():
            option = declared(cls)[key]
            for attempt in (inner, _closed(inner)):
                if (value := self._try(option.type, attempt, name)) is not OPEN:
                    values[option.attribute] = value
                    break
        required = {option.attribute: None for option in declared(cls).values() if option.required}
        return cls(**required | values)

    def _try(self, kind: Any, item: ConfigNode, name: str) -> Any:
        try:
            return self.decode(kind, item, name)
        except UsageError:
            return OPEN

    def _scalar(self, kind: Any, item: ConfigNode, name: str) -> Any:
        if kind is Condition:
            return Condition(item, self.scope)
        if kind is File:
            return self._file(item)
        if kind in (bool, int):
            if type(item.value) is not kind:
                raise item.error(
                    f"{name} must be {'true or false' if kind is bool else 'a whole number'}, without quotes"
                )
            return item.value
        text = item.as_text()
        if get_origin(kind) is Literal and text not in get_args(kind):
            raise item.error(f"{name} cannot be {text!r}", suggest(text, get_args(kind)))
        return text

    def _file(self, item: ConfigNode) -> File:
        path = os.path.join(self.directory, item.as_text())
        if path not in self._files:
            self._files[path] = File(path, read_file(path, item.where))
        return self._files[path]


def read_file(path: str, where: str = "", any_sort: bool = False) -> bytes:
    """A profile may name only ordinary files: others could block, or show it the environment."""
    try:
        with open(path, "rb", opener=None if any_sort else _without_blocking) as file:
            if not any_sort and (not os.path.isfile(path) or os.path.realpath(path).startswith(("/proc/", "/sys/"))):
                raise ValueError("it is not an ordinary file")
            parts = [file.read(1 << 20)]
            while parts[-1] and len(parts) <= (MAX_BYTES >> 20) + 1:
                parts.append(file.read(1 << 20))
            if parts[-1]:
                raise ValueError("it is larger than the limit of 256 MiB")
            return b"".join(parts)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        hint = "a path in a profile is relative to that profile's directory" if where else ""
        raise UsageError(f"cannot read {path}: {reason}", hint, where=where) from None


def _without_blocking(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def _closed(item: ConfigNode) -> ConfigNode:
    if isinstance(item.value, dict):
        known = {key: _closed(inner) for key, inner in item.value.items() if not is_open(inner.key)}
        return item.replaced(known)
    if isinstance(item.value, list):
        return item.replaced([_closed(inner) for inner in item.value])
    return item.replaced("*") if isinstance(item.value, Template) else item


def _shape(item: ConfigNode) -> type:
    return type(item.value) if isinstance(item.value, (dict, list)) else str


def _key(item: ConfigNode) -> ConfigNode:
    key = item.key or item
    return key if isinstance(key.value, Template) else ConfigNode(key.as_text(), key.where)


def _whole(values: list[Any]) -> Any:
    return OPEN if any(value is OPEN for value in values) else values


def _member(members: Sequence[Any], item: ConfigNode) -> Any:
    """The member of a union that has the item's shape. None only marks an option as optional."""
    members = [member for member in members if member is not NoneType]
    return next((member for member in members if shape_of(member) in (_shape(item), None)), members[0])


def _wrong_type(item: ConfigNode, name: str, shape: type | None) -> UsageError:
    wanted = describe((shape or str)())
    if item.value is None:
        hint = 'write "" for empty text' if shape is str else "indent its content below it, or remove the key"
        return item.error(f"{name} is empty, but must be {wanted}", hint)
    hints: dict[tuple[type, type], str] = {
        (str, dict): "put quotes around text that contains ': '",
        (list, dict): "write each entry after '- ', or all inside [ ]",
        (dict, list): "write 'key: value' lines without '- ', or all inside { }",
        (dict, str): "write it as {key: value}, with a space after the colon",
    }
    return item.error(
        f"{name} is {describe(item.value)}, but must be {wanted}", hints.get((shape or str, _shape(item)), "")
    )
