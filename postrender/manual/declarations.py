"""Reads the docstring and the option types of an Options class, for `explain`, the schema and the reference page."""

import inspect
import re
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from postrender.config.expressions import Condition
from postrender.config.options import File, Options, Parsed, declared, shape_of

_TYPE_NAMES = {bool: "boolean", int: "integer", Condition: "expression", File: "file"}


class Docstring(NamedTuple):
    """A summary, paragraphs of prose, and the sections `Options:` and `Example:`, each indented."""

    summary: str
    paragraphs: list[str]
    options: dict[str, str]  # each option's description
    example: str


class Key(NamedTuple):
    """One option, as a profile writes it."""

    name: str
    type: Any
    required: bool
    default: Any  # None unless it is a number, a boolean or a string that is not empty
    description: str


def read_docstring(text: str | None) -> Docstring:
    # The split gives the prose, and then each section's title and body in turn.
    prose, *rest = re.split(r"(?m)^(Options|Example):\n", inspect.cleandoc(text or "") + "\n")
    sections = {}
    for title, body in zip(rest[::2], rest[1::2], strict=True):
        sections[title] = inspect.cleandoc("\n" + body)

    summary, *paragraphs = [_one_line(paragraph) for paragraph in prose.strip().split("\n\n")]
    return Docstring(summary, paragraphs, _read_options(sections.get("Options", "")), sections.get("Example", ""))


def _read_options(section: str) -> dict[str, str]:
    """Each entry is `name: description`, and goes on in indented lines."""
    options = {}
    for entry in re.split(r"\n(?=\S)", section):
        if entry:
            name, _, description = entry.partition(":")
            options[name] = _one_line(description)
    return options


def keys_of(cls: type[Options]) -> list[Key]:
    """The options of a class, in the order of their declaration."""
    descriptions: dict[str, str] = {}
    for base in reversed(cls.__mro__):  # an inherited option may be described where it is declared
        descriptions.update(read_docstring(base.__doc__).options)

    keys = []
    for name, option in declared(cls).items():
        default = getattr(cls, option.attribute, None)
        if not isinstance(default, (str, int)) or default == "":
            default = None
        keys.append(Key(name, option.type, option.required, default, descriptions.get(name, "")))
    return keys


def required_key_sentences(cls: type[Options]) -> list[str]:
    """Says which keys must be given, where there is a choice."""
    sentences = []
    if cls.needs_any:
        sentences.append(f"Needs at least one of: {', '.join(cls.needs_any)}.")
    if cls.needs_one:
        sentences.append(f"Needs exactly one of: {', '.join(cls.needs_one)}.")
    return sentences


def input_types(annotation: Any) -> list[Any]:
    """The types in which a profile may write a value: those before any parsing, with unions taken apart."""
    origin = get_origin(annotation)
    if origin is Annotated:
        inner, marker, *_ = get_args(annotation)
        return input_types(marker.source if isinstance(marker, Parsed) else inner)
    if origin in (Union, UnionType):
        types = []
        for member in get_args(annotation):
            if member is not NoneType:
                types += input_types(member)
        return types
    return [annotation]


def is_record(annotation: Any) -> bool:
    """Whether it is a map with fixed keys, which is to say an Options class."""
    return get_origin(annotation) is None and isinstance(annotation, type) and issubclass(annotation, Options)


def records_in(cls: type[Options]) -> list[type[Options]]:
    """The maps with fixed keys that occur among a class's options, at any depth."""
    found: list[type[Options]] = []
    pending = [option.type for option in declared(cls).values()]
    while pending:
        for input_type in input_types(pending.pop(0)):
            if is_record(input_type) and input_type not in (cls, *found):
                found.append(input_type)
                pending += [option.type for option in declared(input_type).values()]
            elif shape_of(input_type) in (list, dict):
                pending += get_args(input_type)
    return found


def describe_type(annotation: Any) -> str:
    """The type in words, such as `list of (string or Toleration)`."""
    names = []
    for input_type in input_types(annotation):
        names += _type_names(input_type)
    *others, last = dict.fromkeys(names)
    if not others:
        return last
    return f"{', '.join(others)} or {last}"


def _type_names(input_type: Any) -> list[str]:
    """One name, or each value of a Literal."""
    if get_origin(input_type) is Literal:
        return [value or '""' for value in get_args(input_type)]
    if is_record(input_type):
        return [input_type.__name__]
    shape = shape_of(input_type)
    if shape is list:
        return [_describe_container("list", input_type)]
    if shape is dict:
        return [_describe_container("map", input_type)]
    if input_type in _TYPE_NAMES:
        return [_TYPE_NAMES[input_type]]
    return ["string" if shape else "any"]


def _describe_container(name: str, input_type: Any) -> str:
    values = describe_type(get_args(input_type)[-1])
    if values == "any":
        return name
    if " or " in values:
        return f"{name} of ({values})"
    return f"{name} of {values}"


def _one_line(text: str) -> str:
    return " ".join(text.split())
