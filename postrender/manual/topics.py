"""What the manual says about each transform and profile, as blocks that `layout` sets for a terminal or a page."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from postrender.config.match import Match
from postrender.config.options import Options, declared
from postrender.config.profile_keys import ProfileKeys, StepKeys
from postrender.config.reader import read_config
from postrender.engine import registry
from postrender.engine.transform import Transform
from postrender.errors import Error
from postrender.manual.declarations import demands, keys_of, read_docstring, records_in, type_words
from postrender.manual.example import run_example

FORMAT_TOPICS: dict[str, type[Options]] = {"profile": ProfileKeys, "step": StepKeys, "match": Match}


class Row(NamedTuple):
    name: str
    form: str  # a type and a default, or ""
    text: str


class Table(NamedTuple):
    title: str
    rows: list[Row]


class Code(NamedTuple):
    title: str
    language: str
    lines: list[str]


Block = str | Table | Code  # a string is a paragraph


def built_in_transforms() -> dict[str, type[Transform]]:
    found = {name: registry.find_transform(name) for name in registry.built_in_transforms()}
    return {name: cls for name, cls in sorted(found.items()) if cls}


def all_transforms(warn: Callable[[str], None]) -> dict[str, type[Transform]]:
    """With those of installed packages. A broken one must not hide the others."""
    transforms = built_in_transforms()
    for name in registry.installed_transforms():
        try:
            if cls := registry.find_transform(name):
                declared(cls)
                transforms[name] = cls
        except (Error, NameError) as error:  # the latter from an annotation that cannot be resolved
            warn(f"{name} is left out: {error}")
    return transforms


def transform_rows(transforms: Mapping[str, type[Options]]) -> list[Row]:
    return [Row(name, "", read_docstring(cls.__doc__).summary) for name, cls in transforms.items()]


def profile_text(name: str) -> str:
    with open(registry.built_in_profiles()[name], encoding="utf-8") as file:
        return file.read()


def profile_rows() -> list[Row]:
    """Each built-in profile, with the first sentence of its description."""
    rows = []
    for name in registry.built_in_profiles():
        description = read_config(profile_text(name).encode(), name).plain().get("description", "")
        rows.append(Row(name, "", read_docstring(description).summary.partition(". ")[0].removesuffix(".") + "."))
    return rows


def describe(cls: type[Options]) -> Iterator[Block]:
    """A transform, or another map with fixed keys."""
    docstring = read_docstring(cls.__doc__)
    yield from filter(None, (docstring.summary, *docstring.paragraphs))
    yield from _keys("Options", cls)
    for record in records_in(cls):
        yield f"{record.__name__}: {read_docstring(record.__doc__).summary}"
        yield from _keys(f"Keys of a {record.__name__}", record)
    if docstring.example:
        example = run_example(docstring.example)
        first, *rest = example.step.splitlines()
        yield Code("Example", "yaml", [f"- {first}", *(f"  {line}".rstrip() for line in rest)])
        if example.diff:
            yield Code("Its change", "diff", example.diff)
        else:
            yield Code("Its input", "yaml", docstring.example.partition("\n---\n")[2].splitlines())
        if example.messages:
            yield Code("Its message", "text", "\n".join(example.messages).splitlines())


def _keys(title: str, cls: type[Options]) -> Iterator[Block]:
    rows = []
    for key in keys_of(cls):
        default = str(key.default).lower() if isinstance(key.default, bool) else key.default
        remark = "; required" if key.required else "" if default is None else f"; default: {default}"
        rows.append(Row(key.name, type_words(key.type) + remark, key.text))
    if rows:
        yield Table(title, rows)
    yield from demands(cls)
