"""Finds out how a text is written, so that new text can follow it."""

from typing import Any

from postrender.yamltext import positions
from postrender.yamltext.emit import Style
from postrender.yamltext.tree import BLOCK_LIST, BLOCK_MAP, Node, Tree

_MAX_NODES_TO_SCAN = 1000  # for the style of a list's items


class StyleDetector:
    """Answers questions about the style of one document. `text` is the tree's, with a final line break."""

    def __init__(self, tree: Tree, text: str) -> None:
        self._tree = tree
        self._text = text
        self._has_crlf = "\r" in text
        self._indents: dict[tuple[int, str], int | None] = {}
        self._item_styles: dict[int, str] = {}
        self._key_quote, self._quote = _document_quotes(tree)

    def newline(self, index: int) -> str:
        """The line break that ends the line at `index`. Helm mixes its own LF into a template's CRLF."""
        if not self._has_crlf:
            return "\n"
        return "\r\n" if self._text.endswith("\r\n", 0, positions.line_end(self._text, index)) else "\n"

    def style(self, near: Node, index: int, new: Any, literals: bool) -> Style:
        """For writing `new` inside `near`, on the line at `index` or after it. It looks up only what `new` needs."""
        style = Style(self.newline(index), literals=literals, quote=self._quote, key_quote=self._key_quote)
        if isinstance(new, (dict, list)) or (isinstance(new, str) and "\n" in new):
            style.indent = self._indent(near, BLOCK_MAP) or style.indent
        if _has_list(new) or (near.style == BLOCK_LIST and isinstance(new, dict)):
            style.list_indent = self._indent(near, BLOCK_LIST) or 0
            style.dash_width = self._dash_width(near) or style.dash_width
        return style

    def item_style(self, parent: Node) -> str:
        """The node style that a list's last item shares with the first or with the one before it, or else ""."""
        if parent.index not in self._item_styles:
            self._item_styles[parent.index] = self._find_item_style(parent)
        return self._item_styles[parent.index]

    def _find_item_style(self, parent: Node) -> str:
        first = previous = last = self._tree.node(parent.index + 1)
        while last.after < parent.after and last.after - first.index < _MAX_NODES_TO_SCAN:
            previous, last = last, self._tree.node(last.after)
        return last.style if last.style in (first.style, previous.style) else ""

    @property
    def is_compact(self) -> bool:
        """Whether this is JSON without spaces."""
        colon = self._text.find('":', self._tree.root.start) if self._tree.is_json else -1
        return colon >= 0 and not self._text[colon + 2].isspace()

    def _indent(self, near: Node, style: str) -> int | None:
        """The indentation of block maps or lists inside `near`, or else anywhere in the document."""
        for node in (near, self._tree.root):
            key = (node.index, style)
            if key not in self._indents:
                self._indents[key] = positions.indentation(self._tree, node, style)
            if self._indents[key] is not None:
                return self._indents[key]
        return None

    def _dash_width(self, node: Node) -> int | None:
        """In a block list that starts with a map on its dash's line, the distance from the dash to that map."""
        if node.style != BLOCK_LIST:
            return None
        first_item = self._tree.node(node.index + 1)
        if first_item.style != BLOCK_MAP:
            return None
        dash = self._text[positions.first_entry(self._tree, node) : first_item.start]
        return None if dash[1:].strip(" ") else len(dash)


def _has_list(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, dict) and any(map(_has_list, value.values())))


def _document_quotes(tree: Tree) -> tuple[str, str]:
    """The quotes of keys and of values. A generator that quotes even the apiVersion and the kind quotes them all."""
    if tree.is_json or not isinstance(tree.value, dict) or not tree.value:
        return "", ""
    first_key, first_value = tree.node(1), tree.node(2)
    if first_key.value in ("apiVersion", "kind") and not (first_key.style or first_value.style):
        return "", ""  # as nearly always
    pairs = [(key, value) for key, value in tree.pairs(tree.root) if key.value in ("apiVersion", "kind")]
    if len(pairs) != 2:
        return "", ""
    (key, value), (other_key, other_value) = pairs
    if key.style != other_key.style or value.style != other_value.style:
        return "", ""
    return key.quote, value.quote
