"""One side of a diff: a document as it was before the steps or after them, with its masks applied."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import Any, NamedTuple

from postrender.data.values import Path
from postrender.diff.line_diff import Line
from postrender.diff.source_map import SourceMap
from postrender.engine.body_text import read_tree
from postrender.yamltext.parse import parse

_HIDDEN_LINE_END = "\0"  # marks a line end under a mask; neither YAML nor JSON can contain this character


class Mask(NamedTuple):
    """`text` is shown in place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str


class Side:
    """Set `masks`, in the order of the text, before asking for `data` or `lines`."""

    def __init__(self, body: bytes, first_line: int) -> None:
        self.tree = read_tree(body)
        self.source_map = SourceMap(self.tree)
        self.first_line = first_line
        self.masks: list[Mask] = []

    @cached_property
    def data(self) -> Any:
        """The data of the masked text, so that a patch hides exactly what a diff hides."""
        if not self.masks:
            return self.tree.value
        return parse(self._masked_text(0, len(self.tree.text), hidden_line_end="")).value

    def lines(self, path: Path) -> list[Line]:
        """Returns the masked lines of the resource at `path`, numbered as in the real text."""
        start, end = self.source_map.extent(path)
        masked = self._masked_text(start, end, _HIDDEN_LINE_END)
        number = self.first_line + bisect_left(self._line_ends, start)
        lines = []
        for text in masked.removesuffix("\n").split("\n"):
            lines.append(Line(number, text.replace(_HIDDEN_LINE_END, "").removesuffix("\r")))
            number += 1 + text.count(_HIDDEN_LINE_END)
        return lines

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.tree.text)]

    def _masked_text(self, start: int, end: int, hidden_line_end: str) -> str:
        """Returns a part of the text. A mask is followed by `hidden_line_end` for each line end that it covers."""
        text = self.tree.text
        first = bisect_left(self.masks, start, key=lambda mask: mask.start)
        last = bisect_left(self.masks, end, key=lambda mask: mask.start)
        parts = []
        position = start
        for mask in self.masks[first:last]:
            if mask.start >= position:  # masks overlap, as where one value is a part of another
                parts.append(text[position : mask.start])
                parts.append(mask.text)
                parts.append(hidden_line_end * text.count("\n", mask.start, mask.end))
            position = max(position, mask.end)
        parts.append(text[position:end])
        return "".join(parts)


class Location(NamedTuple):
    """A resource on one side of a diff."""

    side: Side
    path: Path  # empty, unless it is an item of a List
