from hypothesis import given
from hypothesis import strategies as st

from postrender.diff.pairing import pair_lines

LINES = st.lists(st.sampled_from("abcdefghij"), max_size=12)


@given(LINES, LINES)
def test_every_line_comes_once_and_in_order(old, new):
    pairs = list(pair_lines(old, new))
    assert [left for left, _ in pairs if left is not None] == list(range(len(old)))
    assert [right for _, right in pairs if right is not None] == list(range(len(new)))


def test_a_moved_line_does_not_disturb_the_others():
    assert list(pair_lines("abcd", "dabc")) == [(None, 0), (0, 1), (1, 2), (2, 3), (3, None)]
