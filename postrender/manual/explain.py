"""The text of `postrender explain`."""

from collections.abc import Callable

from postrender.checks.runner import RULES
from postrender.engine import registry
from postrender.errors import UsageError, nearest
from postrender.manual import topics
from postrender.manual.declarations import read_docstring
from postrender.manual.formatting import as_text
from postrender.manual.topics import FORMAT_TOPICS, Block, Row, Table


def topic_names() -> list[str]:
    transforms = [*registry.built_in_transforms(), *registry.installed_transforms()]
    return [*transforms, *registry.built_in_profiles(), *RULES, *FORMAT_TOPICS]


def overview(width: int, colour: bool, warn: Callable[[str], None]) -> str:
    blocks: list[Block] = [
        Table("Transforms", topics.transform_rows(topics.all_transforms(warn))),
        Table("Built-in profiles", topics.profile_rows()),
        Table("Checks", [Row(name, "", read_docstring(rule.doc).summary) for name, rule in RULES.items()]),
        Table("The profile format", topics.transform_rows(FORMAT_TOPICS)),
        "'postrender explain NAME' describes one of these.",
    ]
    return as_text(blocks, width, colour)


def explanation(name: str, width: int, colour: bool) -> str:
    if name in registry.built_in_profiles():
        return topics.profile_text(name)  # alone, so that it can be saved and changed
    if rule := RULES.get(name):
        docstring = read_docstring(rule.doc)
        usage = (
            f"Severity: {rule.severity}. 'postrender check' runs it. "
            f"A resource opts out with the annotation 'postrender.dev/ignore: {name}'."
        )
        return as_text([docstring.summary, *docstring.paragraphs, usage], width, colour)
    if cls := FORMAT_TOPICS.get(name) or registry.find_transform(name):
        return as_text(topics.describe(cls), width, colour)
    names = topic_names()
    close = nearest(name, names) or next((known for known in names if name.lower() in known.lower()), None)
    raise UsageError(
        f"there is no transform, profile or check {name!r}",
        f"did you mean {close!r}?" if close else f"the nearest is {nearest(name, names, cutoff=0)!r}",
        "'postrender explain' lists them all",
    )
