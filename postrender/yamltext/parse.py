"""Builds one document's tree from libyaml's events.

PyYAML's own composer is no use here: it rejects reused anchors and overflows the C stack on deep nesting.
"""

import re
from sys import intern
from typing import TYPE_CHECKING, Any

from postrender.data.values import depth
from postrender.yamltext import libyaml
from postrender.yamltext.limits import (
    MAX_ALIASED_NODES,
    MAX_BYTES,
    MAX_DEPTH,
    DanglingAliasError,
    TextError,
    line_at,
    too_deep,
)
from postrender.yamltext.scalars import NUMBER_STARTS, WORDS, CollectionKeyError, key_text, resolve, resolve_tagged
from postrender.yamltext.tree import (
    ALIAS,
    BLOCK_LIST,
    BLOCK_MAP,
    BLOCK_SCALARS,
    FLOW_LIST,
    FLOW_MAP,
    Node,
    Span,
    Tree,
    merged,
)

if TYPE_CHECKING:
    from postrender.yamltext.compact_spans import CompactSpans

_VERY_LARGE = 2_000_000  # characters, from which memory counts for more than speed
# Helm puts a comment before every document, also one in JSON.
_JSON_START = re.compile(r'\s*(?:#[^\n]*\n\s*){0,500}(?!\s)(?=[\[\s]*\{\s*")')
# The root of an empty document, and the span of a collection until its end is reached.
_EMPTY: Span = ("", 0, 0, None, 0)
# Stands in for the backslash of \', an escape that go-yaml has and libyaml lacks.
_BACKSLASH = "\U0010fffd"
# Stands in for a colon that ends a plain scalar in brackets, as in [arn:aws:s3:::], which only libyaml refuses.
_COLON = "\U0010fffc"


def parse(text: str) -> Tree:
    """Reads one document of YAML or JSON. Raises TextError."""
    if start := _JSON_START.match(text):
        from postrender.yamltext.json_text import parse_json

        if tree := parse_json(text, start.end()):
            return tree
    return _parse_yaml(text, masks_colons=False)


def _parse_yaml(text: str, masks_colons: bool) -> Tree:
    builder = _Builder(text, masks_colons)
    try:
        builder.build()
    except libyaml.YAMLError as error:
        if not masks_colons and libyaml.is_at_colon(error, text) and _COLON not in text:
            return _parse_yaml(text, masks_colons=True)
        raise libyaml.explain(error, text) from None
    except ValueError as error:
        raise TextError(
            str(error),
            "quote it if it is text",
            line=line_at(text, builder.position),
            in_flow_collection=isinstance(error, CollectionKeyError),
        ) from None
    return Tree(text, builder.spans or [_EMPTY], builder.aliases)


class _Builder:
    """Collects the spans and the data of one text."""

    def __init__(self, text: str, masks_colons: bool) -> None:
        self.text = text
        self.masks_colons = masks_colons
        self.masks_backslashes = "\\'" in text and _BACKSLASH not in text
        self.is_very_large = len(text) > _VERY_LARGE
        self.spans: list[Span] | CompactSpans = []
        if self.is_very_large:
            from postrender.yamltext import compact_spans

            self.spans = compact_spans.CompactSpans()
        self.aliases: dict[int, int] = {}  # an alias's index to its anchor's
        self.anchors: dict[str, int] = {}  # a name to the index of the latest node that has it
        self.position = 0  # of the node that a ValueError is about
        self.aliased_nodes = self.aliased_characters = 0
        self.sizes: dict[int, tuple[int, int]] = {}  # see expanded_size

    def build(self) -> None:
        """Fills `spans` and `aliases`. Raises TextError, libyaml's errors, and ValueError for a bad value."""
        text, spans = self.text, self.spans
        masked, is_very_large = self.masks_colons or self.masks_backslashes, self.is_very_large
        if self.masks_colons:
            text = re.sub(r"""(?<=[^\s"'\[\]{},]):(?=[,\]}])""", _COLON, text)
        if self.masks_backslashes:
            text = re.sub(r"\\[\\']", lambda escape: escape[0].replace("\\'", _BACKSLASH + "'"), text)
        # Local names, since this loop is most of a run's time.
        scalar, map_start, map_end = libyaml.ScalarEvent, libyaml.MappingStartEvent, libyaml.MappingEndEvent
        list_start, list_end = libyaml.SequenceStartEvent, libyaml.SequenceEndEvent
        block_scalars, words, number_starts = set(BLOCK_SCALARS), WORDS, NUMBER_STARTS
        items: list[Any] = []  # of the innermost open collection; a map's keys and values come in turn
        # For each open collection: the items of the one around it, its own index, and its start event.
        stack: list[tuple[list[Any], int, Any]] = []
        end = 0
        for event in libyaml.events(text):
            kind = type(event)
            if kind is scalar:
                value = intern(event.value) if is_very_large else event.value
                style = event.style
                end = event.end_mark.index
                if style in block_scalars or event.tag or event.anchor or masked:
                    value, end = self.scalar(event)
                elif not style and (value in words or value[0] in number_starts):
                    self.position = event.start_mark.index
                    value = resolve(value)
                spans.append((style, event.start_mark.index, end, value, 0))
                items.append(value)
            elif kind is map_start or kind is list_start:
                if len(stack) == MAX_DEPTH:
                    raise too_deep(line_at(text, event.start_mark.index))
                if event.anchor:
                    self.anchors[event.anchor] = len(spans)
                stack.append((items, len(spans), event))
                spans.append(_EMPTY)
                items = []
            elif kind is map_end or kind is list_end:
                value = items
                items, index, start_event = stack.pop()
                if kind is map_end:
                    value = self.mapping(value, index)
                    style = FLOW_MAP if start_event.flow_style else BLOCK_MAP
                else:
                    style = FLOW_LIST if start_event.flow_style else BLOCK_LIST
                # A block's own end mark lies past the comments that follow it, so it keeps its last leaf's.
                if start_event.flow_style:
                    end = event.end_mark.index
                spans[index] = (style, start_event.start_mark.index, end, value, len(spans))
                items.append(value)
            elif kind is libyaml.AliasEvent:
                end = event.end_mark.index
                items.append(self.alias(event))
            elif kind is libyaml.DocumentStartEvent and spans:
                raise libyaml.second_document(line_at(text, event.start_mark.index))
        if self.aliases and depth(items[0]) > MAX_DEPTH:
            raise too_deep(line_at(text, self.node(max(self.aliases)).start))

    def node(self, index: int) -> Node:
        return Node(self.spans[index], index)

    def scalar(self, event: Any) -> tuple[Any, int]:
        """The value and the end of a scalar that `build` has no shortcut for."""
        value, end = event.value, event.end_mark.index
        self.position = event.start_mark.index
        if self.masks_colons:
            value = value.replace(_COLON, ":")
        if self.masks_backslashes:
            value = value.replace(_BACKSLASH, "" if event.style == '"' else "\\")
        if event.anchor:
            self.anchors[event.anchor] = len(self.spans)
        if event.style in BLOCK_SCALARS:
            end = _block_scalar_end(self.text, self.position, end, value)
        if event.tag:
            return resolve_tagged(event.tag, value), end
        if event.style:
            return value, end
        return resolve(value), end

    def mapping(self, items: list[Any], index: int) -> dict[str, Any]:
        """The map at `index`, from its keys and values in turn."""
        pairs = iter(items)
        try:
            plain = dict(zip(pairs, pairs))  # noqa: B905 (the keyword is slow, and the lengths are equal)
            if "<<" not in "".join(plain):
                return plain
        except TypeError:
            pass  # some key is no string
        entries: dict[str, Any] = {}
        key_index = index + 1
        for key, value in zip(items[::2], items[1::2], strict=True):
            key_node = self.node(key_index)
            self.position = key_node.start
            if key_node.is_merge_key:
                entries.update(merged(value))  # in go-yaml v2 a merge beats the keys before it
            else:
                entries[key_text(key)] = value
            key_index = self.node(key_node.after).after
        return entries

    def alias(self, event: Any) -> Any:
        """Adds the span of an alias, and returns the value that it refers to."""
        self.position = start = event.start_mark.index
        if event.anchor not in self.anchors:
            message = "an alias ('*name') has no anchor before it in its document"
            raise DanglingAliasError(message, "quote it if it is text", line=line_at(self.text, start))
        target = self.anchors[event.anchor]
        if self.spans[target] == _EMPTY:
            raise TextError("an alias refers to a node that contains it", line=line_at(self.text, start))
        nodes, characters = self.expanded_size(target)
        self.aliased_nodes += nodes
        self.aliased_characters += characters
        if self.aliased_nodes > MAX_ALIASED_NODES or self.aliased_characters > MAX_BYTES:
            raise TextError(
                "aliases expand to more than the limit of a million nodes or 256 MiB",
                "use fewer aliases of aliases",
                line=line_at(self.text, start),
            )
        value = self.node(target).value
        self.aliases[len(self.spans)] = target
        self.spans.append((ALIAS, start, event.end_mark.index, value, 0))
        return value

    def expanded_size(self, index: int) -> tuple[int, int]:
        """How many nodes and characters an anchored node has, with its own aliases written out."""
        if index not in self.sizes:
            node = self.node(index)
            nodes, characters = node.after - index, node.end - node.start
            for inner in range(index, node.after):
                if inner in self.aliases:
                    aliased_nodes, aliased_characters = self.sizes[self.aliases[inner]]
                    nodes += aliased_nodes - 1  # the alias itself is counted already
                    characters += aliased_characters
            self.sizes[index] = (nodes, characters)
        return self.sizes[index]


def _block_scalar_end(text: str, start: int, end: int, value: str) -> int:
    """The end of the last line that is data. libyaml's mark includes the blank lines after it."""
    source = text[start:end]
    _, _, last_line = value.rstrip("\n").rpartition("\n")
    blank_lines_are_data = value.endswith("\n\n") or value == "\n" or last_line.isspace()
    if blank_lines_are_data:
        return start + len(source.removesuffix("\n").removesuffix("\r"))
    return start + len(source.rstrip(" \r\n"))
