"""JSON documents. They bypass libyaml, which rejects surrogate pairs, long keys and some raw characters."""

import json
import re
from typing import Any

from postrender.data.values import depth
from postrender.yamltext.limits import MAX_DEPTH, too_deep
from postrender.yamltext.tree import FLOW_LIST, FLOW_MAP, Node, Span, Tree

_PUNCTUATION = re.compile(r"[\s,:]*")


def _finite(text: str) -> float:
    number = float(text)
    if number - number != 0:
        raise ValueError("a number is not finite")
    return number


DECODER = json.JSONDecoder(parse_constant=_finite, parse_float=_finite)


class JsonTree(Tree):
    is_json = True

    def children(self, node: Node) -> list[Node]:
        found = []
        position = node.start + 1
        while node.is_flow and (position := _skip(self.text, position)) < node.end - 1:
            value, end = DECODER.raw_decode(self.text, position)
            found.append(Node(_span(self.text, position, end, value)))
            position = end
        return found


def parse_json(text: str, start: int = 0) -> Tree | None:
    """The tree of `text` from `start`, or None if that is not strict JSON, apart from comments around it."""
    start = len(text) - len(text[start:].lstrip(" \t\r\n"))
    try:
        value, end = DECODER.raw_decode(text, start)
    except RecursionError:
        raise too_deep(1) from None
    except ValueError:
        return None
    around = f"{text[:start]}\n{text[end:]}".replace("\t", " ").replace("\r\n", "\n")
    if not all(_is_comment(line.strip(" ")) for line in around.rstrip("\r").split("\n")):
        return None
    if text.count("{") + text.count("[") > MAX_DEPTH and depth(value) > MAX_DEPTH:
        raise too_deep(1)
    return JsonTree(text, [_span(text, start, end, value)], {})


def _is_comment(line: str) -> bool:
    """Or blank. A control character or an odd line break is for the YAML parser to judge."""
    return not line.strip("\r") or (line[0] == "#" and line.isprintable())


def _skip(text: str, position: int) -> int:
    gap = _PUNCTUATION.match(text, position)
    return gap.end() if gap else position


def _span(text: str, start: int, end: int, value: Any) -> Span:
    return (text[start] if text[start] in (FLOW_MAP, FLOW_LIST, '"') else "", start, end, value, 0)
