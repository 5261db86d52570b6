"""Options are declared once, as annotated attributes. Validation, the schema and the reference all read those."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import FunctionType, NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Union, get_args, get_origin, get_type_hints

from postrender.config.nodes import ConfigNode

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**settings):
        return lambda cls: cls


# Not a dataclass, whose import alone would add a sixth to a small run.
@dataclass_transform(kw_only_default=True, frozen_default=False)
class Options:
    """A map with fixed keys. An attribute without a default is required; `at_pod` is spelled `atPod`, `from_` `from`.

    An attribute's type may be str (any scalar, as typed), bool, int, Any, a Literal, a Sequence or Mapping of these,
    another Options class, Condition, File, a union of different shapes, or `Annotated[T, Parsed(...)]`.
    """

    needs_any: ClassVar[tuple[str, ...]] = ()  # at least one of these keys must be given
    needs_one: ClassVar[tuple[str, ...]] = ()  # exactly one of these keys must be given

    def __init__(self, **values: Any) -> None:
        self.__dict__.update(values)
        self._given = values

    def given(self) -> dict[str, Any]:
        """The options that were stated, by their keys in the profile."""
        return {key_of(attribute): value for attribute, value in self._given.items()}

    def validate(self) -> None:
        """Raise StepError here if the options contradict each other."""


class Parsed:
    """In `Annotated[T, Parsed(S, parse)]`, the profile gives an S, and `parse` makes a T of it or raises StepError."""

    def __init__(self, source: Any, parse: Callable[[Any], Any]) -> None:
        self.source = source
        self.parse = parse


class File(NamedTuple):
    """As an option's type: a file, named by a path relative to the profile."""

    name: str
    content: bytes


class Option:
    """One declared option."""

    def __init__(self, attribute: str, type: Any, required: bool) -> None:
        self.attribute = attribute
        self.type = type
        self.required = required


def declared(cls: type[Options]) -> Mapping[str, Option]:
    """The options of a class, by their keys in the profile."""
    return _declared(cls)  # type: ignore[arg-type]  # mypy takes a class's __hash__ for its instances'


@cache
def _declared(cls: type[Options]) -> Mapping[str, Option]:
    hints = get_type_hints(cls, include_extras=True)
    return {
        key_of(attribute): Option(attribute, hint, not _has_default(cls, attribute))
        for attribute, hint in hints.items()
        if not attribute.startswith("_") and get_origin(hint) is not ClassVar
    }


def _has_default(cls: type[Options], attribute: str) -> bool:
    # An option may have the name of an inherited method, which is no default.
    return hasattr(cls, attribute) and not isinstance(getattr(cls, attribute), FunctionType)


@cache
def key_of(attribute: str) -> str:
    """The key in a profile for an attribute: `atPod` for `at_pod`, and `from` for `from_`."""
    first, *rest = attribute.split("_")
    return first + "".join(word.title() for word in rest)


def shape_of(option_type: Any) -> type | None:
    """What a type looks like in YAML: dict, list, str for any scalar, or None for anything."""
    origin = get_origin(option_type)
    if origin is Annotated:
        return shape_of(_written_type(option_type))
    if origin in (Mapping, dict):
        return dict
    if origin is None and isinstance(option_type, type) and issubclass(option_type, Options):
        return dict
    if origin in (Sequence, list):
        return list
    if option_type in (Any, ConfigNode) or origin in (Union, UnionType):
        return None
    return str


def takes_scalar(option_type: Any) -> bool:
    """Whether a list of this type may be written as one scalar."""
    origin, arguments = get_origin(option_type), get_args(option_type)
    if origin is Annotated and isinstance(arguments[1], Parsed):
        return takes_scalar(_written_type(option_type))
    if origin in (Union, UnionType):
        return any(takes_scalar(member) for member in arguments if member is not NoneType)
    return option_type is Any or shape_of(option_type) is str


def _written_type(annotated: Any) -> Any:
    """The type in which a profile gives an option of an Annotated type."""
    result_type, marker, *_ = get_args(annotated)
    return marker.source if isinstance(marker, Parsed) else result_type
