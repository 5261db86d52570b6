"""Reads what a declaration says about itself. `explain`, the schema and the reference page all use this."""

import inspect
import re
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from postrender.config.expressions import Condition
from postrender.config.options import File, Options, Parsed, declared, shape_of

_WORDS = {bool: "boolean", int: "integer", Condition: "expression", File: "file"}


class Docstring(NamedTuple):
    """A summary, paragraphs of prose, and the sections `Options:` and `Example:`, each indented."""

    summary: str
    paragraphs: list[str]
    options: dict[str, str]
    example: str


class Key(NamedTuple):
    name: str
    type: Any
    required: bool
    default: Any  # None where there is none to speak of
    text: str


def read_docstring(text: str | None) -> Docstring:
    prose, *rest = re.split(r"(?m)^(Options|Example):\n", inspect.cleandoc(text or "") + "\n")
    sections = {name: inspect.cleandoc("\n" + body) for name, body in zip(rest[::2], rest[1::2], strict=True)}
    summary, *paragraphs = [_one_line(paragraph) for paragraph in prose.strip().split("\n\n")]
    entries = [entry.partition(":") for entry in re.split(r"\n(?=\S)", sections.get("Options", "")) if entry]
    options = {name: _one_line(meaning) for name, _, meaning in entries}
    return Docstring(summary, paragraphs, options, sections.get("Example", ""))


def keys_of(cls: type[Options]) -> list[Key]:
    # An inherited option may be described where it is declared.
    texts = {key: text for base in reversed(cls.__mro__) for key, text in read_docstring(base.__doc__).options.items()}
    keys = []
    for name, (attribute, kind, required) in declared(cls).items():
        default = getattr(cls, attribute, None)
        is_worth_telling = isinstance(default, (str, int)) and default != ""
        keys.append(Key(name, kind, required, default if is_worth_telling else None, texts.get(name, "")))
    return keys


def demands(cls: type[Options]) -> list[str]:
    """The rules about which keys must be given, as sentences."""
    rules = [("at least one", cls.needs_any), ("exactly one", cls.needs_one)]
    return [f"Needs {amount} of: {', '.join(keys)}." for amount, keys in rules if keys]


def forms(kind: Any) -> list[Any]:
    """The types in which a profile may write a value: those before any parsing, with unions taken apart."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return forms(arguments[1].source if isinstance(arguments[1], Parsed) else arguments[0])
    if origin in (Union, UnionType):
        return [form for member in arguments if member is not NoneType for form in forms(member)]
    return [kind]


def is_record(kind: Any) -> bool:
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, Options)


def records_in(cls: type[Options]) -> list[type[Options]]:
    """The maps with fixed keys that occur among a class's options, at any depth."""
    found: list[type[Options]] = []
    pending = [option.type for option in declared(cls).values()]
    while pending:
        for form in forms(pending.pop(0)):
            if is_record(form) and form not in (cls, *found):
                found.append(form)
                pending += [option.type for option in declared(form).values()]
            elif shape_of(form) in (list, dict):
                pending += get_args(form)
    return found


def type_words(kind: Any) -> str:
    """Such as `list of (string or Toleration)`."""
    *others, last = dict.fromkeys(word for form in forms(kind) for word in _words(form))
    return f"{', '.join(others)} or {last}" if others else last


def _words(form: Any) -> list[str]:
    shape = shape_of(form)
    if get_origin(form) is Literal:
        return [value or '""' for value in get_args(form)]
    if is_record(form):
        return [form.__name__]
    if shape in (list, dict):
        container, inner = "list" if shape is list else "map", type_words(get_args(form)[-1])
        if inner == "any":
            return [container]
        return [f"{container} of ({inner})" if " or " in inner else f"{container} of {inner}"]
    return [_WORDS.get(form, "string" if shape else "any")]


def _one_line(text: str) -> str:
    return " ".join(text.split())
