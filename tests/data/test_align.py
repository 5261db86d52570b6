"""Entries with one name are paired by their content."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postrender.data import duplicate_names
from postrender.data.align import align


def entry(word):
    """`a` is a mount of cfg at /a, `a+` is the same with one more field, and `X` is a mount of the volume X."""
    name = word[0] if word[0].isupper() else "cfg"
    mount = {"name": name, "mountPath": f"/{word[0]}", "readOnly": True, "mountPropagation": "None"}
    return {**mount, "subPath": "edited"} if word.endswith("+") else mount


def kept(old, new):
    return [pair for pair in align(old, new) if None not in pair]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("a b c", "b c", [(1, 0), (2, 1)]),
        ("a b c", "a c", [(0, 0), (2, 1)]),
        ("a b c", "a b", [(0, 0), (1, 1)]),
        ("a b", "n a b", [(0, 1), (1, 2)]),
        ("a b", "a n b", [(0, 0), (1, 2)]),
        ("a b", "a b n", [(0, 0), (1, 1)]),
        ("a", "n a+", [(0, 1)]),
        ("a b c", "a+ b+ c+", [(0, 0), (1, 1), (2, 2)]),
        ("a b c", "a n c", [(0, 0), (1, 1), (2, 2)]),
        ("a b", "m n", [(0, 0), (1, 1)]),
        ("a b c", "b+", [(1, 0)]),
        ("a b", "b n", [(1, 0)]),
        ("a b", "b+ n+", [(1, 0)]),
        ("a X a", "X a", [(1, 0), (2, 1)]),
        ("a X b", "X n", [(1, 0), (2, 1)]),
        ("a X Y b", "b X+ Y+", [(0, 0), (1, 1), (2, 2)]),
        ("a a", "a", [(0, 0)]),
        ("a", "a a", [(0, 0)]),
    ],
)
def test_entries_with_one_name_keep_their_own_partner(old, new, expected):
    assert kept([entry(word) for word in old.split()], [entry(word) for word in new.split()]) == expected


def test_nested_values_tell_entries_apart():
    old = [{"name": "A", "valueFrom": {"secretKeyRef": {"name": "s", "key": key}}} for key in "xy"]
    new = [{"name": "A", "valueFrom": {"secretKeyRef": {"name": "renamed", "key": "y"}}}]
    assert align(old, new) == [(0, None), (1, 0)]


@pytest.mark.parametrize("size", [3, 8, 30, 2000])
@pytest.mark.parametrize("seed", range(3))
def test_every_survivor_of_random_edits_is_recognised(size, seed):
    rng = random.Random(seed)
    old = [{"name": rng.choice(["cfg", "tls"]), "mountPath": f"/{index}", "readOnly": True} for index in range(size)]
    new, survivors = [], set()
    for index, mount in enumerate(old):
        if rng.random() < 0.2:
            new.append({"name": "cfg", "mountPath": f"/new/{index}", "readOnly": True})
        if rng.random() < 0.8:
            survivors.add((index, len(new)))
            new.append({**mount, "readOnly": rng.random() < 0.5})
    assert survivors <= set(align(old, new))


def test_the_pairs_that_are_scored_grow_linearly(monkeypatch):
    scored = []
    score = duplicate_names._score
    monkeypatch.setattr(duplicate_names, "_score", lambda *arguments: scored.append(1) or score(*arguments))
    old = [{"name": "cfg", "mountPath": f"/{index}", "readOnly": True} for index in range(1000)]
    assert kept(old, old[::2]) == [(2 * index, index) for index in range(500)]
    assert len(scored) < 5 * len(old)


ENTRIES = st.lists(st.sampled_from([*map(entry, ["a", "a+", "b", "c", "X", "X+"]), "a", {}, None, [1]]), max_size=12)


@given(ENTRIES, ENTRIES)
def test_every_index_comes_once_and_in_order(old, new):
    pairs = align(old, new)
    assert [left for left, _ in pairs if left is not None] == list(range(len(old)))
    assert [right for _, right in pairs if right is not None] == list(range(len(new)))
