import random

import pytest

from postrender.data.subsequence import common_subsequence


@pytest.mark.parametrize("distinct", [2, 30, 10**9])
@pytest.mark.parametrize("size", [20, 1500])
def test_matches_are_equal_and_rise(distinct, size):
    rng = random.Random(size)
    old = [rng.randrange(distinct) for _ in range(size)]
    new = [entry if rng.random() < 0.8 else -1 for entry in old if rng.random() < 0.95]
    matches = common_subsequence(old, new)
    assert all(old[left] == new[right] for left, right in matches)
    for indexes in zip(*matches, strict=True):
        assert list(indexes) == sorted(set(indexes))
    assert len(matches) >= 0.25 * size


def test_distinct_entries_that_stay_are_all_found():
    old = list(range(3000))
    new = [entry if entry % 2 else -entry - 1 for entry in old]
    assert common_subsequence(old, new) == [(index, index) for index in range(1, 3000, 2)]


def test_a_moved_entry_does_not_disturb_the_others():
    assert common_subsequence("abcd", "dabc") == [(0, 1), (1, 2), (2, 3)]
