"""`diff --stat`: a line for each step and resource."""

from collections.abc import Iterator

from postrender.diff.compare import Comparison
from postrender.engine.scope import StepScope
from postrender.errors import counted

_WIDEST_COLUMN = 70  # one long name must not push all lines to the right


def stat_lines(comparison: Comparison) -> Iterator[str]:
    """Yields the lines in the order of the steps. Against an earlier render they have no column for the step."""
    rows: list[list[str]] = []
    rows_by_step: dict[StepScope, list[list[str]]] = {scope: [] for scope in comparison.steps}
    for difference in comparison:
        name = str(difference.resource)
        for step in difference.steps:
            rows_by_step[step.scope].append([step.verb, name, describe_fields(step.field_count)])
        if not difference.steps:
            rows.append([difference.verb, name, describe_fields(difference.field_count)])
    for scope, step_rows in rows_by_step.items():
        for row in step_rows or [["changed", "nothing", ""]]:
            rows.append([f"{scope.where}: {scope.label}", *row])

    widths = [min(max(map(len, column)), _WIDEST_COLUMN) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def describe_fields(count: int) -> str:
    return counted(count, "field") if count else ""
