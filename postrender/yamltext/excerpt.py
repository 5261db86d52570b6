"""Reads an edited text back without parsing again the large blocks that were copied whole.

In the spliced text, such a block is a numbered placeholder. For the read-back it becomes a plain scalar, which must
turn up exactly where the block belongs. A plain scalar swallows whatever is indented wrongly after it, so it shows
every mistake that the block would.
"""

import re
from typing import Any

from postrender.yamltext.parse import parse
from postrender.yamltext.tree import BLOCK_SCALARS, Node, Tree

_PLACEHOLDER = re.compile("\0([0-9]+)\0")  # no text that parses contains a NUL
_SCALAR_PREFIX = "postrender-copied-block-"
_MAX_NODES_TO_REPARSE = 4


class Excerpt:
    """Hands out the placeholders of one edit, and resolves them."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._blocks: list[Node] = []
        # An alias may reach into a block from outside, and a merge key takes no scalar.
        self._enabled = not tree.aliases and "<<:" not in tree.text and _SCALAR_PREFIX not in tree.text

    def copy_of(self, node: Node) -> str:
        """The text of an unchanged node, or a placeholder for it."""
        is_large = self._enabled and node.is_block and node.after - node.index > _MAX_NODES_TO_REPARSE
        # A block scalar at the end could swallow comments and blank lines, which a plain one would not.
        if not is_large or self._tree.node(node.after - 1).style in BLOCK_SCALARS:
            return self._tree.text[node.start : node.end]
        self._blocks.append(node)
        return f"\0{len(self._blocks) - 1}\0"

    def complete(self, spliced: str) -> str:
        """The text with each block in place of its placeholder."""
        return _PLACEHOLDER.sub(self._block_text, spliced)

    def read(self, spliced: str) -> Any:
        """The data of the completed text. Raises TextError."""
        if not self._blocks or _SCALAR_PREFIX in spliced:
            return parse(self.complete(spliced)).value
        # The space, because a list may start in its key's column and a scalar may not.
        excerpt = parse(_PLACEHOLDER.sub(lambda number: f" {_SCALAR_PREFIX}{number[1]}", spliced)).value
        blocks = {f"{_SCALAR_PREFIX}{number}": block.value for number, block in enumerate(self._blocks)}
        return _restore_blocks(excerpt, blocks)

    def _block_text(self, placeholder: re.Match[str]) -> str:
        block = self._blocks[int(placeholder[1])]
        return self._tree.text[block.start : block.end]


def _restore_blocks(value: Any, blocks: dict[str, Any]) -> Any:
    """`value`, with each scalar that is a key of `blocks` replaced by that block's data."""
    if isinstance(value, dict):
        return {key: _restore_blocks(inner, blocks) for key, inner in value.items()}
    if isinstance(value, list):
        return [_restore_blocks(inner, blocks) for inner in value]
    return blocks.get(value, value)
