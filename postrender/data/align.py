"""Pairs the entries of a list before an edit with those after it, so that each keeps its own text."""

from collections.abc import Hashable, Sequence
from itertools import zip_longest
from typing import Any

from postrender.data.values import freeze

# An old index and a new one. None on the left is an insertion, on the right a removal.
Pair = tuple[int | None, int | None]


def align(old: Sequence[Any], new: Sequence[Any]) -> list[Pair]:
    before, after = [_identity(item) for item in old], [_identity(item) for item in new]
    shortest = min(len(old), len(new))
    head = next((index for index in range(shortest) if before[index] != after[index]), shortest)
    tail = next((count for count in range(shortest - head) if before[~count] != after[~count]), shortest - head)
    blocks = [(0, 0, head)]
    if head + tail < shortest and len(old) + len(new) - 2 * (head + tail) > 2:
        from difflib import SequenceMatcher

        matcher = SequenceMatcher(None, before[head : len(old) - tail], after[head : len(new) - tail])
        blocks += [(left + head, right + head, size) for left, right, size in matcher.get_matching_blocks() if size]
    blocks.append((len(old) - tail, len(new) - tail, tail))

    pairs: list[Pair] = []
    old_done = new_done = 0
    for left, right, size in blocks:
        for was, now in _pair_leftovers(old, range(old_done, left), new, range(new_done, right)):
            # Another flag is no edit of this one, and must not inherit its comment.
            is_other = was is not None and now is not None and _are_other_flags(old[was], new[now])
            pairs += [(was, None), (None, now)] if is_other else [(was, now)]
        old_done, new_done = left + size, right + size
        pairs += zip(range(left, old_done), range(right, new_done), strict=True)
    return pairs


def _identity(item: Any) -> Hashable:
    """An entry's name if it has one, since that outlasts edits to its other fields."""
    if isinstance(item, dict):
        named = item["metadata"] if isinstance(item.get("metadata"), dict) else item
        if "name" in named:
            return freeze((item.get("kind"), named.get("namespace"), named["name"]))
        return freeze(sorted(item.items()))
    return freeze(item)


def _pair_leftovers(old: Sequence[Any], lefts: range, new: Sequence[Any], rights: range) -> list[Pair]:
    """Entries with no twin were edited, added or removed. Pairs them from the end at which they are more alike."""
    forward: list[Pair] = list(zip_longest(lefts, rights))
    if len(lefts) == len(rights) or not lefts or not rights:
        return forward
    backward: list[Pair] = list(zip_longest(reversed(lefts), reversed(rights)))[::-1]

    def likeness(pairs: list[Pair]) -> int:
        return sum(_likeness(old[left], new[right]) for left, right in pairs if left is not None and right is not None)

    return max(forward, backward, key=likeness)


def _likeness(left: Any, right: Any) -> int:
    if isinstance(left, dict) and isinstance(right, dict):
        return sum(key in right and right[key] == value for key, value in left.items())
    if isinstance(left, str) and isinstance(right, str):
        return left.partition("=")[0] == right.partition("=")[0]
    return 0


def _are_other_flags(left: Any, right: Any) -> bool:
    names = {item.partition("=")[0] for item in (left, right) if isinstance(item, str) and item.startswith("--")}
    return len(names) == 2
