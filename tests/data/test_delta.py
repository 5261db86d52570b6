import jsonpatch
import pytest
from hypothesis import given
from hypothesis import strategies as st

from postrender.data.delta import operations
from postrender.data.values import copy, revise, same

VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 1.5, "", "a", "a=1", "a=2"]),
    lambda inner: (
        st.lists(inner, max_size=5)
        | st.dictionaries(st.sampled_from(["name", "a/b", "~1", "0", ""]), inner, max_size=3)
    ),
    max_leaves=15,
)


def patch(before, after):
    return [operation.as_patch() for operation in operations(before, after)]


@given(st.lists(VALUES, max_size=6), st.lists(VALUES, max_size=6))
def test_the_patch_turns_before_into_after(old, new):
    before, after = {"list": old}, {"list": new}
    assert same(jsonpatch.apply_patch(copy(before), copy(patch(before, after))), after)


@pytest.mark.parametrize(
    ("before", "after", "wanted"),
    [
        ({"a": 1}, {"a": 1.0}, []),
        ({"a": 1}, {"a": True}, [{"op": "replace", "path": "/a", "value": True}]),
        ({}, {"a/b~": None}, [{"op": "add", "path": "/a~1b~0", "value": None}]),
        (["a"], ["a", "b"], [{"op": "add", "path": "/-", "value": "b"}]),
        (["b"], ["a", "b"], [{"op": "add", "path": "/0", "value": "a"}]),
        (
            [{"name": "a"}, {"name": "b", "value": "1"}],
            [{"name": "b", "value": "2"}],
            [{"op": "remove", "path": "/0"}, {"op": "replace", "path": "/0/value", "value": "2"}],
        ),
    ],
)
def test_the_patch_is_small(before, after, wanted):
    assert patch(before, after) == wanted


def test_a_revised_copy_shares_what_is_unchanged_and_tells_true_from_one():
    before = {"kept": {"a": [1]}, "flags": [1, {"b": 0}], "gone": 1}
    after = {"kept": {"a": [1]}, "flags": [True, {"b": 0}], "new": {"c": 1}}
    revised, paths = revise(before, after)
    assert sorted(paths) == [("flags", 0), ("gone",), ("new",)]
    assert revised["flags"][0] is True
    assert revised["kept"] is before["kept"] and revised["flags"][1] is before["flags"][1]
    assert revised["new"] == after["new"] and revised["new"] is not after["new"]
