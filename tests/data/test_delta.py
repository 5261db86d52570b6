import jsonpatch
import pytest
from hypothesis import given
from hypothesis import strategies as st

from postrender.data.delta import operations
from postrender.data.values import copy, same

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
