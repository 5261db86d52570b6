"""Refuses a plugin's class if one of its options could not work as declared."""

from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from postrender.compat import RENAMED_MEMBERS
from postrender.config.expressions import Condition
from postrender.config.nodes import ConfigNode
from postrender.config.options import File, Options, Parsed, declared
from postrender.engine.transform import Transform
from postrender.errors import StepError

_SIMPLE_TYPES = (str, bool, int, Any, Condition, File, ConfigNode)
_TYPE_FIX = "use str, bool, int, Any, Literal, Sequence[T], Mapping[K, V], Options, or Annotated[T, Parsed(S, parse)]"


def check_declarations(cls: type[Options], seen: tuple[type, ...] = ()) -> None:
    """Raises StepError. `seen` are the classes around this one, since a record may contain itself."""
    try:
        options = declared(cls).values()
    except (NameError, TypeError, SyntaxError, AttributeError) as error:
        raise StepError(
            f"an annotation of {cls.__name__} cannot be read: {error}", "import the types it uses"
        ) from None
    for option in options:
        what = f"the option {option.attribute!r} of {cls.__name__}"
        if _is_shadowed(cls, option.attribute):
            raise StepError(
                f"{what} has the name of a member of its base class",
                f"call it {option.attribute}_, which a profile still spells without the underscore",
            )
        _check_type(option.type, what, (*seen, cls))


def _is_shadowed(cls: type[Options], name: str) -> bool:
    """Whether an option would hide a method of the base class, or take a setting of it for its default."""
    base = Transform if issubclass(cls, Transform) else Options
    # Names that came after the first release stay free, since a plugin may have had such an option by then.
    if not hasattr(base, name) or name in RENAMED_MEMBERS.values():
        return False
    is_setting = isinstance(getattr(base, name), (str, bool))
    has_own_default = any(name in vars(ancestor) for ancestor in cls.__mro__ if ancestor not in base.__mro__)
    return not (is_setting and has_own_default)


def _check_type(kind: Any, what: str, seen: tuple[type, ...]) -> None:
    origin, arguments = get_origin(kind), get_args(kind)
    inner_types: Sequence[Any] = ()
    if origin is Annotated:
        inner_types = [arguments[1].source if isinstance(arguments[1], Parsed) else arguments[0]]
    elif origin in (Union, UnionType):
        inner_types = [member for member in arguments if member is not NoneType]
    elif origin in (Sequence, list, Mapping, dict) and arguments:
        inner_types = arguments
    elif origin is Literal:
        if not all(isinstance(choice, str) for choice in arguments):
            raise StepError(f"{what} has the unsupported type {kind}", "the choices of a Literal must be strings")
    elif origin is None and isinstance(kind, type) and issubclass(kind, Options):
        if kind not in seen:
            check_declarations(kind, seen)
    elif getattr(kind, "__supertype__", kind) not in _SIMPLE_TYPES:  # a NewType of str is a str
        raise StepError(f"{what} has the unsupported type {getattr(kind, '__name__', kind)}", _TYPE_FIX)
    for inner in inner_types:
        _check_type(inner, what, seen)
