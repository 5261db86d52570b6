"""Finds what two sequences have in common, in time that grows about linearly. difflib alone takes quadratic time."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

Match = tuple[int, int]  # an old index and a new one

_MAX_PAIRS_FOR_DIFFLIB = 10_000
_MAX_DEPTH = 4  # each level may go through all entries once more


def common_subsequence(old: Sequence[Hashable], new: Sequence[Hashable], depth: int = 0) -> list[Match]:
    """Pairs of equal entries, rising in both indexes. They are many, though not always as many as possible."""
    shortest = min(len(old), len(new))
    head = tail = 0
    while head < shortest and old[head] == new[head]:
        head += 1
    while head + tail < shortest and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    middle = _match_middle(old[head : len(old) - tail], new[head : len(new) - tail], depth)

    matches = [(index, index) for index in range(head)]
    matches += [(head + old_index, head + new_index) for old_index, new_index in middle]
    matches += [(len(old) - tail + offset, len(new) - tail + offset) for offset in range(tail)]
    return matches


def _match_middle(old: Sequence[Hashable], new: Sequence[Hashable], depth: int) -> list[Match]:
    """As in a patience diff, the entries that occur once on each side cut the problem into small ones."""
    old_indexes, new_indexes = _indexes_by_entry(old), _indexes_by_entry(new)
    shared = [entry for entry in old_indexes if entry in new_indexes]
    if not shared or depth > _MAX_DEPTH:
        return []
    anchors = [entry for entry in shared if len(old_indexes[entry]) == len(new_indexes[entry]) == 1]
    if not anchors and len(old) * len(new) <= _MAX_PAIRS_FOR_DIFFLIB:
        return _match_with_difflib(old, new)
    pairs: list[Match] = []
    for entry in anchors or shared:
        pairs += zip(old_indexes[entry], new_indexes[entry], strict=False)

    matches = []
    next_old = next_new = 0
    for old_index, new_index in [*_longest_rising(sorted(pairs)), (len(old), len(new))]:
        if old_index > next_old and new_index > next_new:
            between = common_subsequence(old[next_old:old_index], new[next_new:new_index], depth + 1)
            matches += [(next_old + left, next_new + right) for left, right in between]
        matches.append((old_index, new_index))
        next_old, next_new = old_index + 1, new_index + 1
    return matches[:-1]


def _match_with_difflib(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Match]:
    from difflib import SequenceMatcher

    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return [(block.a + offset, block.b + offset) for block in blocks for offset in range(block.size)]


def _indexes_by_entry(entries: Sequence[Hashable]) -> dict[Hashable, list[int]]:
    indexes = defaultdict(list)
    for index, entry in enumerate(entries):
        indexes[entry].append(index)
    return indexes


def _longest_rising(pairs: list[Match]) -> list[Match]:
    """The most pairs whose new indexes rise too. `pairs` are sorted by their old ones."""
    from bisect import bisect_left

    ends: list[Match] = []  # for each length, the lowest pair in which a run of that length ends
    before: dict[Match, Match | None] = {}
    for pair in pairs:
        length = bisect_left(ends, pair[1], key=lambda end: end[1])
        before[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    run = []
    last = ends[-1] if ends else None
    while last is not None:
        run.append(last)
        last = before[last]
    return run[::-1]
