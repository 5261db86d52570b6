"""Matches the entries of two versions of a list in which names repeat, such as several mounts of one volume.

Entries can match only if they have the same key (their name, or their content if they have none). Each likely pair
gets a score from the values that its entries share, and the pairs that keep their order with the highest total win.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, product
from typing import Any, NamedTuple

from postrender.data.values import Path, freeze

_Match = tuple[int, int]  # an old index and a new one

_CERTAIN = 1000.0  # the score of a pair that is equal, or alone with its name
_SAME_NAME = 0.01  # the score of a pair that shares only its name
_MOST_PAIRS_PER_FEATURE = 64


class _Version:
    """One version of the list, indexed by its entries' features: their key, each scalar, and their whole content."""

    def __init__(self, entries: Sequence[Any], keys: list[bytes]) -> None:
        self.keys = keys
        self.scalars = [frozenset(_scalars(entry, (), key)) for entry, key in zip(entries, keys, strict=True)]
        self.indexes_by_feature: dict[Hashable, list[int]] = defaultdict(list)
        for index, (key, scalars) in enumerate(zip(keys, self.scalars, strict=True)):
            for feature in (key, scalars, *scalars):
                self.indexes_by_feature[feature].append(index)

    def count(self, feature: Hashable) -> int:
        """How many entries have the feature."""
        return len(self.indexes_by_feature[feature])


class _Chain(NamedTuple):
    """Matches in rising order, linked from the last one back."""

    total: float
    last: _Match
    rest: "_Chain | None"


def match_by_content(
    old: Sequence[Any], old_keys: list[bytes], new: Sequence[Any], new_keys: list[bytes]
) -> list[_Match]:
    """The old and the new index of each entry that is recognised in both lists, in order."""
    before, after = _Version(old, old_keys), _Version(new, new_keys)
    candidates: set[_Match] = set()
    for feature, old_indexes in before.indexes_by_feature.items():
        candidates.update(_likely_pairs(old_indexes, after.indexes_by_feature.get(feature, [])))
    return _best_chain({match: _score(before, after, match) for match in candidates})


def _scalars(value: Any, path: Path, key: bytes) -> Iterator[Hashable]:
    """Each scalar or empty collection in an entry, with the entry's key and its own path."""
    if value and isinstance(value, (dict, list)):
        children = value.items() if isinstance(value, dict) else enumerate(value)
        for name, child in children:
            yield from _scalars(child, (*path, name), key)
    else:
        yield key, path, freeze(value)


def _likely_pairs(old_indexes: list[int], new_indexes: list[int]) -> Iterable[_Match]:
    """The pairs worth scoring among entries that share a feature."""
    if len(old_indexes) * len(new_indexes) <= _MOST_PAIRS_PER_FEATURE:
        return product(old_indexes, new_indexes)
    # All pairs would take quadratic time, and so common a feature says little. Count off from either end.
    from_the_start = zip(old_indexes, new_indexes, strict=False)
    from_the_end = zip(reversed(old_indexes), reversed(new_indexes), strict=False)
    return chain(from_the_start, from_the_end)


def _score(before: _Version, after: _Version, match: _Match) -> float:
    """How sure it is that two entries with one key are the same entry. Rare values count most."""
    old_index, new_index = match
    key = before.keys[old_index]
    pairs_with_name = before.count(key) * after.count(key)
    if pairs_with_name == 1 or before.scalars[old_index] == after.scalars[new_index]:
        return _CERTAIN
    shared = before.scalars[old_index] & after.scalars[new_index]
    # Sorted, since a sum of floats depends on its order, and a set's order differs from run to run.
    pair_counts = sorted(before.count(scalar) * after.count(scalar) for scalar in shared)
    # What all entries of this name share does not tell them apart.
    return _SAME_NAME + sum(1 / count for count in pair_counts if count < pairs_with_name)


def _best_chain(scores: dict[_Match, float]) -> list[_Match]:
    """The matches that rise in both indexes and have the highest total score. In a tie the earlier entry wins."""
    # The chains worth extending, by their last old index. Each has a higher total than the one before it.
    chains: list[_Chain] = []
    # Old indexes fall within one new index, so that no chain takes a new entry twice.
    for match in sorted(scores, key=lambda match: (match[1], -match[0])):
        start = bisect_left(chains, match[0], key=lambda other: other.last[0])
        rest = chains[start - 1] if start else None
        total = scores[match] + (rest.total if rest else 0)
        if start < len(chains) and chains[start].last[0] == match[0] and chains[start].total >= total:
            continue
        end = start
        while end < len(chains) and chains[end].total <= total:
            end += 1
        chains[start:end] = [_Chain(total, match, rest)]

    matches = []
    best = chains[-1] if chains else None
    while best is not None:
        matches.append(best.last)
        best = best.rest
    return matches[::-1]
