"""Builds one document's tree from libyaml's events.

PyYAML's own composer is no use here: it rejects reused anchors and overflows the C stack on deep nesting.
"""

import re
from typing import Any

from postrender.data.values import depth
from postrender.yamltext import libyaml
from postrender.yamltext.limits import MAX_ALIASED_NODES, MAX_BYTES, MAX_DEPTH, TextError, line_at, too_deep
from postrender.yamltext.scalars import NUMBER_STARTS, WORDS, CollectionKeyError, key_text, resolve, resolve_tagged
from postrender.yamltext.tree import ALIAS, BLOCK_LIST, BLOCK_MAP, FLOW_LIST, FLOW_MAP, Span, Tree, merged

# Helm puts a comment before every document, also one in JSON.
_JSON_START = re.compile(r'\s*(?:#[^\n]*\n\s*){0,500}(?!\s)(?=[\[\s]*\{\s*")')
_EMPTY: Span = ("", 0, 0, None, 0)
# Stands in for the backslash of \', an escape that go-yaml has and libyaml lacks.
_BACKSLASH = "\U0010fffd"


def parse(text: str) -> Tree:
    """Reads one document of YAML or JSON. Raises TextError."""
    if start := _JSON_START.match(text):
        from postrender.yamltext.json_text import parse_json

        if tree := parse_json(text, start.end()):
            return tree
    builder = _Builder(text)
    try:
        builder.build()
    except libyaml.YAMLError as error:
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
    def __init__(self, text: str) -> None:
        self.text = text
        self.spans: list[Span] = []
        self.aliases: dict[int, int] = {}
        self.anchors: dict[str, int] = {}
        self.position = 0  # of the node that a ValueError is about
        self.aliased_nodes = self.aliased_characters = 0
        self.weights: dict[int, tuple[int, int]] = {}

    def build(self) -> None:
        text, spans = self.text, self.spans
        masked = "\\'" in text and _BACKSLASH not in text
        if masked:
            text = re.sub(r"\\[\\']", lambda escape: escape[0].replace("\\'", _BACKSLASH + "'"), text)
        # Local names, since this loop is most of a run's time.
        scalar, map_start, map_end = libyaml.ScalarEvent, libyaml.MappingStartEvent, libyaml.MappingEndEvent
        list_start, list_end = libyaml.SequenceStartEvent, libyaml.SequenceEndEvent
        block_signs, words, number_starts = {"|", ">"}, WORDS, NUMBER_STARTS
        items: list[Any] = []
        stack: list[tuple[list[Any], int, Any]] = []
        end = 0
        for event in libyaml.events(text):
            kind = type(event)
            if kind is scalar:
                value = event.value
                style = event.style
                end = event.end_mark.index
                if style in block_signs or event.tag or event.anchor or masked:
                    value, end = self.scalar(event, masked)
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
                items, index, opener = stack.pop()
                if kind is map_end:
                    value = self.mapping(value, index)
                    style = FLOW_MAP if opener.flow_style else BLOCK_MAP
                else:
                    style = FLOW_LIST if opener.flow_style else BLOCK_LIST
                # A block's own end mark lies past the comments that follow it, so it keeps its last leaf's.
                if opener.flow_style:
                    end = event.end_mark.index
                spans[index] = (style, opener.start_mark.index, end, value, len(spans))
                items.append(value)
            elif kind is libyaml.AliasEvent:
                end = event.end_mark.index
                items.append(self.alias(event))
            elif kind is libyaml.DocumentStartEvent and spans:
                raise libyaml.second_document(line_at(text, event.start_mark.index))
        if self.aliases and depth(items[0]) > MAX_DEPTH:
            raise too_deep(line_at(text, spans[max(self.aliases)][1]))

    def scalar(self, event: Any, masked: bool) -> tuple[Any, int]:
        """The value and the end of any scalar but the plainest."""
        value, end = event.value, event.end_mark.index
        self.position = event.start_mark.index
        if masked:
            value = value.replace(_BACKSLASH, "" if event.style == '"' else "\\")
        if event.anchor:
            self.anchors[event.anchor] = len(self.spans)
        if event.style in ("|", ">"):
            end = _block_scalar_end(self.text, self.position, end, value)
        if event.tag:
            return resolve_tagged(event.tag, value), end
        return (value if event.style else resolve(value)), end

    def mapping(self, items: list[Any], index: int) -> dict[str, Any]:
        pairs = iter(items)
        try:
            plain = dict(zip(pairs, pairs))  # noqa: B905 (the keyword is slow, and the lengths are equal)
            if "<<" not in "".join(plain):
                return plain
        except TypeError:
            pass  # some key is no string
        entries: dict[str, Any] = {}
        index += 1
        for key, value in zip(items[::2], items[1::2], strict=True):
            style, self.position, *_ = self.spans[index]
            if key == "<<" and not style:
                entries.update(merged(value))  # in go-yaml v2 a merge beats the keys before it
            else:
                entries[key_text(key)] = value
            index = self.spans[index + 1][4] or index + 2
        return entries

    def alias(self, event: Any) -> Any:
        self.position = start = event.start_mark.index
        if event.anchor not in self.anchors:
            raise ValueError("an alias ('*name') has no anchor before it in its document")
        target = self.anchors[event.anchor]
        if self.spans[target] is _EMPTY:
            raise TextError("an alias refers to a node that contains it", line=line_at(self.text, start))
        nodes, characters = self.weight(target)
        self.aliased_nodes += nodes
        self.aliased_characters += characters
        if self.aliased_nodes > MAX_ALIASED_NODES or self.aliased_characters > MAX_BYTES:
            raise TextError(
                "aliases expand to more than the limit of a million nodes or 256 MiB",
                "use fewer aliases of aliases",
                line=line_at(self.text, start),
            )
        value = self.spans[target][3]
        self.aliases[len(self.spans)] = target
        self.spans.append((ALIAS, start, event.end_mark.index, value, 0))
        return value

    def weight(self, index: int) -> tuple[int, int]:
        """The nodes and characters of an anchored node, with its own aliases written out."""
        if index not in self.weights:
            _, start, end, _, after = self.spans[index]
            inner = [self.weights[self.aliases[at]] for at in range(index, after) if at in self.aliases]
            nodes = max(after - index, 1) + sum(weight[0] - 1 for weight in inner)
            self.weights[index] = (nodes, end - start + sum(weight[1] for weight in inner))
        return self.weights[index]


def _block_scalar_end(text: str, start: int, end: int, value: str) -> int:
    """The end of the last line that is data. libyaml's mark includes the blank lines after it."""
    source = text[start:end]
    if value.endswith("\n\n") or value == "\n" or value.rstrip("\n").rpartition("\n")[2].isspace():
        return start + len(source.removesuffix("\n").removesuffix("\r"))
    return start + len(source.rstrip(" \r\n"))
