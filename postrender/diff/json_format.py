"""The diff for programs: an RFC 6902 patch for each resource, as a JSON list or for an export."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

from postrender.data.access import peek
from postrender.data.delta import Operation, operations
from postrender.diff.changes import Change
from postrender.diff.compare import Comparison, Difference
from postrender.diff.masking import has_mask, untagged
from postrender.errors import Error


def json_diff(comparison: Comparison) -> Iterator[str]:
    opening = "["
    for difference in comparison:
        text = json.dumps(_record(difference), indent=2)
        yield f"{opening}\n{textwrap.indent(untagged(text), '  ')}"
        opening = ","
    yield "[]\n" if opening == "[" else "\n]\n"


def exportable(comparison: Comparison) -> Iterator[Change]:
    """The changes, for patches that will be applied. A mask in one would overwrite the real value."""
    for difference in comparison:
        if has_mask(json.dumps(_patch(difference))):
            raise _holds_secret(f"the patch for {untagged(str(difference.resource))}")
        yield difference.change


def without_secrets(export: str) -> str:
    """A second look, as an export also names its targets and tests old values."""
    if has_mask(export):
        raise _holds_secret("the export")
    return export


def _holds_secret(what: str) -> Error:
    return Error(
        f"{what} would hold a value of a Secret",
        "keep the step away from that Secret with 'exclude', and deliver the value by other means",
    )


def _patch(difference: Difference) -> list[dict[str, Any]]:
    _, before, after, _ = difference.change
    if before is None or after is None:
        return [Operation("add" if before is None else "remove", (), after).as_patch()]
    return [operation.as_patch() for operation in operations(before, after)]


def _record(difference: Difference) -> dict[str, Any]:
    resource, entry = difference.resource, difference.change.entry
    return {
        "apiVersion": resource.api_version,
        "kind": resource.kind,
        "name": peek(resource.data, "metadata", "name"),
        "namespace": peek(resource.data, "metadata", "namespace"),
        "file": entry.document.file if difference.old else None,
        "line": entry.line if difference.old else None,
        "template": entry.document.template or None,
        "change": difference.verb,
        "steps": [step.title for step in difference.change.steps],
        "patch": _patch(difference),
    }
