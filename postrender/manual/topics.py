"""What the manual says about each transform and profile, as blocks for formatting.py."""

from collections.abc import Callable, Iterator, Mapping

from postrender.config.match import Match
from postrender.config.options import Options, declared
from postrender.config.profile_keys import ProfileKeys, StepKeys
from postrender.config.reader import read_config
from postrender.engine import registry
from postrender.engine.transform import Transform
from postrender.errors import Error
from postrender.manual.blocks import Block, Code, Row, Table
from postrender.manual.declarations import (
    Key,
    describe_type,
    keys_of,
    read_docstring,
    records_in,
    required_key_sentences,
)
from postrender.manual.example import run_example

# The topics about the profile format itself.
FORMAT_TOPICS: dict[str, type[Options]] = {"profile": ProfileKeys, "step": StepKeys, "match": Match}


def built_in_transforms() -> dict[str, type[Transform]]:
    transforms = {}
    for name in sorted(registry.built_in_transforms()):
        if cls := registry.find_transform(name):
            transforms[name] = cls
    return transforms


def all_transforms(warn: Callable[[str], None]) -> dict[str, type[Transform]]:
    """The built-in transforms and those of installed packages. One that cannot be loaded gets a warning."""
    transforms = built_in_transforms()
    for name in registry.installed_transforms():
        try:
            if cls := registry.find_transform(name):
                declared(cls)  # raises if its options are declared wrongly
                transforms[name] = cls
        except (Error, NameError) as error:  # the latter from an annotation that cannot be resolved
            warn(f"{name} is left out: {error}")
    return transforms


def summary_rows(topics: Mapping[str, type[Options]]) -> list[Row]:
    """Each topic, with the first line of its docstring."""
    return [Row(name, read_docstring(cls.__doc__).summary) for name, cls in topics.items()]


def profile_text(name: str) -> str:
    with open(registry.built_in_profiles()[name], encoding="utf-8") as file:
        return file.read()


def profile_rows() -> list[Row]:
    """Each built-in profile, with the first sentence of its description."""
    rows = []
    for name in registry.built_in_profiles():
        description = read_config(profile_text(name).encode(), name).plain().get("description", "")
        first_sentence, _, _ = read_docstring(description).summary.partition(". ")
        rows.append(Row(name, first_sentence.removesuffix(".") + "."))
    return rows


def describe(cls: type[Options]) -> Iterator[Block]:
    """The page of a transform, or of another map with fixed keys."""
    docstring = read_docstring(cls.__doc__)
    for paragraph in (docstring.summary, *docstring.paragraphs):
        if paragraph:
            yield paragraph
    yield from _describe_keys("Options", cls)
    for record in records_in(cls):
        yield f"{record.__name__}: {read_docstring(record.__doc__).summary}"
        yield from _describe_keys(f"Keys of {record.__name__}", record)
    if docstring.example:
        yield from _describe_example(docstring.example)


def _describe_keys(title: str, cls: type[Options]) -> Iterator[Block]:
    rows = [Row(key.name, key.description, _type_and_default(key)) for key in keys_of(cls)]
    if rows:
        yield Table(title, rows)
    yield from required_key_sentences(cls)


def _type_and_default(key: Key) -> str:
    type_text = describe_type(key.type)
    if key.required:
        return f"{type_text}; required"
    if key.default is None:
        return type_text
    if isinstance(key.default, bool):
        return f"{type_text}; default: {str(key.default).lower()}"
    return f"{type_text}; default: {key.default}"


def _describe_example(text: str) -> Iterator[Block]:
    example = run_example(text)
    first, *rest = example.step.splitlines()
    indented = [f"  {line}".rstrip() for line in rest]
    yield Code("Example", "yaml", [f"- {first}", *indented])  # as an entry of `steps`
    if example.diff:
        yield Code("Its change", "diff", example.diff)
    else:
        yield Code("Its input", "yaml", example.input.splitlines())
    if example.messages:
        yield Code("Its message", "text", "\n".join(example.messages).splitlines())
