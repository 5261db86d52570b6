"""Finds values and comments in the text of a parsed document."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from postrender.data.values import Path
from postrender.yamltext.scalars import key_text
from postrender.yamltext.tree import Node, Tree

_COMMENT = re.compile(r"#[^\r\n]*")
_PROPERTY = re.compile(r"[&*][\w-]+|!\S*")
_SPACE_AND_COMMENTS = re.compile(r"(?:\s+(?:#.*)?)+")
_TRAILING_COMMENT = re.compile(r"[ \t]+#[^\r\n]*")


class SourceMap:
    """Walks a parse tree through its aliases and merge keys."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        # Without this cache, finding each item of a List would take quadratic time.
        self._children_cache: dict[tuple[int, int], list[Node]] = {}

    def node(self, path: Path) -> Node:
        """Returns the node at `path`. Of duplicate keys, the last one counts."""
        node = self.tree.root
        for key in path:
            node = self._child(node, key)
        return node

    def all_nodes(self) -> Iterator[Node]:
        """Every node, keys too, in the order of the text."""
        return map(self.tree.node, range(len(self.tree.spans)))

    def pairs(self, node: Node) -> Iterator[tuple[Node, Node]]:
        """Yields the keys and values written in a map or merged into it, even those that a later one overrides."""
        if not isinstance(node.value, dict):
            return
        children = self._children(node)
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not key.is_merge_key:
                yield key, value
            elif isinstance(value.value, list):
                for merged in reversed(self._children(value)):
                    yield from self.pairs(merged)
            else:
                yield from self.pairs(value)

    def fields(self, node: Node) -> Iterator[tuple[str, Node]]:
        """Like `pairs`, with each key as text."""
        for key, value in self.pairs(node):
            yield key_text(key.value), value

    def values_of_key(self, node: Node, key: str) -> list[Node]:
        """Returns every value that a map has for `key`, overridden ones too."""
        return [value for name, value in self.fields(node) if name == key]

    def values(self, node: Node) -> list[Node]:
        """Returns a list's items or a map's values. A scalar has none."""
        if isinstance(node.value, list):
            return self._children(node)
        return [value for _, value in self.fields(node)]

    def scalars(self, node: Node, with_keys: bool = False) -> Iterator[Node]:
        """Yields the scalars that make up a value. For an alias they are those at its anchor."""
        if not isinstance(node.value, (dict, list)):
            yield self.tree.target(node)
            return
        if with_keys:
            yield from (self.tree.target(key) for key, _ in self.pairs(node))
        for inner in self.values(node):
            yield from self.scalars(inner, with_keys)

    def surroundings(self, node: Node) -> tuple[int, int]:
        """Returns the start and end of a value with the comments around it: from its key to the next node."""
        previous = self.tree.node(node.index - 1)
        start = min(previous.end, node.start)
        if node.after < len(self.tree.spans):
            return start, self.tree.node(node.after).start
        return start, len(self.tree.text)

    def extent(self, path: Path) -> tuple[int, int]:
        """Returns the start and end of a resource: the whole text, or a List's item with its dash and last comment."""
        text = self.tree.text
        if not path:
            return 0, len(text)
        node = self.node(path)
        start = node.start
        while start > 0 and text[start - 1] in " -":
            start -= 1
        if comment := _TRAILING_COMMENT.match(text, node.end):
            return start, comment.end()
        return start, node.end

    def comments(self, start: int, end: int) -> list[re.Match[str]]:
        """Returns the comments in a part of the text."""
        return _between(self._all_comments, start, end)

    def properties(self, start: int, end: int) -> list[re.Match[str]]:
        """Returns the anchors, aliases and tags in a part of the text, each with its `&`, `*` or `!`."""
        return _between(self._all_properties, start, end)

    @cached_property
    def _all_properties(self) -> list[re.Match[str]]:
        text = self.tree.text
        by_start = {}  # a block map starts where its first key does
        for node in self.all_nodes():
            position = node.start
            while found := _PROPERTY.match(text, position, node.end):
                by_start[position] = found
                space = _SPACE_AND_COMMENTS.match(text, found.end())
                position = space.end() if space else found.end()
        return [by_start[start] for start in sorted(by_start)]

    @cached_property
    def _all_comments(self) -> list[re.Match[str]]:
        """A `#` starts a comment wherever it is not inside a scalar."""
        text = self.tree.text
        if "#" not in text:
            return []
        comments: list[re.Match[str]] = []
        position = 0
        for node in self.all_nodes():
            if not isinstance(node.value, (dict, list)):
                comments += _COMMENT.finditer(text, position, node.start)
                position = node.end
        comments += _COMMENT.finditer(text, position)
        return comments

    def _child(self, node: Node, key: str | int) -> Node:
        if isinstance(key, int):
            return self._children(node)[key]
        return self.values_of_key(node, key)[-1]

    def _children(self, node: Node) -> list[Node]:
        node = self.tree.target(node)
        key = (node.index, node.start)
        if key not in self._children_cache:
            self._children_cache[key] = self.tree.children(node)
        return self._children_cache[key]


def _between(matches: list[re.Match[str]], start: int, end: int) -> list[re.Match[str]]:
    first, last = (bisect_left(matches, position, key=re.Match.start) for position in (start, end))
    return matches[first:last]
