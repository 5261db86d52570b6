import pytest
from hypothesis import given
from hypothesis import strategies as st

from postrender.yamltext.limits import TextError
from postrender.yamltext.split import decode, split

LINES = [
    "---\n",
    "--- # c\r\n",
    "a: é🙂\n",
    "  ---\n",
    "# ---\n",
    "\n",
    '{"a": [1,\n2]}\n',
    '{"b":"}"}',
    "{c: d}\n",
    "---",
]


def outcome(chunks):
    try:
        pieces = list(split(chunks))
    except TextError as error:
        return error.message, error.line
    return b"".join(prefix + body for prefix, body, _ in pieces), [
        body.strip() for _, body, _ in pieces if body.strip()
    ]


@given(
    st.lists(st.sampled_from(LINES), max_size=8), st.integers(1, 9), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
)
def test_the_size_of_the_chunks_does_not_matter_and_no_byte_is_lost(lines, size, encoding):
    content = "".join(lines).encode(encoding)
    whole = outcome([content])
    assert outcome(content[at : at + size] for at in range(0, len(content), size)) == whole
    if isinstance(whole[0], bytes):
        assert whole[0] == ("".join(lines).encode() if encoding == "utf-16" else content)


def test_each_piece_knows_its_line():
    assert [line for _, _, line in split([b"a: 1\n---\n---\nb: 1\r\n\n---\nc: 1"])] == [1, 3, 4, 7]


def test_another_encoding_is_refused_at_its_line():
    with pytest.raises(TextError, match="not UTF-8") as caught:
        decode("a: 1\nb: Größe\n".encode("cp1252"))
    assert caught.value.line == 2
