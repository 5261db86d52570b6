"""The diff for people: a unified diff for each resource, and a summary."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from postrender.diff.compare import Comparison, Difference
from postrender.diff.masked_document import Line
from postrender.diff.masking import untagged
from postrender.diff.pairing import pair_lines

_CONTEXT = 3
BOLD, _RED, _GREEN, _CYAN = 1, 31, 32, 36
COLOURS = {"-": _RED, "+": _GREEN}


class _Row(NamedTuple):
    sign: str
    old: Line | None
    new: Line | None


def unified_diff(comparison: Comparison, colour: bool) -> Iterator[str]:
    for difference in comparison:
        heading = [paint(line, BOLD, colour) for line in _heading(difference)]
        yield "\n".join([*heading, *hunks(difference, colour)]) + "\n\n"
    counts = comparison.counts
    parts = [f"{counts['changed']} resource{'s' * (counts['changed'] != 1)} changed"]
    parts += [f"{counts[verb]} {verb}" for verb in ("added", "dropped") if counts[verb]]
    yield ", ".join([*parts, f"{counts['unchanged']} unchanged"]) + "\n"


def hunks(difference: Difference, colour: bool = False) -> Iterator[str]:
    """The lines of a resource's diff, without the heading."""
    old, new = (place.version.lines(place.path) if place else [] for place in (difference.old, difference.new))
    rows = list(_rows(old, new))
    for start, end in _ranges(rows):
        shown = rows[start:end]
        yield paint(f"@@ -{_span([row.old for row in shown])} +{_span([row.new for row in shown])} @@", _CYAN, colour)
        for sign, before, after in shown:
            line = before or after
            assert line
            yield paint(sign + line.text, COLOURS.get(sign), colour)


def paint(line: str, code: int | None, colour: bool) -> str:
    """Also escapes control characters, with which a manifest could repaint the terminal."""
    line = untagged(line)
    if not line.isprintable():
        line = "".join(char if char.isprintable() or char == "\t" else repr(char)[1:-1] for char in line)
    return f"\x1b[{code}m{line}\x1b[0m" if colour and code else line


def _heading(difference: Difference) -> Iterator[str]:
    document = difference.change.entry.document
    yield f"# {difference.resource}" + (f" ({document.template})" if document.template else "")
    yield from (f"# {difference.verb} by {step.label} at {step.where}" for step in difference.change.steps)
    yield f"--- {document.file if difference.old else '/dev/null'}"
    yield f"+++ {document.file if difference.new else '/dev/null'}"


def _rows(old: Sequence[Line], new: Sequence[Line]) -> Iterator[_Row]:
    pairs = [
        (None if left is None else old[left], None if right is None else new[right])
        for left, right in pair_lines([line.text for line in old], [line.text for line in new])
    ]
    for is_same, group in groupby(pairs, lambda pair: bool(pair[0] and pair[1] and pair[0].text == pair[1].text)):
        run = list(group)
        if is_same:
            yield from (_Row(" ", *pair) for pair in run)
        else:
            yield from (_Row("-", before, None) for before, _ in run if before)
            yield from (_Row("+", None, after) for _, after in run if after)


def _ranges(rows: Sequence[_Row]) -> list[list[int]]:
    """The changed rows with their context. Ranges that touch become one."""
    ranges: list[list[int]] = []
    for index in (index for index, row in enumerate(rows) if row.sign != " "):
        if not ranges or index - _CONTEXT > ranges[-1][1]:
            ranges.append([max(0, index - _CONTEXT), 0])
        ranges[-1][1] = index + _CONTEXT + 1
    return ranges


def _span(lines: Sequence[Line | None]) -> str:
    numbers = [line.number for line in lines if line]
    return f"{numbers[0] if numbers else 0},{len(numbers)}"
