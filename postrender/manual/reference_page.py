"""The text of docs/transforms.md. It covers the built-ins only, so it is the same wherever it is made."""

from postrender.config.options import Options
from postrender.manual.formatting import as_markdown
from postrender.manual.topics import FORMAT_TOPICS, built_in_transforms, describe, profile_rows, summary_rows

_HEAD = """\
# Transforms

<!-- Generated from the transforms' docstrings. Edit those, then run `make generate`. -->

A step holds one transform and its options. `postrender explain NAME` prints a section of this page. One string will do
wherever a list of strings is wanted, and any value may be a `${{ }}` [expression](expressions.md).

| Transform | Does |
|---|---|
"""
_PROFILES = """\
## Built-in profiles

Run one with `-p NAME`, or include it with the step `profile: NAME`. `postrender explain NAME` prints its YAML, which
states its variables and its limits.

| Profile | Does |
|---|---|
"""


def reference_page() -> str:
    transforms = built_in_transforms()
    transform_table = _HEAD
    for row in summary_rows(transforms):
        transform_table += f"| [`{row.name}`](#{row.name.lower()}) | {row.text} |\n"

    sections = [_section(name, transform) for name, transform in transforms.items()]
    sections.append(_section("Keys of a step", FORMAT_TOPICS["step"]))

    profile_table = _PROFILES
    for row in profile_rows():
        profile_table += f"| [`{row.name}`](../profiles/{row.name}.yaml) | {row.text} |\n"
    return "\n".join([transform_table, *sections, profile_table])


def _section(title: str, cls: type[Options]) -> str:
    return f"## {title}\n\n{as_markdown(describe(cls))}"
