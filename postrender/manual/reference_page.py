"""The text of docs/transforms.md. It covers the built-ins only, so it is the same wherever it is made."""

from postrender.manual.formatting import as_markdown
from postrender.manual.topics import FORMAT_TOPICS, built_in_transforms, describe, profile_rows, transform_rows

_HEAD = """\
# Transforms

<!-- Generated from the transforms' docstrings. Edit those, then run `make generate`. -->

A step holds one transform and its options. `postrender explain NAME` prints a section of this page. One string will do
wherever a list of strings is wanted, and any value may be a `${{ }}` [expression](profiles.md).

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
    index = "".join(f"| [`{name}`](#{name.lower()}) | {text} |\n" for name, _, text in transform_rows(transforms))
    sections = [f"## {name}\n\n{as_markdown(describe(cls))}" for name, cls in transforms.items()]
    step = f"## Keys of a step\n\n{as_markdown(describe(FORMAT_TOPICS['step']))}"
    profiles = "".join(f"| [`{name}`](../profiles/{name}.yaml) | {text} |\n" for name, _, text in profile_rows())
    return "\n".join([_HEAD + index, *sections, step, _PROFILES + profiles])
