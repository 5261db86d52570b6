"""Finds out how a text is written, so that new text can follow it."""

from postrender.yamltext import positions
from postrender.yamltext.emit import Style
from postrender.yamltext.tree import BLOCK_LIST, BLOCK_MAP, Node, Tree

QUOTES = ("'", '"')
_FARTHEST = 1000  # nodes to look through for a list's habit


class StyleDetector:
    def __init__(self, tree: Tree, text: str) -> None:
        self._tree = tree
        self._text = text
        self._has_crlf = "\r" in text
        self._indents: dict[tuple[int, str], int | None] = {}
        self._key_quote, self._quote = _quotes(tree)

    def newline(self, index: int) -> str:
        """The end of the line at `index`. Helm mixes its own LF into a template's CRLF."""
        if not self._has_crlf:
            return "\n"
        return "\r\n" if self._text.endswith("\r\n", 0, positions.line_end(self._text, index)) else "\n"

    def style(self, near: Node, index: int, nested: bool, literals: bool) -> Style:
        """For new text inside `near`, on the line at `index` or after it. Only `nested` text needs the indentation."""
        style = Style(self.newline(index), literals=literals, quote=self._quote, key_quote=self._key_quote)
        if nested:
            style.indent = self._indent(near, BLOCK_MAP) or style.indent
            style.list_indent = self._indent(near, BLOCK_LIST) or 0
        if nested and near.style == BLOCK_LIST and self._tree.spans[near.index + 1][0] == BLOCK_MAP:
            gap = self._text[positions.first_entry(self._tree, near) : self._tree.spans[near.index + 1][1]]
            style.dash_width = len(gap) if not gap[1:].strip(" ") else style.dash_width
        return style

    def item_style(self, parent: Node) -> str:
        """The node style that a list's last item shares with the first, or with the one before it."""
        spans = self._tree.spans
        first = previous = last = parent.index + 1
        while (following := spans[last][4] or last + 1) < parent.after and following - first < _FARTHEST:
            previous, last = last, following
        return spans[last][0] if spans[last][0] in (spans[first][0], spans[previous][0]) else ""

    @property
    def is_compact(self) -> bool:
        """Whether this is JSON without spaces."""
        colon = self._text.find('":', self._tree.root.start) if self._tree.is_json else -1
        return colon >= 0 and not self._text[colon + 2].isspace()

    def _indent(self, near: Node, style: str) -> int | None:
        for node in (near, self._tree.root):
            if (node.index, style) not in self._indents:
                self._indents[node.index, style] = positions.indentation(self._tree, node, style)
            if self._indents[node.index, style] is not None:
                return self._indents[node.index, style]
        return None


def _quotes(tree: Tree) -> tuple[str, str]:
    """The quotes of keys and of values. A generator that quotes even the apiVersion and the kind quotes them all."""
    pairs = tree.pairs(tree.root) if isinstance(tree.value, dict) and not tree.is_json else []
    styles = [(key.style, value.style) for key, value in pairs if key.value in ("apiVersion", "kind")]
    if len(styles) != 2 or styles[0] != styles[1]:
        return "", ""
    key, value = (style if style in QUOTES else "" for style in styles[0])
    return key, value
