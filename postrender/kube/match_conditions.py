"""Decides a webhook's CEL conditions, on a request of which only some fields are known."""

import re
from collections.abc import Collection
from functools import cache
from typing import Any

from postrender.data.access import Map

_STRING = r"""[rR](?:"[^"]*"|'[^']*')|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_FIELD = r"(?<![\w.])(?P<root>request|object|oldObject)\b(?P<path>(?:\s*\.\??\s*\w+)*)(?P<null>\s*[!=]=\s*null\b)?"
_UNKNOWN = "unknown"  # a variable that is never given


def decide(expression: str, variables: Map, known_fields: Collection[str]) -> bool | None:
    """The expression's result, or None if it depends on more than `known_fields`, such as "request.name"."""
    program = _compile(expression, frozenset(known_fields))
    if program is None:
        return None
    try:
        result = program.eval(data=variables).value()
    except (RuntimeError, TypeError, ValueError):
        return None
    return result if isinstance(result, bool) else None


@cache
def _compile(expression: str, known_fields: frozenset[str]) -> Any:
    environment = _environment()
    if environment is None:
        return None
    try:
        # Unchecked, so that a function of Kubernetes' own, such as the authorizer's, fails only where it is called.
        return environment.compile(_hide_unknown_fields(expression, known_fields), disable_check=True)
    except (RuntimeError, TypeError, ValueError):
        return None


def _hide_unknown_fields(expression: str, known_fields: frozenset[str]) -> str:
    """Makes each use of another field an error, where `has()` would take it for absent.

    CEL's `&&` and `||` ignore an error on one side if the other side settles the result.
    """

    def replace(found: re.Match[str]) -> str:
        if not found["root"] or (found["null"] and not found["path"]):
            return found[0]
        keys = [found["root"], *re.findall(r"\w+", found["path"])]
        if any(".".join(keys[:length]) in known_fields for length in (2, 3)):
            return found[0]
        return _UNKNOWN + found[0].removeprefix(found["root"])

    return re.sub(f"{_STRING}|{_FIELD}", replace, expression)


@cache
def _environment() -> Any:
    try:
        from cel_expr_python import cel
        from cel_expr_python.ext import ext_optional, ext_strings
    except ImportError:  # it is not built for every platform
        return None
    variables = dict.fromkeys(("request", "object", "oldObject"), cel.Type.DYN)
    return cel.NewEnv(variables=variables, extensions=[ext_optional.ExtOptional(), ext_strings.ExtStrings()])
