"""`--format json`: a list with an RFC 6902 patch for each changed resource."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

from postrender.data.access import peek
from postrender.diff.compare import Comparison
from postrender.diff.difference import Difference
from postrender.diff.output_formats import OutputOptions


def render(comparison: Comparison, options: OutputOptions) -> Iterator[str]:
    """Yields the list item by item, so that it is never in memory as a whole."""
    is_empty = True
    for difference in comparison:
        yield "[\n" if is_empty else ",\n"
        text = json.dumps(_item(difference), indent=2).replace("##[", r"##\u005b")  # see colours.py
        yield textwrap.indent(text, "  ")
        is_empty = False
    yield "[]\n" if is_empty else "\n]\n"


def _item(difference: Difference) -> dict[str, Any]:
    resource, old = difference.resource, difference.old
    return {
        "apiVersion": resource.api_version,
        "kind": resource.kind,
        "name": peek(resource.data, "metadata", "name"),
        "namespace": peek(resource.data, "metadata", "namespace"),
        "file": old.file if old else None,
        "line": old.line if old else None,
        "template": difference.template or None,
        "change": difference.verb,
        "steps": [step.scope.title for step in difference.steps],
        "patch": difference.json_patch(),
    }
