"""Checks a profile's nodes against declared types, and makes Python values of them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from postrender.config.expressions import Condition
from postrender.config.named_files import read_file
from postrender.config.nodes import ConfigNode, convert_entries, located
from postrender.config.options import File, Options, Parsed, declared, shape_of, takes_scalar
from postrender.config.raw_values import RawValue
from postrender.config.templates import UNRESOLVED, Template, has_templates
from postrender.config.variables import VariableScope
from postrender.errors import UsageError, suggest

_SHAPE_NAMES: dict[type, str] = {dict: "a map", list: "a list", str: "a string"}
# By the shape that is wanted and the shape that was written.
_SHAPE_HINTS: dict[tuple[type, type], str] = {
    (str, dict): "put quotes around text that contains ': '",
    (list, dict): "write each entry after '- ', or all inside [ ]",
    (dict, list): "write 'key: value' lines without '- ', or all inside { }",
    (dict, str): "write it as {key: value}, with a space after the colon",
}


class ValueName:
    """What messages call a value: a path such as `tolerations.add`, after a prefix such as "an entry of ".

    A heading, such as "step 2", is no part of the paths of its options.
    """

    def __init__(self, path: str, prefix: str = "", is_heading: bool = False) -> None:
        self.path = path
        self._prefix = prefix
        self._is_heading = is_heading

    def __str__(self) -> str:
        return self._prefix + self.path

    def list_entry(self) -> ValueName:
        return ValueName(str(self), "an entry of ")

    def map_key(self) -> ValueName:
        return ValueName(str(self), "a key of ")

    def map_value(self, key: str) -> ValueName:
        return ValueName(f"{self.path}.{key}", self._prefix)

    def option(self, key: str) -> ValueName:
        return ValueName(key if self._is_heading else f"{self.path}.{key}")


class Decoder:
    """Decodes nodes of the profile that has this scope. Raises UsageError."""

    def __init__(self, scope: VariableScope) -> None:
        self.scope = scope
        self._conditions: dict[str, Condition] = {}  # by source, since options may be decoded for each resource
        self._files: dict[str, File] = {}

    @property
    def reads_stream(self) -> bool:
        """Whether a condition that it has decoded calls `find`."""
        return any(condition.reads_stream for condition in self._conditions.values())

    def decode(self, wanted: Any, node: ConfigNode, name: ValueName) -> Any:
        """The value of the type `wanted`, or UNRESOLVED if a part of it depends on the input."""
        if wanted is ConfigNode:
            return node
        if isinstance(node.value, Template):
            return UNRESOLVED
        if wanted is Any:
            node = node.as_manifest()
            return UNRESOLVED if has_templates(node) else node.plain()

        origin, arguments = get_origin(wanted), get_args(wanted)
        if origin is Annotated:
            return self._annotated(wanted, node, name)
        if origin in (Union, UnionType):
            return self.decode(_union_member(arguments, node), node, name)
        if origin in (Sequence, list):
            return self._list(arguments[0], node, name)
        if origin in (Mapping, dict):
            key_type, value_type = arguments
            return self._mapping(key_type, value_type, node, name)
        if shape_of(wanted) is dict:
            return self._options(wanted, node, name)
        return self._scalar(wanted, node, name)

    def decode_partly(self, cls: type[Options], node: ConfigNode, name: ValueName) -> Any:
        """An instance for the questions that come before any resource, although some options depend on one.

        Each Template is replaced by the glob `*`, which names something without saying what. An option that cannot
        take that keeps its default, or is None.
        """
        options = declared(cls)
        values: dict[str, Any] = {option.attribute: None for option in options.values() if option.required}
        entries = node.value if isinstance(node.value, dict) else {}
        for key, entry in entries.items():
            option = options[key]
            value = self._decode_if_valid(option.type, entry, name)
            if value is UNRESOLVED:
                value = self._decode_if_valid(option.type, _with_wildcards(entry), name)
            if value is not UNRESOLVED:
                values[option.attribute] = value
        return cls(**values)

    def _decode_if_valid(self, wanted: Any, node: ConfigNode, name: ValueName) -> Any:
        try:
            return self.decode(wanted, node, name)
        except UsageError:
            return UNRESOLVED

    def _annotated(self, wanted: Any, node: ConfigNode, name: ValueName) -> Any:
        result_type, marker, *_ = get_args(wanted)
        if not isinstance(marker, Parsed):
            return self.decode(result_type, node, name)
        source = self.decode(marker.source, node, name)
        if source is UNRESOLVED:
            return UNRESOLVED
        with located(node, f"{name.path}: "):
            return marker.parse(source)

    def _list(self, entry_type: Any, node: ConfigNode, name: ValueName) -> Any:
        if node.value is not None and not node.is_collection and takes_scalar(entry_type):
            node = node.with_value([node])
        _check_shape(list, node, name)
        values = [self.decode(entry_type, child, name.list_entry()) for child in node.value]
        return UNRESOLVED if _any_unresolved(values) else values

    def _mapping(self, key_type: Any, value_type: Any, node: ConfigNode, name: ValueName) -> Any:
        _check_map(node, name)
        if key_type is str and value_type in (Any, RawValue):
            node = node.as_manifest()  # the map itself is a part of a manifest, such as a pod spec
        keys = [self.decode(key_type, _key_as_text(entry.key), name.map_key()) for entry in node.value.values()]
        values = [self.decode(value_type, entry, name.map_value(key)) for key, entry in node.value.items()]
        if _any_unresolved(keys) or _any_unresolved(values):
            return UNRESOLVED
        return dict(zip(keys, values, strict=True))

    def _options(self, cls: type[Options], node: ConfigNode, name: ValueName) -> Any:
        _check_map(node, name)
        _check_option_keys(cls, node, name)
        values = {}
        for key, entry in node.value.items():
            option = declared(cls)[key]
            values[option.attribute] = self.decode(option.type, entry, name.option(key))
        if _any_unresolved(values.values()):
            return UNRESOLVED
        instance = cls(**values)
        with located(node, f"{name}: "):
            instance.validate()
        return instance

    def _scalar(self, wanted: Any, node: ConfigNode, name: ValueName) -> Any:
        _check_shape(str, node, name)
        if wanted is Condition:
            return self._condition(node)
        if wanted is File:
            return self._file(node)
        if wanted in (bool, int):
            if type(node.scalar) is not wanted:
                description = "true or false" if wanted is bool else "a whole number"
                raise node.error(f"{name} must be {description}, without quotes")
            return node.scalar
        text = node.as_text()
        if get_origin(wanted) is Literal and text not in get_args(wanted):
            raise node.error(f"{name} cannot be {text!r}", suggest(text, get_args(wanted)))
        return text

    def _condition(self, node: ConfigNode) -> Condition:
        source = repr(node.value)
        if source not in self._conditions:
            self._conditions[source] = Condition(node, self.scope)
        return self._conditions[source]

    def _file(self, node: ConfigNode) -> File:
        path = resolve_path(self.scope.directory, node.as_text())
        if path not in self._files:
            self._files[path] = File(path, read_file(path, node.where or "the profile", self.scope.directory))
        return self._files[path]


def resolve_path(directory: str, name: str) -> str:
    """The path of a file that is named in `directory`. It keeps a `..` only where that follows a symbolic link."""
    path = os.path.join(directory, name)
    short = os.path.normpath(path)
    if ".." in path and "\0" not in path and os.path.realpath(short) != os.path.realpath(path):
        return path
    return short


def _any_unresolved(values: Iterable[Any]) -> bool:
    return any(value is UNRESOLVED for value in values)


def _written_shape(node: ConfigNode) -> type:
    """dict, list, or str for any scalar."""
    return type(node.value) if node.is_collection else str


def _key_as_text(key: ConfigNode) -> ConfigNode:
    if isinstance(key.value, Template):
        return key
    return ConfigNode(key.as_text(), key.where)


def _union_member(members: Sequence[Any], node: ConfigNode) -> Any:
    """The member of a union that has the node's shape, or else the first. None only marks an option as optional."""
    candidates = [member for member in members if member is not NoneType]
    for member in candidates:
        if shape_of(member) in (_written_shape(node), None):
            return member
    return candidates[0]


def _with_wildcards(node: ConfigNode) -> ConfigNode:
    """A copy with `*` in place of each Template, and without the entries whose keys are Templates."""
    if isinstance(node.value, Template):
        return node.with_value("*")
    if isinstance(node.value, list):
        return node.with_value([_with_wildcards(child) for child in node.value])
    if isinstance(node.value, dict):
        known = {key: entry for key, entry in node.value.items() if not has_templates(entry.key)}
        return convert_entries(node.with_value(known), _with_wildcards)
    return node


def _check_shape(shape: type, node: ConfigNode, name: ValueName) -> None:
    if node.value is None:
        hint = 'write "" for empty text' if shape is str else "indent its content below it, or remove the key"
        raise node.error(f"{name} is empty, but must be {_SHAPE_NAMES[shape]}", hint)
    if _written_shape(node) is not shape:
        hint = _SHAPE_HINTS.get((shape, _written_shape(node)), "")
        raise node.error(f"{name} is {node.describe()}, but must be {_SHAPE_NAMES[shape]}", hint)


def _check_map(node: ConfigNode, name: ValueName) -> None:
    _check_shape(dict, node, name)
    for key, entry in node.value.items():
        # YAML reads {a:b} and {a=b} as one key without a value.
        if entry.is_blank and (":" in key or "=" in key):
            raise entry.error(f"{key!r} in {name} has no value", "write 'key: value', with a space after the colon")


def _check_option_keys(cls: type[Options], node: ConfigNode, name: ValueName) -> None:
    options, given = declared(cls), node.value
    for key, entry in given.items():
        if key not in options:
            raise entry.error(f"{name} has no key {key!r}", suggest(key, options) or "it takes no options")
    missing = [repr(key) for key, option in options.items() if option.required and key not in given]
    if missing:
        raise node.error(f"{name} needs {' and '.join(missing)}")
    if cls.needs_any and not any(key in given for key in cls.needs_any):
        raise node.error(f"{name} needs at least one of: {', '.join(cls.needs_any)}")
    if cls.needs_one and sum(key in given for key in cls.needs_one) != 1:
        raise node.error(f"{name} needs exactly one of: {', '.join(cls.needs_one)}")
