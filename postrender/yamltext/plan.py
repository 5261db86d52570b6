"""Decides what happens to each entry of a map or list, and tracks what that does to anchors."""

from collections.abc import Collection, Iterator
from typing import Any

from postrender.data.align import align
from postrender.data.values import Path, same
from postrender.yamltext import positions
from postrender.yamltext.scalars import key_text
from postrender.yamltext.tree import ALIAS, Node, Tree, merged

REMOVED: Any = object()


class Slot:
    """An entry of the edited collection: added if it has no `node`, and removed if `new` is REMOVED."""

    __slots__ = ("key", "key_node", "new", "node")

    def __init__(self, key: str | int, new: Any, node: Node | None = None, key_node: Node | None = None) -> None:
        self.key = key  # a map's key, or the new index in a list
        self.new = new
        self.node = node
        self.key_node = key_node


class Planner:
    """Says which nodes keep their text and which are edited. Those at the paths in `rewrite` are written from scratch.

    Ask in the order of the text, so that a change to an anchor is recorded before its aliases come.
    """

    def __init__(self, tree: Tree, rewrite: Collection[Path]) -> None:
        self.tree = tree
        self.rewrite = rewrite
        # The paths in `rewrite`, and those of all the collections around them.
        self.leads_to_rewrite = {path[:length] for path in rewrite for length in range(len(path) + 1)}
        self._aliases = sorted(tree.aliases)
        self._anchors = sorted(set(tree.aliases.values()))
        self._may_share = bool(tree.aliases) or "<<" in tree.text
        self.keeps_all_unchanged = not (rewrite or tree.aliases)  # whether each node with its old value keeps its text
        self._new_values: dict[int, Any] = {}  # of edited and removed nodes by index, if the text has anchors

    def is_unchanged(self, node: Node, new: Any, path: Path) -> bool:
        """Whether the text of `node` can be left alone, and then reads as `new`."""
        if path in self.leads_to_rewrite:
            return False
        if node.style == ALIAS:
            value = self._new_values.get(self.tree.aliases[node.index], node.value)
            return value is not REMOVED and same(value, new)
        return same(node.value, new) and not self._has_stale_alias(node)

    def can_enter(self, node: Node, new: Any, path: Path) -> bool:
        """Whether `node` is a collection whose entries can be edited one by one."""
        if path in self.rewrite or not new or type(new) is not type(node.value):
            return False
        if node.is_flow and node.value:
            # The map in `[a: b]` has no brackets.
            return self.tree.text[positions.next_token(self.tree.text, node.start)] == node.style
        return node.is_block

    def record_edit(self, node: Node, new: Any) -> None:
        """Notes that `node` keeps its anchor, if it has one, and now reads as `new`."""
        if self._anchors:
            self._new_values[node.index] = new

    def record_removal(self, node: Node) -> None:
        """Notes that the text of `node` goes away, with every anchor in it."""
        for index in _inside(self._anchors, node):
            self._new_values[index] = REMOVED

    def slots(self, node: Node, new: Any) -> Iterator[Slot]:
        """The kept, removed and added entries of a map or list, in the order of the new text."""
        slots = self._map_slots(node, new) if isinstance(new, dict) else self._list_slots(node, new)
        return self._recording_removals(slots) if self._anchors else slots

    def _recording_removals(self, slots: Iterator[Slot]) -> Iterator[Slot]:
        for slot in slots:
            if slot.new is REMOVED and slot.node:
                self.record_removal(slot.node)
                if slot.key_node:
                    self.record_removal(slot.key_node)
            yield slot

    def _has_stale_alias(self, node: Node) -> bool:
        """Whether an alias inside `node` refers to an edited or removed anchor."""
        if not self._new_values:
            return False
        return any(self.tree.aliases[index] in self._new_values for index in _inside(self._aliases, node))

    def _list_slots(self, node: Node, new: list[Any]) -> Iterator[Slot]:
        items = self.tree.children(node)
        for old_index, new_index in align(node.value, new):
            item = None if old_index is None else items[old_index]
            if new_index is None:
                yield Slot(-1, REMOVED, item)
            else:
                yield Slot(new_index, new[new_index], item)

    def _map_slots(self, node: Node, new: dict[str, Any]) -> Iterator[Slot]:
        pairs = self.tree.pairs(node)
        if pairs and len(pairs) == len(node.value) and not self._may_share:
            return _simple_map_slots(pairs, node.value, new)
        return self._any_map_slots(pairs, node, new)

    def _any_map_slots(self, pairs: list[tuple[Node, Node]], node: Node, new: dict[str, Any]) -> Iterator[Slot]:
        names_by_entry = [_names_set_by(key, value) for key, value in pairs]
        merges = {index for index, (key, _) in enumerate(pairs) if key.is_merge_key}
        # Of the entries that set a name, the last one counts.
        entry_by_name = {name: index for index, names in enumerate(names_by_entry) for name in names}
        for index in merges:
            for name in names_by_entry[index]:
                if entry_by_name.get(name) == index and name in new and not same(node.value[name], new[name]):
                    del entry_by_name[name]  # to be overridden by a new entry at the end
        added_after = _place_new_names(pairs, entry_by_name, new, has_merges=bool(merges))

        for index, (key, value) in enumerate(pairs):
            names = names_by_entry[index]
            effective_names = [name for name in names if name in new and entry_by_name.get(name) == index]
            can_stay = all(name in new for name in names) and not self._has_stale_alias(key)
            is_merge = index in merges
            if can_stay and effective_names and not is_merge:
                yield Slot(names[0], new[names[0]], value, key)
            elif can_stay and not self._has_stale_alias(value) and (is_merge or names[0] in entry_by_name):
                # A merge, or a duplicate key that a later entry overrides, stays as it is.
                yield Slot(key_text(key.value), value.value, value, key)
            else:
                yield Slot("", REMOVED, value, key)
                for name in effective_names:
                    yield Slot(name, new[name])
            for name in added_after.get(index, ()):
                yield Slot(name, new[name])
        if not pairs:
            for name in new:
                yield Slot(name, new[name])


def _simple_map_slots(pairs: list[tuple[Node, Node]], old: dict[str, Any], new: dict[str, Any]) -> Iterator[Slot]:
    """The usual case, in less time: without merges, aliases and duplicate keys, each entry sets one name of its own."""
    entry_by_name = {name: index for index, name in enumerate(old)}
    added_after = _place_new_names(pairs, entry_by_name, new, has_merges=False)
    for name, index in entry_by_name.items():
        key, value = pairs[index]
        yield Slot(name, new.get(name, REMOVED), value, key)
        for added in added_after.get(index, ()):
            yield Slot(added, new[added])


def _names_set_by(key: Node, value: Node) -> list[str]:
    """The keys that an entry gives its map: its own, or all that it merges in."""
    if key.is_merge_key:
        return list(merged(value.value))
    return [key_text(key.value)]


def _place_new_names(
    pairs: list[tuple[Node, Node]], entry_by_name: dict[str, int], new: dict[str, Any], has_merges: bool
) -> dict[int, list[str]]:
    """The names to add after each old entry, by the entry's index.

    A name follows the one before it in `new`. A new first name takes the place of a removed first entry, or else
    goes to the end. In a map with merges all go to the end, since a later merge would override them.
    """
    last = len(pairs) - 1
    previous = last
    if pairs:
        first_key, _ = pairs[0]
        if key_text(first_key.value) not in new:
            previous = 0
    added_after: dict[int, list[str]] = {}
    for name in new:
        if name in entry_by_name:
            previous = entry_by_name[name]
        else:
            added_after.setdefault(last if has_merges else previous, []).append(name)
    return added_after


def _inside(indexes: list[int], node: Node) -> list[int]:
    """Those of the sorted node `indexes` that are `node` or lie inside it."""
    if not indexes:
        return []
    from bisect import bisect_left

    return indexes[bisect_left(indexes, node.index) : bisect_left(indexes, node.after)]
