"""Options are declared once, as annotated attributes. Validation, the schema and the reference all read those."""

from collections.abc import Callable, Mapping
from functools import cache
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, get_origin, get_type_hints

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
    """In `Annotated[T, Parsed(S, parse)]`, the profile holds an S, and `parse` makes a T of it or raises StepError."""

    def __init__(self, source: Any, parse: Callable[[Any], Any]) -> None:
        self.source = source
        self.parse = parse


class File(NamedTuple):
    """As an option's type: a file, named by a path relative to the profile."""

    name: str
    content: bytes


class Option(NamedTuple):
    attribute: str
    type: Any
    required: bool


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


def key_of(attribute: str) -> str:
    first, *rest = attribute.split("_")
    return first + "".join(word.title() for word in rest)
