"""Finds lines, punctuation and indentation in a parsed text. The text ends with a line break."""

import re

from postrender.yamltext.tree import BLOCK_LIST, Node, Tree

_BETWEEN_TOKENS = re.compile(r"(?:\s+|#[^\n]*|[&!][^\s,\[\]{}]*)*")
_COMMENT = r"(?:[ \t]+[&!|>]\S*)*([ \t]+#[^\r\n]*)?"


def line_start(text: str, index: int) -> int:
    """The start of the line that contains `index`."""
    return text.rfind("\n", 0, index) + 1


def line_end(text: str, index: int) -> int:
    """The start of the next line."""
    return text.find("\n", index) + 1 or len(text)


def column(text: str, index: int) -> int:
    """How many characters come before `index` on its line."""
    return index - line_start(text, index)


def margin(text: str, index: int) -> str:
    """The white space with which the line of `index` begins."""
    line = text[line_start(text, index) : index]
    return line[: len(line) - len(line.lstrip(" \t"))]


def next_token(text: str, index: int) -> int:
    """The first position from `index` that is not in white space, a comment, an anchor or a tag."""
    skipped = _BETWEEN_TOKENS.match(text, index)
    return skipped.end() if skipped else index


def comment_after(text: str, index: int) -> str:
    """The comment that ends the line, where only anchors, tags or a `|` or `>` come before it."""
    found = re.compile(_COMMENT).match(text, index)
    if found is None:
        return ""
    return found[1] or ""


def past_deeper_comments(text: str, index: int, indent: int) -> int:
    """From the start of a line, skips the comments that are indented as part of what precedes them."""
    while text.startswith(" " * (indent + 1), index):
        end = line_end(text, index)
        if not text[index:end].lstrip(" ").startswith("#"):
            break
        index = end
    return index


def first_entry(tree: Tree, node: Node) -> int:
    """The position of a block's first key, `?` or dash."""
    return min(tree.node(node.index + 1).start, next_token(tree.text, node.start))


def indentation(tree: Tree, inside: Node, style: str) -> int | None:
    """How far the first block map or list within a node is indented from its key, or None if there is none."""
    text = tree.text
    for index in range(inside.index + 2, inside.after):
        block_style, _, _, _, _ = tree.spans[index]  # no Node yet, since this may scan the whole document
        if block_style != style:
            continue
        key = tree.node(index - 1)
        if not key.is_block and not key.is_flow and text.startswith(":", key.end):
            found = column(text, first_entry(tree, tree.node(index))) - column(text, key.start)
            smallest = 0 if style == BLOCK_LIST else 1
            return max(found, smallest)
    return None
