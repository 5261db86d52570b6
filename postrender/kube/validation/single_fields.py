"""Checks one field against the generated table: its name, its type and its allowed values."""

import re
from collections.abc import Callable
from typing import Any

from postrender.data.paths import format_path
from postrender.data.values import Path, describe
from postrender.errors import nearest, suggest
from postrender.kube import quantities
from postrender.kube._generated.api_types import VERSION
from postrender.kube.field_types import Field
from postrender.kube.validation.problem import Problem

DOTTED_KEY_FIX = 'write a key with dots like data["a.yaml"]'
_CHOICES_OF_LATER_VERSIONS = ("Gt", "Lt")  # a toleration's operator


def _is_base64(text: str) -> bool:
    is_padded = len("".join(text.split())) % 4 == 0
    return is_padded and re.fullmatch(r"[A-Za-z0-9+/\r\n]*={0,2}\s*", text) is not None


# For each scalar type: what a message calls it, and its test.
_SCALARS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "int": ("a whole number, without quotes", lambda value: type(value) in (int, float) and value % 1 == 0),
    "number": ("a number, without quotes", lambda value: type(value) in (int, float)),
    "bool": ("true or false, without quotes", lambda value: isinstance(value, bool)),
    "quantity": ("a quantity such as 250m or 64Mi", lambda value: quantities.amount(value) is not None),
    "base64": ("base64", _is_base64),
}


def check_name(parent: Field, path: Path, only_misspelt: bool = False) -> Problem | None:
    """The problem, if the record `parent` has no member with the last key of `path`."""
    key, members = path[-1], parent.members
    if not members or not isinstance(key, str) or key in members:
        return None
    close = nearest(key, members, cutoff=0.8)
    if only_misspelt and not close:
        return None
    fix = f"did you mean {close!r}?" if close else ""
    return Problem(path, f"Kubernetes {VERSION} has no field {format_path(path)}", fix, "unknown-field")


def check_value(value: Any, field: Field, path: Path) -> Problem | None:
    """The problem, if a value that is not null does not have the field's type. It does not look inside the value."""
    if field.is_text and not isinstance(value, str):
        fix = DOTTED_KEY_FIX if isinstance(value, dict) else ""
        return _wrong_type(value, path, "a string", fix)
    if field.is_list and not isinstance(value, list):
        return _wrong_type(value, path, "a list")
    if field.is_map and not isinstance(value, dict):
        return _wrong_type(value, path, "a map")
    if field.type in _SCALARS:
        wanted, accepts = _SCALARS[field.type]
        return None if accepts(value) else Problem(path, f"{format_path(path)} must be {wanted}")
    if field.choices and value not in (*field.choices, "", *_CHOICES_OF_LATER_VERSIONS):
        return Problem(path, f"{format_path(path)} cannot be {value!r}", suggest(value, field.choices))
    return None


def _wrong_type(value: Any, path: Path, wanted: str, fix: str = "") -> Problem:
    return Problem(path, f"{format_path(path)} is {describe(value)}, but must be {wanted}", fix)
