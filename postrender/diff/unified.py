"""Writes the hunks of one resource's unified diff."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from postrender.diff.colours import COLOURS, CYAN, paint
from postrender.diff.compare import Difference
from postrender.diff.masking import remove_tags
from postrender.diff.pairing import pair_lines
from postrender.diff.side import Line, Location

_CONTEXT_LINES = 3


class _Row(NamedTuple):
    """A line of the diff. A removed line has no new number, and an added one has no old number."""

    sign: str  # "-", "+" or " "
    text: str
    old_number: int | None
    new_number: int | None


def hunks(difference: Difference, colour: bool = False) -> Iterator[str]:
    """Yields the lines of a resource's diff, without the heading."""
    rows = _rows(_lines(difference.old), _lines(difference.new))
    for hunk in _split_into_hunks(rows):
        old_range = _line_range([row.old_number for row in hunk if row.old_number is not None])
        new_range = _line_range([row.new_number for row in hunk if row.new_number is not None])
        yield paint(f"@@ -{old_range} +{new_range} @@", CYAN, colour)
        for row in hunk:
            yield paint(row.sign + remove_tags(row.text), COLOURS.get(row.sign), colour)


def _lines(location: Location | None) -> list[Line]:
    if location is None:
        return []
    return location.side.lines(location.path)


def _rows(old: Sequence[Line], new: Sequence[Line]) -> list[_Row]:
    """Returns all lines of both sides. Between two equal lines, the removed ones come before the added ones."""
    rows: list[_Row] = []
    added: list[_Row] = []  # these wait for the next equal line
    for old_index, new_index in pair_lines([line.text for line in old], [line.text for line in new]):
        old_line = None if old_index is None else old[old_index]
        new_line = None if new_index is None else new[new_index]
        if old_line and new_line and old_line.text == new_line.text:
            rows += added
            added.clear()
            rows.append(_Row(" ", old_line.text, old_line.number, new_line.number))
            continue
        if old_line:
            rows.append(_Row("-", old_line.text, old_line.number, None))
        if new_line:
            added.append(_Row("+", new_line.text, None, new_line.number))
    return rows + added


def _split_into_hunks(rows: Sequence[_Row]) -> Iterator[Sequence[_Row]]:
    """Yields the changed rows with their context. Hunks that touch become one."""
    changed = [index for index, row in enumerate(rows) if row.sign != " "]
    if not changed:
        return
    start = end = max(0, changed[0] - _CONTEXT_LINES)
    for index in changed:
        if index - _CONTEXT_LINES > end:
            yield rows[start:end]
            start = index - _CONTEXT_LINES
        end = index + _CONTEXT_LINES + 1
    yield rows[start:end]


def _line_range(numbers: Sequence[int]) -> str:
    """Returns `FIRST,COUNT`, as a hunk's header has it."""
    if not numbers:
        return "0,0"
    return f"{numbers[0]},{len(numbers)}"
