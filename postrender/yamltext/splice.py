"""Turns the difference between a tree and new data into new text, copying all that did not change."""

from collections.abc import Collection
from typing import Any

from postrender.data.align import align
from postrender.data.values import Path
from postrender.yamltext import emit, positions
from postrender.yamltext.excerpt import Excerpt
from postrender.yamltext.plan import GONE, Planner, Slot
from postrender.yamltext.style import QUOTES, StyleDetector
from postrender.yamltext.tree import FLOW_LIST, FLOW_MAP, Node, Tree


class Splicer:
    """One attempt at an edit. The nodes at the paths in `rewrite` are written afresh, without block scalars."""

    def __init__(self, tree: Tree, rewrite: Collection[Path] = ()) -> None:
        self.tree = tree
        # The last line is ended for the time of the edit, like the one before it.
        self.ending = "\r\n" if tree.text[: tree.text.rfind("\n") + 1].endswith("\r\n") else "\n"
        self.text = tree.text if tree.text.endswith("\n") or not tree.text else tree.text + self.ending
        self.planner = Planner(tree)
        self.excerpt = Excerpt(tree)
        self.habits = StyleDetector(tree, self.text)
        self.rewrite = rewrite
        self.must_enter = {path[:length] for path in rewrite for length in range(len(path) + 1)}

    def document(self, new: Any) -> str:
        """The draft of the new text, which `self.excerpt` completes and reads."""
        text, root = self.text, self.tree.root
        if root.is_block and self._can_enter(root, new, ()):
            start, end, edited = self._block(root, new, ())
            return text[:start] + edited + text[end:]
        if self.tree.is_json or (root.is_flow and root.value):
            return text[: root.start] + self._inline(root, new, (), root) + text[root.end :]
        fresh = emit.Style(self.ending, literals=not self.rewrite)
        edited = fresh.block(new) if new and isinstance(new, (dict, list)) else fresh.flow(new) + self.ending
        if root.start == root.end:
            return text + edited
        return text[: positions.line_start(text, root.start)] + edited + text[positions.line_end(text, root.end) :]

    def _is_unchanged(self, node: Node, new: Any, path: Path) -> bool:
        return path not in self.must_enter and self.planner.holds(node, new)

    def _can_enter(self, node: Node, new: Any, path: Path) -> bool:
        """Whether `node` is a collection whose entries can be edited one by one."""
        if path in self.rewrite or not new or type(new) is not type(node.value):
            return False
        if node.is_flow:
            # The map in `[a: b]` has no brackets.
            return bool(node.value) and self.text[positions.next_token(self.text, node.start)] == node.style
        return node.is_block

    def _block(self, node: Node, new: Any, path: Path) -> tuple[int, int, str]:
        """The span of a block map or list, up to the end of its last line, and the text that replaces it."""
        text = self.text
        self.planner.edited(node, new)
        first = positions.first_entry(self.tree, node)
        column = positions.column(text, first)
        pad = " " * column
        parts: list[str] = []
        cursor = first - column
        for slot in self.planner.slots(node, new):
            if slot.node is None:
                parts.append(self._new_entry(node, slot, max(cursor - 1, first), column, path))
                continue
            start = min((slot.key_node or slot.node).start, positions.next_token(text, max(cursor, first)))
            parts.append(text[cursor : positions.line_start(text, start)])
            end = positions.line_end(text, slot.node.end)
            cursor = positions.past_deeper_comments(text, end, column)
            if slot.new is not GONE:
                end, edited = self._block_entry(node, slot, slot.node, start, (*path, slot.key))
                parts.append(pad + edited)
            parts.append(text[end:cursor])
        edited = "".join(parts)
        if not text[first - column : first].strip():
            return first - column, cursor, edited
        # The first entry shares its line with a dash.
        if edited.startswith(pad) and edited[column] not in " #\r\n":
            return first, cursor, edited[column:]
        return len(text[:first].rstrip(" ")), cursor, self.habits.newline(first) + edited

    def _block_entry(self, parent: Node, slot: Slot, node: Node, start: int, path: Path) -> tuple[int, str]:
        """For an entry that stays, with its key or dash at `start`: where its lines end, and their new text."""
        text, new = self.text, slot.new
        end = positions.line_end(text, node.end)
        if self._is_unchanged(node, new, path):
            return end, text[start : node.start] + self.excerpt.copy_of(node) + text[node.end : end]
        if self._can_enter(node, new, path):
            if node.is_flow:
                return end, text[start : node.start] + self._flow(node, new, path) + text[node.end : end]
            inner_start, inner_end, edited = self._block(node, new, path)
            return inner_end, text[start:inner_start] + edited
        if node.style == "|" and path not in self.rewrite and (edited := self._literal(node, new)):
            self.planner.edited(node, new)
            return end, text[start : node.start] + edited

        self.planner.removed(node)
        quote = node.style if node.style in QUOTES else ""
        style = self._style(parent, start, new, path)
        head, rest = style.entry_value(new, positions.column(text, start), slot.key_node is None, quote)
        inline = not node.is_block and node.style not in ("|", ">")
        if inline and not rest and node.start < node.end and not (new and isinstance(new, (dict, list))):
            return end, text[start : node.start] + head[1:] + text[node.end : end]
        indicator = (positions.next_token(text, slot.key_node.end) if slot.key_node else start) + 1
        comment = positions.comment_after(text, node.end if inline else indicator)
        # The comments between a key and its value are not part of the value.
        below = positions.line_end(text, indicator)
        value_start = positions.first_entry(self.tree, node) if node.is_block else node.start
        between = text[below : positions.line_start(text, value_start)] if path not in self.must_enter else ""
        if "#" not in between or head.endswith(("|", "|-")):
            between = ""
        return end, text[start:indicator] + head + comment + style.newline + between + rest

    def _new_entry(self, parent: Node, slot: Slot, after: int, column: int, path: Path) -> str:
        style = self._style(parent, after, slot.new, (*path, slot.key))
        if isinstance(slot.key, str):
            return style.block({slot.key: slot.new}, column)
        habit = self.habits.item_style(parent)
        one_line = isinstance(slot.new, str) and "\n" not in slot.new
        if (habit in QUOTES and one_line) or (habit in (FLOW_MAP, FLOW_LIST) and not isinstance(slot.new, str)):
            return f"{' ' * column}- {style.flow(slot.new, habit if one_line else '')}{style.newline}"
        return style.block([slot.new], column)

    def _literal(self, node: Node, new: Any) -> str:
        """A `|` block with only its changed lines replaced, or "" if the new text needs another header."""
        text, old = self.text, node.value
        if not (isinstance(new, str) and isinstance(old, str) and new.strip() and old.strip()):
            return ""
        before, after = old.rstrip("\n").split("\n"), new.rstrip("\n").split("\n")
        if _edges(old) != _edges(new) or not emit.fits_literal(new.lstrip()):
            return ""
        body = positions.line_end(text, node.start)
        lines = [line + "\n" for line in text[body : positions.line_end(text, node.end) - 1].split("\n")]
        if len(lines) < len(before):
            return ""
        pad = " " * (len(lines[len(before) - 1].rstrip("\r\n")) - len(before[-1]))
        parts, newline = [text[node.start : body]], self.habits.newline(body)
        for left, right in align(before, after):
            if right is None:
                continue
            unchanged = left is not None and before[left] == after[right]
            parts.append(lines[left or 0] if unchanged else (after[right] and pad + after[right]) + newline)
        return "".join(parts + lines[len(before) :])

    def _flow(self, node: Node, new: Any, path: Path) -> str:
        from postrender.yamltext.flow_gaps import Gaps

        text = self.text
        self.planner.edited(node, new)
        cursor = opening = positions.next_token(text, node.start) + 1
        gaps: list[str] = []
        entries: list[tuple[bool, str | None]] = []
        for slot in self.planner.slots(node, new):
            if slot.node is None:
                entries.append((False, self._new_flow_entry(node, slot)))
                continue
            start = (slot.key_node or slot.node).start
            gaps.append(text[cursor:start])
            cursor = slot.node.end
            if slot.new is GONE:
                entries.append((True, None))
                continue
            lead, edited = text[start : slot.node.start], self._inline(slot.node, slot.new, (*path, slot.key), node)
            if slot.key_node and slot.node.start == slot.node.end:
                # A key without a value may lack its colon, and its span may run on to the next token.
                cursor = slot.node.end if ":" in text[slot.key_node.end : cursor] else slot.key_node.end
                lead = text[start : slot.key_node.end] + ": " if edited else text[start:cursor]
            entries.append((True, lead + edited))
        gaps.append(text[cursor : node.end - 1])
        inner = Gaps(gaps, "" if self.habits.is_compact else " ", self.habits.newline(opening)).join(entries)
        return text[node.start : opening] + inner + text[node.end - 1]

    def _inline(self, node: Node, new: Any, path: Path, parent: Node) -> str:
        """The new text of a node inside a flow collection."""
        if self._is_unchanged(node, new, path):
            return self.text[node.start : node.end]
        if self._can_enter(node, new, path):
            return self._flow(node, new, path)
        self.planner.removed(node)
        return self._flow_value(new, node.style, parent)

    def _new_flow_entry(self, parent: Node, slot: Slot) -> str:
        if not isinstance(slot.key, str):
            return self._flow_value(slot.new, "" if self.tree.is_json else self.habits.item_style(parent), parent)
        value = self._flow_value(slot.new, "", parent)
        if self.tree.is_json:
            return emit.json_text(slot.key) + (":" if self.habits.is_compact else ": ") + value
        return self._flow_style(parent).flow_key(slot.key) + value

    def _flow_value(self, new: Any, quote: str, parent: Node) -> str:
        text = self.text
        if not self.tree.is_json:
            return self._flow_style(parent).flow(new, quote if quote in QUOTES else "")
        first = positions.next_token(text, parent.start + 1)
        if "\n" not in text[parent.start : first]:
            return emit.json_text(new, compact=self.habits.is_compact)
        pad = positions.margin(text, first)
        step = pad[len(positions.margin(text, parent.start)) :]
        return emit.json_text(new, step).replace("\n", self.habits.newline(parent.start) + pad)

    def _flow_style(self, near: Node) -> emit.Style:
        return self.habits.style(near, near.start, nested=False, literals=False)

    def _style(self, near: Node, index: int, new: Any, path: Path) -> emit.Style:
        nested = isinstance(new, (dict, list)) or (isinstance(new, str) and "\n" in new)
        return self.habits.style(near, index, nested, literals=path not in self.must_enter)


def _edges(text: str) -> tuple[bool, int]:
    """What a block scalar's header depends on: a leading space, and the number of final line breaks."""
    return text.lstrip("\n")[0].isspace(), len(text) - len(text.rstrip("\n"))
