"""Errors carry what their callers need as data."""

import pytest

from postrender.yamltext.embedded import Embedded, EmbeddedTextError, read_all
from postrender.yamltext.limits import TextError
from postrender.yamltext.parse import parse


@pytest.mark.parametrize(
    ("text", "expected"),
    [("a: {b: ${{ c }}}", True), ("a: [${{ c }}]", True), ("a: {{ c }}", True), ("a: b: c", False), ("a: *b", False)],
)
def test_an_error_says_whether_it_is_in_a_flow_collection(text, expected):
    with pytest.raises(TextError) as caught:
        parse(text)
    assert caught.value.in_flow_collection is expected


@pytest.mark.parametrize(
    ("read", "text", "line"),
    [(Embedded, "---\na: 1\nb: c: d\n", 3), (read_all, "a: 1\n---\nb: c: d\n", 3), (Embedded, "a: 1\n---\nb: 2", None)],
)
def test_an_embedded_error_names_its_text_and_line(read, text, line):
    with pytest.raises(EmbeddedTextError) as caught:
        read(text, "data.config")
    assert (caught.value.what, caught.value.line) == ("data.config", line)
