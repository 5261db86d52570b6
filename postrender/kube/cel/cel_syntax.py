"""Parses a CEL expression into a tree."""

import re
from typing import Any, NamedTuple

_TOKEN = re.compile(
    r"""\s+|//[^\n]*|(?P<token>[rR]"[^"\n]*"|[rR]'[^'\n]*'|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    r"|\w+|&&|\|\||[=!<>]=|\S)"
)
# From the loosest to the tightest.
_BINARY_OPERATORS = (("||",), ("&&",), ("==", "!=", "<", "<=", ">", ">=", "in"), ("+", "-"))
_CONSTANTS = {"true": True, "false": False, "null": None}
_ESCAPES = {"\\": "\\", '"': '"', "'": "'", "n": "\n", "r": "\r", "t": "\t"}


class Undecided(Exception):
    """The result depends on something unknown, is an error, or needs a part of CEL that is missing here."""


class Node(NamedTuple):
    """`operator` is one of CEL's, or else literal, name, list, map, call or method. `value` is a literal or a name."""

    operator: str
    operands: tuple["Node", ...] = ()
    value: Any = None


def parse_expression(text: str) -> Node:
    parser = _Parser(text)
    tree = parser.expression()
    parser.expect("")
    return tree


class _Parser:
    def __init__(self, text: str) -> None:
        tokens = [found["token"] for found in _TOKEN.finditer(text) if found["token"]]
        self._rest = ["", *reversed(tokens)]  # "" is the end

    def expression(self) -> Node:
        condition = self._binary(0)
        if not self._take("?"):
            return condition
        if_true = self._binary(0)
        self.expect(":")
        return Node("?:", (condition, if_true, self.expression()))

    def expect(self, token: str) -> None:
        if not self._take(token):
            raise Undecided

    def _take(self, token: str) -> bool:
        is_next = self._rest[-1] == token
        if is_next and token:
            self._rest.pop()
        return is_next

    def _next(self) -> str:
        if not self._rest[-1]:
            raise Undecided
        return self._rest.pop()

    def _binary(self, level: int) -> Node:
        if level == len(_BINARY_OPERATORS):
            return self._unary()
        left = self._binary(level + 1)
        while self._rest[-1] in _BINARY_OPERATORS[level]:
            left = Node(self._next(), (left, self._binary(level + 1)))
        return left

    def _unary(self) -> Node:
        if self._take("!"):
            return Node("!", (self._unary(),))
        if self._take("-"):
            return Node("-", (Node("literal", value=0), self._unary()))
        return self._members(self._primary())

    def _members(self, node: Node) -> Node:
        while self._rest[-1] in (".", "["):
            opening = self._next()
            mark = "?" if self._take("?") else ""
            if opening == "[":
                node = Node(f"[{mark}]", (node, self.expression()))
                self.expect("]")
                continue
            name = self._next()
            if not mark and self._take("("):
                node = Node("method", (node, *self._until(")")), name)
            else:
                node = Node(f".{mark}", (node, Node("literal", value=name)))
        return node

    def _primary(self) -> Node:
        token = self._next()
        if token == "(":
            inner = self.expression()
            self.expect(")")
            return inner
        if token == "[":
            return Node("list", self._until("]"))
        if token == "{":
            return Node("map", self._until("}"))
        if token.isidentifier() and token not in _CONSTANTS:
            return Node("call", self._until(")"), token) if self._take("(") else Node("name", value=token)
        return Node("literal", value=_literal(token))

    def _until(self, closing: str) -> tuple[Node, ...]:
        """The items before a closing bracket. A map's keys and values alternate."""
        items = []
        while not self._take(closing):
            items.append(self.expression())
            if closing == "}":
                self.expect(":")
                items.append(self.expression())
            if self._rest[-1] != closing:
                self.expect(",")
        return tuple(items)


def _literal(token: str) -> Any:
    if token in _CONSTANTS:
        return _CONSTANTS[token]
    if re.fullmatch("[0-9]{1,18}", token):
        return int(token)
    if len(token) < 2 or token[-1] not in "'\"":
        raise Undecided
    if token[0] in "rR":
        return token[2:-1]
    return re.sub(r"\\(.)", _unescape, token[1:-1])


def _unescape(found: re.Match[str]) -> str:
    if found[1] not in _ESCAPES:
        raise Undecided
    return _ESCAPES[found[1]]
