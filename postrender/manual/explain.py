"""The text of `postrender explain`."""

from collections.abc import Callable

from postrender import warning_codes
from postrender.checks.manifest import IGNORE_ANNOTATION
from postrender.checks.runner import RULES, Rule
from postrender.engine import registry
from postrender.errors import UsageError, nearest
from postrender.manual import topics
from postrender.manual.blocks import Block, Row, Table
from postrender.manual.declarations import read_docstring
from postrender.manual.formatting import as_text
from postrender.manual.topics import FORMAT_TOPICS


def topic_names() -> list[str]:
    """Every NAME that `postrender explain NAME` takes."""
    transforms = [*registry.built_in_transforms(), *registry.installed_transforms()]
    return [*transforms, *registry.built_in_profiles(), *RULES, *warning_codes.CODES, *FORMAT_TOPICS]


def overview(width: int, colour: bool, warn: Callable[[str], None]) -> str:
    """What `postrender explain` prints without a name."""
    blocks: list[Block] = [
        Table("Transforms", topics.summary_rows(topics.all_transforms(warn))),
        Table("Built-in profiles", topics.profile_rows()),
        Table("Checks", [Row(name, read_docstring(rule.doc).summary) for name, rule in RULES.items()]),
        Table("Warnings", [Row(code, warning_codes.describe(code)[0]) for code in warning_codes.CODES]),
        Table("The profile format", topics.summary_rows(FORMAT_TOPICS)),
        "'postrender explain NAME' describes one of these.",
    ]
    return as_text(blocks, width, colour)


def explanation(name: str, width: int, colour: bool) -> str:
    """What `postrender explain NAME` prints."""
    if name in registry.built_in_profiles():
        return topics.profile_text(name)  # only its YAML, so that it can be saved and changed
    if rule := RULES.get(name):
        return as_text(_describe_rule(rule), width, colour)
    if (code := name.strip("[]")) in warning_codes.CODES:  # also as it is pasted from a message
        usage = f"A step accepts it with 'ignoreWarnings: [{code}]'."
        return as_text([*warning_codes.describe(code), usage], width, colour)
    if cls := FORMAT_TOPICS.get(name) or registry.find_transform(name):
        return as_text(topics.describe(cls), width, colour)
    raise UsageError(
        f"there is no transform, profile, check or warning {name!r}",
        _suggest_topic(name),
        "'postrender explain' lists them all",
    )


def _describe_rule(rule: Rule) -> list[Block]:
    docstring = read_docstring(rule.doc)
    usage = (
        f"Severity: {rule.severity}. 'postrender check' runs it. "
        f"A resource opts out with the annotation '{IGNORE_ANNOTATION}: {rule.name}'."
    )
    return [docstring.summary, *docstring.paragraphs, usage]


def _suggest_topic(name: str) -> str:
    names = topic_names()
    if similar := nearest(name, names):
        return f"did you mean {similar!r}?"
    for known in names:
        if name.lower() in known.lower():
            return f"did you mean {known!r}?"
    return f"the nearest is {nearest(name, names, cutoff=0)!r}"
