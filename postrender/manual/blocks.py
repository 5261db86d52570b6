"""The parts of a manual page, before they are formatted for a terminal or as Markdown."""

from typing import NamedTuple


class Row(NamedTuple):
    name: str
    text: str
    type: str = ""  # of an option, with its default


class Table(NamedTuple):
    title: str
    rows: list[Row]


class Code(NamedTuple):
    title: str
    language: str
    lines: list[str]


Block = str | Table | Code  # a string is a paragraph
