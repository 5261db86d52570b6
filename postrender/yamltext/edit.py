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
        draft = splicer.document(new)
        if tree.text and not tree.text.endswith("\n"):
            draft = draft.removesuffix("\n").removesuffix("\r")
        try:
            result = splicer.excerpt.read(draft)
        except TextError:
            if depth(new) > MAX_DEPTH:
                raise too_deep(1) from None
            result = tree.value  # no clue where it broke, so suspect the first edit
        if same(result, new):
            return splicer.excerpt.complete(draft)
        # The splice was unsafe: write that node afresh, and if that was tried, the one around it.
        suspect = first_difference(result, new) or ()
        tried = next((suspect[:length] for length in range(len(suspect) + 1) if suspect[:length] in rewrite), None)
        if tried == ():
            raise TextError("the edited data cannot be written as YAML", "check the values that the steps set")
        rewrite.add(suspect if tried is None else tried[:-1])
