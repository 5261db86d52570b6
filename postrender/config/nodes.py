"""A profile's data, with the file and line of every value."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from postrender.data import raw
from postrender.data.raw import RawScalar
from postrender.data.values import describe
from postrender.errors import Error, StepError, UsageError
from postrender.yamltext.limits import MAX_DEPTH
from postrender.yamltext.scalars import key_text


class ConfigNode:
    """One value in a profile, and where it was written.

    `value` is a string, a RawScalar, None, a list of nodes, or a dict from each key's text to its node. After
    `templates.bind` it may also be a Template.
    """

    __slots__ = ("is_blank", "key", "merge_override", "value", "where")

    def __init__(self, value: Any, where: str, key: ConfigNode | None = None, is_blank: bool = False) -> None:
        self.value = value
        self.where = where  # file:line
        self.key = key  # in a map, this value's key
        self.is_blank = is_blank  # whether it is null because nothing was written
        # In a map, the value that a `<<` further down gives the same key, or the error in that value's expressions.
        # It counts only in `as_manifest`.
        self.merge_override: ConfigNode | Error | None = None

    def with_value(self, value: Any) -> ConfigNode:
        """A node for another value at the same place."""
        return ConfigNode(value, self.where, self.key)

    def with_key(self, key: ConfigNode) -> ConfigNode:
        """A node for the same value, as an entry of a map."""
        return ConfigNode(self.value, self.where, key, self.is_blank)

    def error(self, message: str, *hints: str) -> UsageError:
        """An error at this value, or at its key if it has one."""
        return UsageError(message, *hints, where=(self.key or self).where)

    @property
    def is_collection(self) -> bool:
        return isinstance(self.value, (dict, list))

    @property
    def scalar(self) -> Any:
        """The value, with a number or a boolean as Python's own."""
        return self.value.value if isinstance(self.value, RawScalar) else self.value

    def describe(self) -> str:
        """The value's type, for a message."""
        return describe(self.scalar)

    def as_text(self) -> str:
        """A string, number or boolean as it was typed."""
        if not isinstance(self.value, RawScalar):
            return str(self.value)
        if self.value.text is None:
            raise self.error(
                f"the number {self.scalar} may have lost its spelling, as kustomize reads an inline profile before us",
                "quote it, or keep the profile in a file of its own: steps: [{profile: ./real.yaml}]",
            )
        return self.value.text

    def as_manifest(self) -> ConfigNode:
        """The node with `<<` read as Kubernetes reads it: it overrides the keys that are written before it.

        Everywhere else in a profile, a map's own keys win, as the YAML specification says.
        """
        if isinstance(self.value, list):
            return self.with_value([child.as_manifest() for child in self.value])
        if not isinstance(self.value, dict):
            return self
        entries = {}
        for name, entry in self.value.items():
            winner = entry.merge_override or entry
            if isinstance(winner, Error):
                raise winner
            entries[name] = winner.as_manifest().with_key(entry.key)
        return self.with_value(entries)

    def to_raw(self) -> Any:
        """The data, with each number and boolean as a RawScalar, and each key as Kubernetes would spell it."""
        if isinstance(self.value, dict):
            return {key_text(entry.key.scalar): entry.to_raw() for entry in self.value.values()}
        if isinstance(self.value, list):
            return [child.to_raw() for child in self.value]
        return self.value

    def plain(self) -> Any:
        """The data, without places and spellings."""
        return raw.plain(self.to_raw())


class SpelledNumber:
    """Base of the int and float that stand in for a RawScalar where an expression needs a real number."""

    node: ConfigNode

    def __str__(self) -> str:
        return self.node.as_text()


@contextmanager
def located(node: ConfigNode, prefix: str = "") -> Iterator[None]:
    """Turns a StepError into an error in the profile, at `node`."""
    try:
        yield
    except StepError as error:
        raise node.error(prefix + error.message, *error.hints) from None


def add_entry(entries: dict[str, ConfigNode], key: ConfigNode, value: ConfigNode) -> ConfigNode:
    """Adds an entry to a map and returns it. Refuses a duplicate key."""
    if key.value is None or key.is_collection:
        raise key.error("a key must be a string")
    name = key.as_text()
    if name in entries:
        raise key.error(f"duplicate key {name!r}", "keep one; a second step needs its own '- '")
    entries[name] = value.with_key(key)
    return entries[name]


def convert_entries(
    node: ConfigNode, convert: Callable[[ConfigNode], ConfigNode], skip: Container[str] = ()
) -> ConfigNode:
    """A copy of a map with `convert` applied to each key, and to each value but those under the keys in `skip`."""
    entries: dict[str, ConfigNode] = {}
    for name, old in node.value.items():
        key = convert(old.key)
        if name in skip:
            add_entry(entries, key, old)
        else:
            new = add_entry(entries, key, convert(old))
            new.merge_override = _convert_override(old, convert)
    return node.with_value(entries)


def _convert_override(entry: ConfigNode, convert: Callable[[ConfigNode], ConfigNode]) -> ConfigNode | Error | None:
    """An entry's converted merge override. An error is returned, not raised, since the override may never be used."""
    if not isinstance(entry.merge_override, ConfigNode):
        return entry.merge_override
    try:
        return convert(entry.merge_override)
    except Error as error:
        return error


def from_data(value: Any, where: str, spelled: bool = True, depth: int = 0) -> ConfigNode:
    """The nodes for Python data. `spelled` is false if a number may have been typed otherwise than Python prints it."""
    if depth > MAX_DEPTH:
        raise UsageError(f"nesting is deeper than the limit of {MAX_DEPTH} levels", where=where)
    if isinstance(value, Mapping):
        entries: dict[str, ConfigNode] = {}
        for key, child in value.items():
            add_entry(entries, from_data(key, where, depth=depth + 1), from_data(child, where, spelled, depth + 1))
        return ConfigNode(entries, where)
    if isinstance(value, (list, tuple)):
        return ConfigNode([from_data(child, where, spelled, depth + 1) for child in value], where)
    return ConfigNode(_scalar_from_data(value, where, spelled), where)


def _scalar_from_data(value: Any, where: str, spelled: bool) -> Any:
    if value is None or type(value) is str:
        return value
    if isinstance(value, str):
        return "".join(value)  # the characters of a subclass, whatever its __str__ says
    if isinstance(value, SpelledNumber):
        return value.node.value
    if isinstance(value, bool):
        return RawScalar(value, str(value).lower())
    if type(value) in (int, float) and _is_finite(value):
        return RawScalar(value, str(value) if spelled else None)
    raise UsageError(f"a value of the type {type(value).__name__} cannot be written as YAML", where=where)


def _is_finite(number: float) -> bool:
    return number - number == 0  # math.isfinite overflows on a large int
