"""Pairs the lines of two texts, as a patience diff does. difflib alone takes quadratic time over many small changes."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from postrender.data.align import Pair, align


def pair_lines(old: Sequence[str], new: Sequence[str]) -> Iterator[Pair]:
    """Yields every index of each text in order, beside its counterpart or None. Paired lines need not be equal."""
    old_start = new_start = 0
    for old_index, new_index in _pair_unique_lines(old, new):
        yield from _pair_gap(old[old_start:old_index], new[new_start:new_index], old_start, new_start)
        yield old_index, new_index
        old_start, new_start = old_index + 1, new_index + 1
    yield from _pair_gap(old[old_start:], new[new_start:], old_start, new_start)


def _pair_gap(old: Sequence[str], new: Sequence[str], old_start: int, new_start: int) -> Iterator[Pair]:
    """Pairs the lines between two unique ones. The starts are the gap's indexes in the whole texts."""
    if not old and not new:
        return
    for old_index, new_index in align(old, new):
        if old_index is not None:
            old_index += old_start
        if new_index is not None:
            new_index += new_start
        yield old_index, new_index


def _pair_unique_lines(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """Returns the indexes of the longest series of lines that occur once in each text, and in the same order."""
    old_counts, new_counts = Counter(old), Counter(new)
    new_index_of = {line: index for index, line in enumerate(new)}
    old_by_new: dict[int, int] = {}
    for old_index, line in enumerate(old):
        if old_counts[line] == 1 and new_counts[line] == 1:
            old_by_new[new_index_of[line]] = old_index
    return [(old_by_new[new_index], new_index) for new_index in _longest_increasing_subsequence(old_by_new.keys())]


def _longest_increasing_subsequence(numbers: Iterable[int]) -> list[int]:
    """Finds it by patience sorting. The numbers must all differ."""
    ends: list[int] = []  # for each length, the lowest number at which a subsequence of that length ends
    previous: dict[int, int] = {}
    for number in numbers:
        position = bisect_left(ends, number)
        if position > 0:
            previous[number] = ends[position - 1]
        if position == len(ends):
            ends.append(number)
        else:
            ends[position] = number
    if not ends:
        return []
    backwards = [ends[-1]]
    while backwards[-1] in previous:
        backwards.append(previous[backwards[-1]])
    return backwards[::-1]
