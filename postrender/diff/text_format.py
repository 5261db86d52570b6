"""`--format text`: a unified diff for each resource, and a summary."""

from collections import Counter
from collections.abc import Iterator

from postrender.diff.colours import BOLD, paint
from postrender.diff.compare import Comparison, Difference
from postrender.diff.masking import remove_tags
from postrender.diff.output_formats import OutputOptions
from postrender.diff.unified import hunks

_NO_FILE = "/dev/null"


def render(comparison: Comparison, options: OutputOptions) -> Iterator[str]:
    for difference in comparison:
        lines = [paint(remove_tags(line), BOLD, options.colour) for line in _heading(difference)]
        lines += hunks(difference, options.colour)
        yield "\n".join(lines) + "\n\n"
    yield _summary(comparison.counts) + "\n"


def _heading(difference: Difference) -> Iterator[str]:
    document = difference.change.entry.document
    if document.template:
        yield f"# {difference.resource} ({document.template})"
    else:
        yield f"# {difference.resource}"
    for step in difference.change.steps:
        yield f"# {difference.verb} by {step.label} at {step.where}"
    yield f"--- {document.file if difference.old else _NO_FILE}"
    yield f"+++ {document.file if difference.new else _NO_FILE}"


def _summary(counts: Counter[str]) -> str:
    noun = "resource" if counts["changed"] == 1 else "resources"
    parts = [f"{counts['changed']} {noun} changed"]
    for verb in ("added", "dropped"):
        if counts[verb]:
            parts.append(f"{counts[verb]} {verb}")
    parts.append(f"{counts['unchanged']} unchanged")
    return ", ".join(parts)
