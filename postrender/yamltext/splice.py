"""Turns the difference between a tree and new data into new text, copying all that did not change.

This file edits the document's root and its block maps and lists. flow_collections.py edits { } and [ ], and
literal_blocks.py the lines of a `|` scalar.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from postrender.data.values import Path
from postrender.yamltext import emit, positions
from postrender.yamltext.excerpt import Excerpt
from postrender.yamltext.plan import REMOVED, Planner, Slot
from postrender.yamltext.style import StyleDetector
from postrender.yamltext.tree import BLOCK_SCALARS, FLOW_LIST, FLOW_MAP, QUOTES, Node, Tree

if TYPE_CHECKING:
    from postrender.yamltext.flow_collections import FlowSplicer


class _Replacement:
    """New text for the old text from `start` to `end`."""

    def __init__(self, start: int, end: int, text: str) -> None:
        self.start = start
        self.end = end
        self.text = text


class Splicer:
    """One attempt at an edit. The nodes at the paths in `rewrite` are written from scratch, without block scalars."""

    def __init__(self, tree: Tree, rewrite: Collection[Path] = ()) -> None:
        self.tree = tree
        # During the edit the last line has a line break too, like the one before it.
        self.last_newline = "\r\n" if tree.text.endswith("\r\n", 0, tree.text.rfind("\n") + 1) else "\n"
        self.text = tree.text
        if self.text and not self.text.endswith("\n"):
            self.text += self.last_newline
        self.planner = Planner(tree, rewrite)
        self.excerpt = Excerpt(tree)
        self.detector = StyleDetector(tree, self.text)

    def document(self, new: Any) -> str:
        """The new text with placeholders for copied blocks, which `self.excerpt` reads and completes."""
        text, root = self.text, self.tree.root
        if root.is_block and self.planner.can_enter(root, new, ()):
            block = self._block(root, new, ())
            return text[: block.start] + block.text + text[block.end :]
        if self.tree.is_json or (root.is_flow and root.value):
            return text[: root.start] + self._flow_splicer().node(root, new, (), root) + text[root.end :]

        style = emit.Style(self.last_newline, literals=not self.planner.rewrite)
        edited = style.block(new) if emit.has_entries(new) else style.flow(new) + self.last_newline
        if root.is_empty:
            return text + edited
        return text[: positions.line_start(text, root.start)] + edited + text[positions.line_end(text, root.end) :]

    def _block(self, node: Node, new: Any, path: Path) -> _Replacement:
        """Edits a block map or list, up to the end of its last line."""
        text = self.text
        self.planner.record_edit(node, new)
        first = positions.first_entry(self.tree, node)
        column = positions.column(text, first)
        indent = " " * column
        first_line = first - column

        parts: list[str] = []
        cursor = first_line  # the old text before it is dealt with
        last_kept = None  # the old entry with which `parts` end
        for slot in self.planner.slots(node, new):
            if slot.node is None:
                parts.append(self._new_entry(node, slot, max(cursor - 1, first), column, path))
                last_kept = None
                continue
            if cursor > first and slot.new is slot.node.value and self.planner.keeps_all_unchanged:
                # Most entries end here: their lines are copied.
                parts += text[cursor : slot.node.start], self.excerpt.copy_of(slot.node)
                cursor = positions.past_deeper_comments(text, positions.line_end(text, slot.node.end), column)
                parts.append(text[slot.node.end : cursor])
                last_kept = slot.node
                continue
            # The entry starts at its key, or at the dash or `?` before that.
            start = min((slot.key_node or slot.node).start, positions.next_token(text, max(cursor, first)))
            parts.append(text[cursor : positions.line_start(text, start)])  # comments and blank lines above it
            end = positions.line_end(text, slot.node.end)
            if slot.new is not REMOVED:
                end, entry = self._kept_entry(node, slot, slot.node, start, (*path, slot.key))
                parts.append(indent + entry)
                last_kept = slot.node
            elif last_kept and (open_scalar := self.tree.node(last_kept.after - 1)).style in BLOCK_SCALARS:
                from postrender.yamltext.literal_blocks import keep_out_of_scalar

                end, lines = keep_out_of_scalar(text, open_scalar, end, column)
                parts.append(lines)
            cursor = positions.past_deeper_comments(text, end, column)
            parts.append(text[end:cursor])
        edited = "".join(parts)

        if not text[first_line:first].strip():
            return _Replacement(first_line, cursor, edited)
        # The old first entry shared its line with a dash. The new one can too, but a comment or a blank line cannot.
        if edited.startswith(indent) and edited[column] not in " #\r\n":
            return _Replacement(first, cursor, edited[column:])
        after_dash = len(text[:first].rstrip(" "))
        return _Replacement(after_dash, cursor, self.detector.newline(first) + edited)

    def _kept_entry(self, parent: Node, slot: Slot, node: Node, start: int, path: Path) -> tuple[int, str]:
        """For an entry that stays, with its key or dash at `start`: where its lines end, and their new text."""
        text, new = self.text, slot.new
        end = positions.line_end(text, node.end)
        before_value, after_value = text[start : node.start], text[node.end : end]
        if self.planner.is_unchanged(node, new, path):
            return end, before_value + self.excerpt.copy_of(node) + after_value
        if self.planner.can_enter(node, new, path):
            if node.is_flow:
                return end, before_value + self._flow_splicer().collection(node, new, path) + after_value
            block = self._block(node, new, path)
            return block.end, text[start : block.start] + block.text
        if node.style == "|" and path not in self.planner.rewrite:
            from postrender.yamltext.literal_blocks import edit_literal

            literal = edit_literal(text, node, new, self.detector.newline(positions.line_end(text, node.start)))
            if literal is not None:
                self.planner.record_edit(node, new)
                return end, before_value + literal
        return end, self._entry_with_new_value(parent, slot, node, start, path)

    def _entry_with_new_value(self, parent: Node, slot: Slot, node: Node, start: int, path: Path) -> str:
        """The lines of an entry whose value is written from scratch. Its key and its comments stay."""
        text, new = self.text, slot.new
        self.planner.record_removal(node)
        style = self._style(parent, start, new, path)
        column = positions.column(text, start)
        same_line, next_lines = style.entry_value(new, column, after_dash=slot.key_node is None, quote=node.quote)

        was_inline = not node.is_block and node.style not in BLOCK_SCALARS
        if was_inline and not node.is_empty and not next_lines and not emit.has_entries(new):
            after_value = text[node.end : positions.line_end(text, node.end)]
            return text[start : node.start] + same_line.removeprefix(" ") + after_value

        # The indicator is the key's colon, or the dash.
        indicator = positions.next_token(text, slot.key_node.end) if slot.key_node else start
        after_indicator = indicator + 1
        comment = positions.comment_after(text, node.end if was_inline else after_indicator)
        comment_lines = ""
        # Below the header of a block scalar, comments would become part of its value.
        if path not in self.planner.leads_to_rewrite and not same_line.endswith(("|", "|-")):
            comment_lines = self._comments_above_value(node, after_indicator)
        return text[start:after_indicator] + same_line + comment + style.newline + comment_lines + next_lines

    def _comments_above_value(self, node: Node, after_indicator: int) -> str:
        """The lines between a key or a dash and its value, if there is a comment among them."""
        text = self.text
        value_start = positions.first_entry(self.tree, node) if node.is_block else node.start
        lines = text[positions.line_end(text, after_indicator) : positions.line_start(text, value_start)]
        return lines if "#" in lines else ""

    def _new_entry(self, parent: Node, slot: Slot, after: int, column: int, path: Path) -> str:
        """The lines of an added entry, which follow the line at `after`."""
        new = slot.new
        style = self._style(parent, after, new, (*path, slot.key))
        if isinstance(slot.key, str):
            return style.block({slot.key: new}, column)

        item_style = self.detector.item_style(parent)
        if item_style in QUOTES and isinstance(new, str) and "\n" not in new:
            item = style.flow(new, quote=item_style)
        elif item_style in (FLOW_MAP, FLOW_LIST) and not isinstance(new, str):
            item = style.flow(new)
        else:
            return style.block([new], column)
        return f"{' ' * column}- {item}{style.newline}"

    def _style(self, parent: Node, position: int, new: Any, path: Path) -> emit.Style:
        """The style in which to write `new` inside `parent`."""
        return self.detector.style(parent, position, new, literals=path not in self.planner.leads_to_rewrite)

    def _flow_splicer(self) -> "FlowSplicer":
        from postrender.yamltext.flow_collections import FlowSplicer  # late, since most edits touch only blocks

        return FlowSplicer(self.tree, self.text, self.planner, self.detector)
