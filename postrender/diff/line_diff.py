"""Compares two lists of lines, and groups what differs into the hunks of a unified diff."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from postrender.data.subsequence import common_subsequence

_CONTEXT_LINES = 3


class Line(NamedTuple):
    number: int
    text: str
    parent: str = ""  # the path of the map or list that it belongs to, where numbers would not help to find it


class Hunk(NamedTuple):
    header: str
    rows: list[str]  # each starts with "-", "+" or " "


class _Gap(NamedTuple):
    """The indexes of the lines between two that both sides have."""

    old: range
    new: range


def find_hunks(old: Sequence[Line], new: Sequence[Line]) -> Iterator[Hunk]:
    """Yields the changed lines with their context. Hunks that touch become one."""
    gaps: list[_Gap] = []
    for gap in _find_gaps(old, new):
        if gaps and gap.old.start - gaps[-1].old.stop > 2 * _CONTEXT_LINES:
            yield _hunk(old, new, gaps)
            gaps = []
        gaps.append(gap)
    if gaps:
        yield _hunk(old, new, gaps)


def _find_gaps(old: Sequence[Line], new: Sequence[Line]) -> Iterator[_Gap]:
    common = common_subsequence([line.text for line in old], [line.text for line in new])
    next_old = next_new = 0
    for old_index, new_index in [*common, (len(old), len(new))]:
        if old_index > next_old or new_index > next_new:
            yield _Gap(range(next_old, old_index), range(next_new, new_index))
        next_old, next_new = old_index + 1, new_index + 1


def _hunk(old: Sequence[Line], new: Sequence[Line], gaps: Sequence[_Gap]) -> Hunk:
    first, last = gaps[0], gaps[-1]
    before = min(_CONTEXT_LINES, first.old.start)
    rows = []
    position = first.old.start - before
    for gap in gaps:
        rows += [" " + line.text for line in old[position : gap.old.start]]
        rows += ["-" + old[index].text for index in gap.old]
        rows += ["+" + new[index].text for index in gap.new]
        position = gap.old.stop
    rows += [" " + line.text for line in old[position : position + _CONTEXT_LINES]]

    old_range = _line_range(old[first.old.start - before : last.old.stop + _CONTEXT_LINES])
    new_range = _line_range(new[first.new.start - before : last.new.stop + _CONTEXT_LINES])
    first_change = new[first.new.start] if first.new else old[first.old.start]
    return Hunk(f"@@ -{old_range} +{new_range} @@ {first_change.parent}".rstrip(), rows)


def _line_range(lines: Sequence[Line]) -> str:
    """Returns `FIRST,COUNT`, as a hunk's header has it."""
    if not lines:
        return "0,0"
    return f"{lines[0].number},{len(lines)}"
