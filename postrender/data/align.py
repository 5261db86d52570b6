"""Pairs the entries of a list before an edit with those after it, so that each keeps its own text."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from postrender.data.subsequence import common_subsequence
from postrender.data.values import freeze

# An old index and a new one. None on the left is an insertion, on the right a removal.
Pair = tuple[int | None, int | None]


def align(old: Sequence[Any], new: Sequence[Any]) -> list[Pair]:
    """Pairs that contain every index of both lists once, in order. A moved entry is a removal and an insertion."""
    pairs: list[Pair] = []
    next_old = next_new = 0
    for old_index, new_index in _matches(old, new):
        if old_index > next_old or new_index > next_new:
            pairs += _pair_leftovers(old, range(next_old, old_index), new, range(next_new, new_index))
        pairs.append((old_index, new_index))
        next_old, next_new = old_index + 1, new_index + 1
    pairs += _pair_leftovers(old, range(next_old, len(old)), new, range(next_new, len(new)))
    return pairs


def _matches(old: Sequence[Any], new: Sequence[Any]) -> list[tuple[int, int]]:
    """The old and the new index of each entry that can be recognised in both lists, in order."""
    old_names = [_name(entry) for entry in old]
    new_names = [_name(entry) for entry in new]
    # A name outlasts edits to an entry's other fields. An entry without one is known by its content.
    old_keys = [name or _content(entry) for name, entry in zip(old_names, old, strict=True)]
    new_keys = [name or _content(entry) for name, entry in zip(new_names, new, strict=True)]
    if _has_duplicates(old_names) or _has_duplicates(new_names):
        from postrender.data.duplicate_names import match_by_content

        return match_by_content(old, old_keys, new, new_keys)
    return common_subsequence(old_keys, new_keys)


def _name(entry: Any) -> bytes | None:
    """The entry's name, with its kind and namespace, as a key. None if it has no name."""
    if not isinstance(entry, dict):
        return None
    named = entry["metadata"] if isinstance(entry.get("metadata"), dict) else entry
    if "name" not in named:
        return None
    return freeze((entry.get("kind"), named.get("namespace"), named["name"]))


def _content(entry: Any) -> bytes:
    """The whole entry as a key."""
    return freeze(sorted(entry.items()) if isinstance(entry, dict) else entry)


def _has_duplicates(names: list[bytes | None]) -> bool:
    present = [name for name in names if name is not None]
    return len(set(present)) < len(present)


def _pair_leftovers(old: Sequence[Any], old_indexes: range, new: Sequence[Any], new_indexes: range) -> Iterator[Pair]:
    """Pairs the entries between two matches, which were edited, added or removed."""
    pairs: list[Pair] = list(zip_longest(old_indexes, new_indexes))
    if old_indexes and new_indexes and len(old_indexes) != len(new_indexes):
        from_the_end: list[Pair] = list(zip_longest(reversed(old_indexes), reversed(new_indexes)))[::-1]
        if _total_similarity(old, new, from_the_end) > _total_similarity(old, new, pairs):
            pairs = from_the_end
    for old_index, new_index in pairs:
        if old_index is not None and new_index is not None and _are_different_flags(old[old_index], new[new_index]):
            # Another flag is no edit of this one, and must not inherit its comment.
            yield old_index, None
            yield None, new_index
        else:
            yield old_index, new_index


def _total_similarity(old: Sequence[Any], new: Sequence[Any], pairs: list[Pair]) -> int:
    return sum(_similarity(old[left], new[right]) for left, right in pairs if left is not None and right is not None)


def _similarity(left: Any, right: Any) -> int:
    """How many fields two maps share, or 1 for two strings that are equal up to their '='."""
    if isinstance(left, dict) and isinstance(right, dict):
        return sum(key in right and right[key] == value for key, value in left.items())
    if isinstance(left, str) and isinstance(right, str) and left.partition("=")[0] == right.partition("=")[0]:
        return 1
    return 0


def _are_different_flags(left: Any, right: Any) -> bool:
    if not all(isinstance(entry, str) and entry.startswith("--") for entry in (left, right)):
        return False
    return bool(left.partition("=")[0] != right.partition("=")[0])
