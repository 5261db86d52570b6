"""`--format text`: a unified diff for each resource, and a summary."""

from collections.abc import Iterator

from postrender.diff.colours import BOLD, paint
from postrender.diff.compare import Comparison
from postrender.diff.difference import Difference
from postrender.diff.output_formats import OutputOptions
from postrender.diff.unified import hunks

_NO_FILE = "/dev/null"


def render(comparison: Comparison, options: OutputOptions) -> Iterator[str]:
    if options.stat:
        from postrender.diff.stat_table import stat_lines

        yield "".join(paint(line, None, options.colour) + "\n" for line in stat_lines(comparison))
    else:
        for difference in comparison:
            lines = [paint(line, BOLD, options.colour) for line in _heading(difference)]
            lines += hunks(difference, options.colour)
            yield "\n".join(lines) + "\n\n"
    yield comparison.summary + "\n"


def _heading(difference: Difference) -> Iterator[str]:
    if difference.template:
        yield f"# {difference.resource} ({difference.template})"
    else:
        yield f"# {difference.resource}"
    for step in difference.steps:
        yield f"# {step.verb} by {step.scope.label} at {step.scope.where}"
    yield f"--- {difference.old.file if difference.old else _NO_FILE}"
    yield f"+++ {difference.new.file if difference.new else _NO_FILE}"
