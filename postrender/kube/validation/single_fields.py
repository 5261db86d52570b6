"""Checks one field against the generated table: its name, its type and its allowed values."""

import re
from collections.abc import Callable
from typing import Any

from postrender.data.values import Path, describe
from postrender.errors import nearest, suggest
from postrender.kube import quantities
from postrender.kube._generated.api_types import VERSION
from postrender.kube.field_types import Field
from postrender.kube.validation.problem import UNKNOWN, Problem

DOTTED_KEY_FIX = 'write a key with dots like data["a.yaml"]'
_CHOICES_OF_LATER_VERSIONS = {"|Equal|Exists": ("Gt", "Lt")}  # a toleration's operator
# These only look misspelt.
_FIELDS_OF_EARLIER_VERSIONS = {
    "CustomResourceDefinitionSpec": ("version",),
    "CustomResourceColumnDefinition": ("JSONPath",),
}
_BITS = {"int": 32, "int-or-string": 32, "int64": 64}
_TIME = r"\d{4}-(0[1-9]|1[0-2])-[0-3]\dT[0-2]\d:[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]\d\d:\d\d)"


def is_base64(text: str) -> bool:
    is_padded = len("".join(text.split())) % 4 == 0
    return is_padded and re.fullmatch(r"[A-Za-z0-9+/\r\n]*={0,2}\s*", text) is not None


def is_whole(value: Any) -> bool:
    return type(value) in (int, float) and value % 1 == 0


def is_time(text: str) -> bool:
    return re.fullmatch(_TIME, text) is not None


# For each scalar type: what a message calls it, and its test.
_SCALARS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "int": ("a whole number, without quotes", is_whole),
    "int64": ("a whole number, without quotes", is_whole),
    "number": ("a number, without quotes", lambda value: type(value) in (int, float)),
    "bool": ("true or false, without quotes", lambda value: isinstance(value, bool)),
    "quantity": ("a quantity such as 250m or 64Mi", lambda value: quantities.amount(value) is not None),
    "base64": ("base64", is_base64),
}


def check_name(parent: Field, path: Path, only_misspelt: bool = False) -> Problem | None:
    """The problem, if the record `parent` has no member with the last key of `path`."""
    key, members = path[-1], parent.members
    if not members or not isinstance(key, str) or key in members:
        return None
    close = nearest(key, members, cutoff=0.8)
    if only_misspelt and (not close or key in _FIELDS_OF_EARLIER_VERSIONS.get(parent.type, ())):
        return None
    fix = f"did you mean {close!r}?" if close else ""
    return Problem(path, f"Kubernetes {VERSION} has no field {{path}}", fix, UNKNOWN)


def check_value(value: Any, field: Field, path: Path) -> Problem | None:
    """The problem, if a value that is not null does not have the field's type. It does not look inside the value."""
    if field.is_text and not isinstance(value, str):
        fix = DOTTED_KEY_FIX if isinstance(value, dict) else ""
        return wrong_type(value, path, "a string", fix)
    if field.is_list and not isinstance(value, list):
        return wrong_type(value, path, "a list")
    if field.is_map and not isinstance(value, dict):
        return wrong_type(value, path, "a map")
    if field.type in _SCALARS:
        wanted, accepts = _SCALARS[field.type]
        if accepts(value):
            return None
        return Problem(path, f"{{path}} must be {wanted}", "" if field.is_text else quotes_fix(value))
    if field.choices and value not in (*field.choices, "", *_CHOICES_OF_LATER_VERSIONS.get(field.type, ())):
        return Problem(path, "{path} cannot be {value}", suggest(value, field.choices), value=value)
    return None


def check_scalar(value: Any, field: Field, path: Path) -> Problem | None:
    """The finer points of a value that has passed `check_value`, which get a warning even where that refuses."""
    if field.type == "int-or-string" and not (isinstance(value, str) or is_whole(value)):
        return Problem(path, "{path} must be a whole number or a string")
    if field.type in _BITS and is_whole(value):
        limit = 2 ** (_BITS[field.type] - 1)
        if not -limit <= value < limit:
            return Problem(path, f"{{path}} does not fit into {_BITS[field.type]} bits")
    if field.choices and value == "" and isinstance(path[-1], int):
        return Problem(path, "{path} must not be empty")
    if field.type == "time" and not is_time(value):
        return Problem(path, "{path} must be a time such as 2030-01-31T12:00:00Z")
    return None


def wrong_type(value: Any, path: Path, wanted: str, fix: str = "") -> Problem:
    return Problem(path, f"{{path}} is {describe(value)}, but must be {wanted}", fix)


def quotes_fix(value: Any) -> str:
    """For text where a number or boolean is wanted. It often comes from --var, which gives text."""
    if value in ("true", "false"):
        return "if it comes from a variable, give that a boolean default"
    if isinstance(value, str) and value.removeprefix("-").isdigit():
        return "in an expression, convert text with '| int'"
    return ""
