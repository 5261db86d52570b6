"""A document as it was before the steps or after them, seen through its masks."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from postrender.data.values import Path
from postrender.engine.document import read_tree
from postrender.yamltext.parse import parse
from postrender.yamltext.scalars import key_text
from postrender.yamltext.tree import Node

_COMMENT = re.compile("#.*")
_FOLD = "\0"  # stands for a line end under a mask; neither YAML nor JSON can hold it


class Mask(NamedTuple):
    start: int
    end: int
    text: str


class Line(NamedTuple):
    number: int
    text: str


class MaskedDocument:
    """Set `masks`, in the order of the text, before asking for `data` or `lines`."""

    def __init__(self, body: bytes, first_line: int) -> None:
        self.tree = read_tree(body)
        self.first_line = first_line
        self.masks: list[Mask] = []
        self._children: dict[tuple[int, int], list[Node]] = {}  # or finding each item of a List would be quadratic

    @cached_property
    def data(self) -> Any:
        """Read from the masked text, so that a patch hides exactly what a diff hides."""
        return parse(self._masked(0, len(self.tree.text), fold="")).value if self.masks else self.tree.value

    def lines(self, path: Path) -> list[Line]:
        """The masked lines of the resource at `path`."""
        start, end = self.extent(path)
        number = self.first_line + bisect_left(self._line_ends, start)
        lines = []
        for text in self._masked(start, end, _FOLD).removesuffix("\n").split("\n"):
            lines.append(Line(number, text.replace(_FOLD, "").removesuffix("\r")))
            number += 1 + text.count(_FOLD)
        return lines

    def extent(self, path: Path) -> tuple[int, int]:
        """The whole text, or an item of a List with its dash and its last comment."""
        text = self.tree.text
        if not path:
            return 0, len(text)
        node = self.node(path)
        start = node.start
        while start and text[start - 1] in " -":
            start -= 1
        comment = re.compile(r"[ \t]+#[^\r\n]*").match(text, node.end)
        return start, comment.end() if comment else node.end

    def node(self, path: Path) -> Node:
        node = self.tree.root
        for key in path:
            if isinstance(key, int):
                node = self.children(node)[key]
            else:
                node = [value for name, value in self.fields(node) if name == key][-1]
        return node

    def children(self, node: Node) -> list[Node]:
        node = self.tree.target(node)
        if (node.index, node.start) not in self._children:
            self._children[node.index, node.start] = self.tree.children(node)
        return self._children[node.index, node.start]

    def fields(self, node: Node) -> Iterator[tuple[str, Node]]:
        """All that is written in a map or merged into it, also where a later entry of the same key overrides it."""
        children = self.children(node) if isinstance(node.value, dict) else []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not key.is_merge_key:
                yield key_text(key.value), value
                continue
            for part in reversed(self.children(value)) if isinstance(value.value, list) else [value]:
                yield from self.fields(part)

    def scalars(self, node: Node) -> Iterator[Node]:
        """The scalars that make up a value, keys apart. For an alias they are those at its anchor."""
        if not isinstance(node.value, (dict, list)):
            yield self.tree.target(node)
        for inner in self.values(node):
            yield from self.scalars(inner)

    def values(self, node: Node) -> list[Node]:
        return self.children(node) if isinstance(node.value, list) else [value for _, value in self.fields(node)]

    def comments(self, path: Path) -> list[re.Match[str]]:
        """Those in the resource at `path`."""
        start, end = (bisect_left(self._comments, at, key=lambda found: found.start()) for at in self.extent(path))
        return self._comments[start:end]

    @cached_property
    def _comments(self) -> list[re.Match[str]]:
        text = self.tree.text
        if "#" not in text:
            return []
        scalars = [span[1:3] for span in self.tree.spans if not isinstance(span[3], (dict, list))]
        edges = [0, *(edge for scalar in scalars for edge in scalar), len(text)]
        gaps = zip(edges[::2], edges[1::2], strict=True)
        return [found for gap in gaps for found in _COMMENT.finditer(text, *gap)]

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.tree.text)]

    def _masked(self, position: int, end: int, fold: str) -> str:
        text, parts = self.tree.text, []
        for mask in self.masks[bisect_left(self.masks, (position,)) : bisect_left(self.masks, (end,))]:
            if mask.start >= position:  # one value may be a part of another in a comment
                parts += [text[position : mask.start], mask.text, fold * text.count("\n", mask.start, mask.end)]
            position = max(position, mask.end)
        return "".join([*parts, text[position:end]])
