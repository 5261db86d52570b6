"""Edits flow collections: the maps and lists in { } and [ ], and so all of JSON."""

from typing import Any

from postrender.data.values import Path
from postrender.yamltext import emit, positions
from postrender.yamltext.gaps import FlowEntry, Gaps
from postrender.yamltext.plan import REMOVED, Planner, Slot
from postrender.yamltext.style import StyleDetector
from postrender.yamltext.tree import QUOTES, Node, Tree


class FlowSplicer:
    """The part of a Splicer that works inside brackets. It shares the Splicer's text, planner and detector."""

    def __init__(self, tree: Tree, text: str, planner: Planner, detector: StyleDetector) -> None:
        self.tree = tree
        self.text = text
        self.planner = planner
        self.detector = detector

    def node(self, node: Node, new: Any, path: Path, parent: Node) -> str:
        """The new text of any node inside the flow collection `parent`."""
        if self.planner.is_unchanged(node, new, path):
            return self.text[node.start : node.end]
        if self.planner.can_enter(node, new, path):
            return self.collection(node, new, path)
        self.planner.record_removal(node)
        return self._new_value(new, node.quote, parent)

    def collection(self, node: Node, new: Any, path: Path) -> str:
        """The new text of a flow collection, edited entry by entry."""
        text = self.text
        self.planner.record_edit(node, new)
        after_opening = positions.next_token(text, node.start) + 1
        closing = node.end - 1

        gaps: list[str] = []
        entries: list[FlowEntry] = []
        cursor = after_opening
        for slot in self.planner.slots(node, new):
            if slot.node is None:
                entries.append(FlowEntry(self._new_entry(node, slot), existed=False))
                continue
            gaps.append(text[cursor : (slot.key_node or slot.node).start])
            if slot.new is REMOVED:
                cursor, entry = slot.node.end, None
            else:
                cursor, entry = self._kept_entry(node, slot, slot.node, (*path, slot.key))
            entries.append(FlowEntry(entry, existed=True))
        gaps.append(text[cursor:closing])

        space = "" if self.detector.is_compact else " "
        inside = Gaps(gaps, space, self.detector.newline(after_opening)).join(entries)
        return text[node.start : after_opening] + inside + text[closing]

    def _kept_entry(self, parent: Node, slot: Slot, node: Node, path: Path) -> tuple[int, str]:
        """For an entry that stays: where its old text ends, and its new text."""
        text, key = self.text, slot.key_node
        value = self.node(node, slot.new, path, parent)
        if key is None:
            return node.end, value
        if not node.is_empty:
            return node.end, text[key.start : node.start] + value
        # A key without a value may lack its colon, and its span may run on to the next token.
        end = node.end if ":" in text[key.end : node.end] else key.end
        if not value:
            return end, text[key.start : end]
        return end, f"{text[key.start : key.end]}: {value}"

    def _new_entry(self, parent: Node, slot: Slot) -> str:
        if not isinstance(slot.key, str):
            item_style = "" if self.tree.is_json else self.detector.item_style(parent)
            return self._new_value(slot.new, item_style if item_style in QUOTES else "", parent)
        value = self._new_value(slot.new, "", parent)
        if self.tree.is_json:
            colon = ":" if self.detector.is_compact else ": "
            return emit.json_text(slot.key) + colon + value
        return self._style(parent).flow_key(slot.key) + value

    def _new_value(self, new: Any, quote: str, parent: Node) -> str:
        if self.tree.is_json:
            return self._new_json_value(new, parent)
        return self._style(parent).flow(new, quote)

    def _new_json_value(self, new: Any, parent: Node) -> str:
        """JSON on one line, or indented like `parent` if that has its entries on lines of their own."""
        text = self.text
        first = positions.next_token(text, parent.start + 1)
        if "\n" not in text[parent.start : first]:
            return emit.json_text(new, compact=self.detector.is_compact)
        margin = positions.margin(text, first)
        one_level = margin[len(positions.margin(text, parent.start)) :]
        return emit.json_text(new, one_level).replace("\n", self.detector.newline(parent.start) + margin)

    def _style(self, parent: Node) -> emit.Style:
        return self.detector.style(parent, parent.start, new=None, literals=False)
