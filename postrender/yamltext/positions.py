"""Finds lines, punctuation and habits in a parsed text. The text ends with a line break."""

import re

from postrender.yamltext.tree import BLOCK_LIST, Node, Tree

_FILLER = re.compile(r"(?:\s+|#[^\n]*|[&!][^\s,\[\]{}]*)*")
_COMMENT = re.compile(r"(?:[ \t]+[&!|>]\S*)*([ \t]+#[^\r\n]*)?")


def line_start(text: str, index: int) -> int:
    return text.rfind("\n", 0, index) + 1


def line_end(text: str, index: int) -> int:
    """The start of the next line."""
    return text.find("\n", index) + 1 or len(text)


def column(text: str, index: int) -> int:
    return index - line_start(text, index)


def margin(text: str, index: int) -> str:
    """The white space with which the line of `index` begins."""
    line = text[line_start(text, index) : index]
    return line[: len(line) - len(line.lstrip(" \t"))]


def next_token(text: str, index: int) -> int:
    """Skips white space, comments, anchors and tags."""
    filler = _FILLER.match(text, index)
    return filler.end() if filler else index


def comment_after(text: str, index: int) -> str:
    """The comment that ends the line, where only anchors, tags or a block sign come before it."""
    found = _COMMENT.match(text, index)
    return (found and found[1]) or ""


def past_deeper_comments(text: str, index: int, indent: int) -> int:
    """From the start of a line, skips the comments that are indented as part of what precedes them."""
    while text.startswith(" " * (indent + 1), index):
        end = line_end(text, index)
        if not text[index:end].lstrip(" ").startswith("#"):
            break
        index = end
    return index


def first_entry(tree: Tree, node: Node) -> int:
    """Where a block's first key, `?` or dash stands."""
    return min(tree.spans[node.index + 1][1], next_token(tree.text, node.start))


def indentation(tree: Tree, inside: Node, style: str) -> int | None:
    """How far the first block map or list within a node is indented from its key, or None if there is none."""
    text, spans = tree.text, tree.spans
    for index in range(inside.index + 2, inside.after):
        key = spans[index - 1]
        if spans[index][0] == style and not key[4] and text.startswith(":", key[2]):
            found = column(text, first_entry(tree, Node(spans[index], index))) - column(text, key[1])
            return max(found, 0 if style == BLOCK_LIST else 1)
    return None
