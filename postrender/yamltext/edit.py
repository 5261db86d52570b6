"""Edits a text, and trusts the result only after reading it back."""

from typing import Any

from postrender.data.values import Path, depth, first_difference, same
from postrender.yamltext.limits import MAX_DEPTH, TextError, too_deep
from postrender.yamltext.splice import Splicer
from postrender.yamltext.tree import Tree


def edit(tree: Tree, new: Any) -> str:
    """The text of `tree`, changed as little as possible to read as `new`. Raises TextError."""
    if same(tree.value, new):
        return tree.text
    rewrite: set[Path] = set()
    while True:
        splicer = Splicer(tree, rewrite)
        spliced = splicer.document(new)
        if tree.text and not tree.text.endswith("\n"):
            spliced = spliced.removesuffix("\n").removesuffix("\r")
        try:
            read_back = splicer.excerpt.read(spliced)
        except TextError:
            if depth(new) > MAX_DEPTH:
                raise too_deep(1) from None
            read_back = tree.value  # no clue where it broke, so suspect the first edit
        wrong = first_difference(read_back, new)
        if wrong is None:
            return splicer.excerpt.complete(spliced)
        rewrite.add(_next_to_rewrite(wrong, rewrite))


def _next_to_rewrite(wrong: Path, tried: set[Path]) -> Path:
    """The node to write from scratch after a splice read back wrongly: that one, or the parent of one already tried."""
    if () in tried:
        raise TextError("the edited data cannot be written as YAML", "check the values that the steps set")
    for length in range(1, len(wrong) + 1):
        if wrong[:length] in tried:
            return wrong[: length - 1]
    return wrong
