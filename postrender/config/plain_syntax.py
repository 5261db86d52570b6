"""Parses the plain part of the expression language, by Jinja2's grammar.

It has fields, constants, lists, comparisons, `in`, `and`, `or`, `not`, and calls of filters, tests and methods.
"""

import re
from collections.abc import Collection
from typing import Any

from postrender.config.expressions import NotPlain

# An operation of `plain_program`, followed by its operands.
Tree = tuple[Any, ...]

_TOKEN = r"""'[^']*'|"[^"]*"|\w+|[=!<>]=|\S"""
_MAX_TOKENS = 100  # a longer expression may be nested too deeply for Jinja2
_END = ""
_CONSTANTS = {"true": True, "True": True, "false": False, "False": False, "none": None, "None": None}
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge", "in": "in"}


class PlainParser:
    """Knows only the given filters, tests and methods. Raises NotPlain."""

    def __init__(self, source: str, filters: Collection[str], tests: Collection[str], methods: Collection[str]) -> None:
        tokens = re.findall(_TOKEN, source)
        if len(tokens) > _MAX_TOKENS:
            raise NotPlain
        self._tokens = [*tokens, _END, _END]
        self._position = 0
        self._filters = filters
        self._tests = tests
        self._methods = methods
        self.names: set[str] = set()
        self.variables: list[str] = []

    def parse(self) -> Tree:
        tree = self._or()
        self._expect(_END)
        return tree

    def _or(self) -> Tree:
        tree = self._and()
        while self._skip("or"):
            tree = ("or", tree, self._and())
        return tree

    def _and(self) -> Tree:
        tree = self._not()
        while self._skip("and"):
            tree = ("and", tree, self._not())
        return tree

    def _not(self) -> Tree:
        if self._skip("not"):
            return ("not", self._not())
        return self._comparison()

    def _comparison(self) -> Tree:
        left = self._filtered()
        if self._skip("not"):
            self._expect("in")
            return ("not", ("test", "in", [left, self._filtered()], {}))
        if self._peek() in _COMPARISONS:
            test = _COMPARISONS[self._take()]
            return ("test", test, [left, self._filtered()], {})
        return left

    def _filtered(self) -> Tree:
        tree = self._fields()
        while self._skip("|"):
            tree = self._call("filter", self._name(), self._filters, tree)
        if not self._skip("is"):
            return tree
        is_negated = self._skip("not")
        tree = self._call("test", self._name(), self._tests, tree)
        if self._peek() not in (_END, ")", "and", "or"):  # it may be an argument without parentheses
            raise NotPlain
        return ("not", tree) if is_negated else tree

    def _fields(self) -> Tree:
        tree = self._primary()
        while self._peek() in (".", "["):
            if self._take() == "[":
                tree = ("field", tree, self._or())
                self._expect("]")
            elif self._peek(1) == "(":
                tree = self._call("method", self._name(), self._methods, tree)
            else:
                tree = ("field", tree, ("constant", self._name()))
        return tree

    def _primary(self) -> Tree:
        token = self._take()
        if token == "(":
            tree = self._or()
            self._expect(")")
            return tree
        if token == "[":
            entries = [self._or()]
            while self._skip(","):
                entries.append(self._or())
            self._expect("]")
            return ("list", entries)
        if token == "vars":
            self._expect(".")
            self.names.add(token)
            self.variables.append(self._name())
            return ("variable", self.variables[-1])
        if token in ("resource", "pod"):
            self.names.add(token)
            return ("name", token)
        return ("constant", _constant(token))

    def _call(self, operation: str, name: str, known: Collection[str], subject: Tree) -> Tree:
        if name not in known:
            raise NotPlain
        arguments = [subject]
        keywords: dict[str, Tree] = {}
        if self._skip("(") and not self._skip(")"):
            self._argument(arguments, keywords)
            while self._skip(","):
                self._argument(arguments, keywords)
            self._expect(")")
        return (operation, name, arguments, keywords)

    def _argument(self, arguments: list[Tree], keywords: dict[str, Tree]) -> None:
        if self._peek() in ("attribute", "default") and self._peek() not in keywords:
            keyword = self._take()
            self._expect("=")
            keywords[keyword] = self._or()
        elif keywords:
            raise NotPlain
        else:
            arguments.append(self._or())

    def _name(self) -> str:
        token = self._take()
        if not (token.isascii() and token.isidentifier()):
            raise NotPlain
        return token

    def _peek(self, ahead: int = 0) -> str:
        return self._tokens[self._position + ahead]

    def _take(self) -> str:
        self._position += 1
        return self._peek(-1)

    def _skip(self, token: str) -> bool:
        if self._peek() != token:
            return False
        self._take()
        return True

    def _expect(self, token: str) -> None:
        if not self._skip(token):
            raise NotPlain


def _constant(token: str) -> Any:
    """A text without escapes or line breaks, a small decimal number, a boolean or null."""
    if token in _CONSTANTS:
        return _CONSTANTS[token]
    if len(token) > 1 and token[0] in "'\"" and "\\" not in token and token.isprintable():
        return token[1:-1]
    if token.isdecimal() and len(token) < 10 and str(int(token)) == token:
        return int(token)
    raise NotPlain
