"""Decides what happens to each entry of a map or list, and tracks what that does to anchors."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from postrender.data.align import align
from postrender.data.values import same
from postrender.yamltext.scalars import key_text
from postrender.yamltext.tree import ALIAS, Node, Tree, merged

GONE: Any = object()


class Slot:
    """An entry of the edited collection: added if it has no `node`, and removed if `new` is GONE."""

    __slots__ = ("key", "key_node", "new", "node")

    def __init__(self, key: str | int, new: Any, node: Node | None = None, key_node: Node | None = None) -> None:
        self.key = key  # a map's key, or the new index in a list
        self.new = new
        self.node = node
        self.key_node = key_node


class Planner:
    """Must be asked in the order of the text, so that an anchor's fate is known before its aliases come."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._aliases = sorted(tree.aliases)
        self._anchors = sorted(set(tree.aliases.values()))
        self._anchor_values: dict[int, Any] = {}  # of edited anchors only

    def holds(self, node: Node, new: Any) -> bool:
        """Whether the text of `node`, left alone, reads as `new`."""
        if node.style == ALIAS:
            value = self._anchor_values.get(self.tree.aliases[node.index], node.value)
            return value is not GONE and same(value, new)
        return same(node.value, new) and not self._is_stale(node)

    def edited(self, node: Node, new: Any) -> None:
        if self._anchors:
            self._anchor_values[node.index] = new

    def removed(self, node: Node) -> None:
        self._anchor_values.update(dict.fromkeys(_inside(self._anchors, node), GONE))

    def slots(self, node: Node, new: Any) -> Iterator[Slot]:
        for slot in self._map_slots(node, new) if isinstance(new, dict) else self._list_slots(node, new):
            if slot.new is GONE and slot.node:
                self.removed(slot.node)
                if slot.key_node:
                    self.removed(slot.key_node)
            yield slot

    def _is_stale(self, node: Node) -> bool:
        """Whether an alias inside `node` refers to an edited anchor."""
        if not self._anchor_values:
            return False
        return any(self.tree.aliases[index] in self._anchor_values for index in _inside(self._aliases, node))

    def _list_slots(self, node: Node, new: list[Any]) -> Iterator[Slot]:
        items = self.tree.children(node)
        for left, right in align(node.value, new):
            item = None if left is None else items[left]
            yield Slot(-1, GONE, item) if right is None else Slot(right, new[right], item)

    def _map_slots(self, node: Node, new: dict[str, Any]) -> Iterator[Slot]:
        pairs = self.tree.pairs(node)
        gives = [list(merged(value.value)) if key.is_merge_key else [key_text(key.value)] for key, value in pairs]
        merges = {place for place, (key, _) in enumerate(pairs) if key.is_merge_key}
        # Of the entries that give a key, the last one counts.
        owners = {name: place for place, names in enumerate(gives) for name in names}
        for name in [name for name, place in owners.items() if place in merges]:
            if name in new and not same(node.value[name], new[name]):
                del owners[name]  # overridden by a new entry at the end

        additions: dict[int, list[str]] = {}
        last = len(pairs) - 1
        previous = 0 if pairs and key_text(pairs[0][0].value) not in new else last
        for name in new:
            if name in owners:
                previous = owners[name]
            else:
                additions.setdefault(last if merges else previous, []).append(name)

        for place, (key, value) in enumerate(pairs):
            names = gives[place]
            owned = [name for name in names if name in new and owners.get(name) == place]
            wanted = all(name in new for name in names) and not self._is_stale(key)
            if wanted and owned and place not in merges:
                yield Slot(names[0], new[names[0]], value, key)
            elif wanted and not self._is_stale(value) and (place in merges or names[0] in owners):
                yield Slot(key_text(key.value), value.value, value, key)  # a merge, or a duplicate that does not count
            else:
                yield Slot("", GONE, value, key)
                yield from (Slot(name, new[name]) for name in owned)
            yield from (Slot(name, new[name]) for name in additions.get(place, ()))
        yield from (Slot(name, new[name]) for name in additions.get(-1, ()))


def _inside(indexes: list[int], node: Node) -> list[int]:
    return indexes[bisect_left(indexes, node.index) : bisect_left(indexes, node.after)]
