"""JSON documents. They bypass libyaml, which rejects surrogate pairs, long keys and some raw characters."""

import json
import math
import re
from typing import Any

from postrender.data.values import depth
from postrender.yamltext.limits import MAX_DEPTH, too_deep
from postrender.yamltext.tree import FLOW_LIST, FLOW_MAP, Node, Span, Tree

_PUNCTUATION = re.compile(r"[\s,:]*")


def _finite_float(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError("a number is not finite")
    return number


DECODER = json.JSONDecoder(parse_constant=_finite_float, parse_float=_finite_float)


class JsonTree(Tree):
    """A tree with a span only for its root. Children are decoded when asked for, and have no index."""

    is_json = True

    def children(self, node: Node) -> list[Node]:
        found: list[Node] = []
        if not node.is_flow:
            return found
        position = _skip_punctuation(self.text, node.start + 1)
        while position < node.end - 1:
            value, end = DECODER.raw_decode(self.text, position)
            found.append(Node(_span(self.text, position, end, value)))
            position = _skip_punctuation(self.text, end)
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
    if not all(_is_blank_or_comment(line.strip(" ")) for line in around.rstrip("\r").split("\n")):
        return None
    if text.count("{") + text.count("[") > MAX_DEPTH and depth(value) > MAX_DEPTH:
        raise too_deep(1)
    return JsonTree(text, [_span(text, start, end, value)], {})


def _is_blank_or_comment(line: str) -> bool:
    """False also for a comment with a control character or an unusual line break, which is left to the YAML parser."""
    return not line.strip("\r") or (line[0] == "#" and line.isprintable())


def _skip_punctuation(text: str, position: int) -> int:
    gap = _PUNCTUATION.match(text, position)
    return gap.end() if gap else position


def _span(text: str, start: int, end: int, value: Any) -> Span:
    style = text[start] if text[start] in (FLOW_MAP, FLOW_LIST, '"') else ""
    return (style, start, end, value, 0)
