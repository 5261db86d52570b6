"""A parsed text: its data, and the position of each value."""

from typing import TYPE_CHECKING, Any

from postrender.yamltext.scalars import key_text

if TYPE_CHECKING:
    from postrender.yamltext.compact_spans import CompactSpans

# A node's style is one of these, or "" for a plain scalar.
ALIAS = "*"
BLOCK_MAP = ":"
BLOCK_LIST = "-"
FLOW_MAP = "{"
FLOW_LIST = "["
QUOTES = ("'", '"')
BLOCK_SCALARS = ("|", ">")

# A node as it is stored: style, start, end, value, and `after` (0 for a scalar or an alias). A plain tuple, since
# making them is much of a run's time. Read one through `Tree.node`.
Span = tuple[str, int, int, Any, int]


class Node:
    """One value in the text. `start` includes its anchor and tag; `end` excludes trailing comments.

    Nodes are numbered in the order of the text. `index` is this one's number, and `after` that of the first node
    that is not inside it.
    """

    __slots__ = ("after", "end", "index", "start", "style", "value")

    def __init__(self, span: Span, index: int = 0) -> None:
        self.style, self.start, self.end, self.value, after = span
        self.index = index
        self.after = after or index + 1

    @property
    def is_block(self) -> bool:
        """Whether this is a map or list without brackets."""
        return self.style in (BLOCK_MAP, BLOCK_LIST)

    @property
    def is_flow(self) -> bool:
        """Whether this is a map or list in flow style."""
        return self.style in (FLOW_MAP, FLOW_LIST)

    @property
    def is_empty(self) -> bool:
        """Whether the node has no text, like the value of `key:`."""
        return self.start == self.end

    @property
    def quote(self) -> str:
        """The quote character of a quoted scalar, or else ""."""
        return self.style if self.style in QUOTES else ""

    @property
    def is_merge_key(self) -> bool:
        return bool(self.value == "<<" and not self.style)


class Tree:
    """One parsed document. Nodes are made on demand from flat spans, since an edit visits few of them.

    `value` shares the data of aliases and must not be changed: edit a copy.
    """

    is_json = False

    def __init__(self, text: str, spans: "list[Span] | CompactSpans", aliases: dict[int, int]) -> None:
        self.text = text
        self.spans = spans
        self.aliases = aliases  # an alias's index to its anchor's
        self.root = Node(spans[0])
        self.value: Any = self.root.value

    def node(self, index: int) -> Node:
        """The node with that number."""
        return Node(self.spans[index], index)

    def children(self, node: Node) -> list[Node]:
        """A list's items, or a map's keys and values in turn."""
        found = []
        index, after, spans = node.index + 1, node.after, self.spans
        while index < after:
            child = Node(spans[index], index)
            found.append(child)
            index = child.after
        return found

    def pairs(self, node: Node) -> list[tuple[Node, Node]]:
        """A map's keys, each with its value."""
        children = iter(self.children(node))
        return list(zip(children, children))  # noqa: B905 (the keyword is slow, and the lengths are equal)

    def target(self, node: Node) -> Node:
        """The node itself, or the one that it is an alias of."""
        if node.style != ALIAS:
            return node
        return self.node(self.aliases[node.index])

    def child(self, node: Node, key: str) -> Node | None:
        """The last value written under `key` in a map."""
        values = [value for name, value in self.pairs(self.target(node)) if key_text(name.value) == key]
        return self.target(values[-1]) if values else None


def merged(value: Any) -> dict[str, Any]:
    """The entries that `<<: value` brings in. Among several maps, the first wins."""
    entries: dict[str, Any] = {}
    parts = value if isinstance(value, list) else [value]
    for part in reversed(parts):
        if not isinstance(part, dict):
            raise ValueError("'<<' needs a map or a list of maps")
        entries.update(part)
    return entries
