"""Pairs the lines of two texts, as a patience diff does. difflib alone takes quadratic time over many small changes."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from postrender.data.align import Pair, align


def pair_lines(old: Sequence[str], new: Sequence[str]) -> Iterator[Pair]:
    """Every index of each, in order. The lines of a pair need not be equal."""
    old_start = new_start = 0
    for old_end, new_end in [*_landmarks(old, new), (len(old), len(new))]:
        if old_start < old_end or new_start < new_end:
            for left, right in align(old[old_start:old_end], new[new_start:new_end]):
                yield None if left is None else old_start + left, None if right is None else new_start + right
        if old_end < len(old):
            yield old_end, new_end
        old_start, new_start = old_end + 1, new_end + 1


def _landmarks(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The longest series of lines that stand once in each text, and in the same order."""
    old_counts, new_counts = Counter(old), Counter(new)
    places = {line: index for index, line in enumerate(new) if new_counts[line] == old_counts[line] == 1}
    ends: list[int] = []  # for each length, the lowest new index at which a series of that length ends
    previous: dict[int, int] = {}
    lefts = {places[line]: index for index, line in enumerate(old) if line in places}
    for right in lefts:
        length = bisect_left(ends, right)
        previous[right] = ends[length - 1] if length else -1
        ends[length : length + 1] = [right]
    series, right = [], ends[-1] if ends else -1
    while right >= 0:
        series.append((lefts[right], right))
        right = previous[right]
    return series[::-1]
