"""Checks one value against a CRD's schema. No problem shows the value, since a custom resource may hold a secret."""

from collections.abc import Callable, Iterator
from typing import Any

from postrender.data.values import Path, same
from postrender.errors import suggest
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import CIDR, ip_version
from postrender.kube.validation.problem import Problem
from postrender.kube.validation.single_fields import is_base64, is_time, is_whole, quotes_fix, wrong_type

_TYPES: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "object": ("a map", lambda value: isinstance(value, dict)),
    "array": ("a list", lambda value: isinstance(value, list)),
    "string": ("a string", lambda value: isinstance(value, str)),
    "boolean": ("true or false", lambda value: isinstance(value, bool)),
    "integer": ("a whole number", is_whole),
    "number": ("a number", lambda value: type(value) in (int, float)),
    "int-or-string": ("a whole number or a string", lambda value: isinstance(value, str) or is_whole(value)),
}
_FORMATS: dict[str, Callable[[str], object]] = {
    "byte": is_base64,
    "date-time": lambda text: is_time(text.upper()),
    "ipv4": ip_version,
    "ipv6": ip_version,
    "cidr": CIDR.accepts,
}
_PATTERN_SECONDS = 0.2
_SIZES: dict[type, tuple[str, str]] = {
    str: ("Length", "characters"),
    list: ("Items", "entries"),
    dict: ("Properties", "keys"),
}


def check_type(value: Any, schema: Cursor, path: Path) -> Problem | None:
    name = "int-or-string" if schema["x-kubernetes-int-or-string"] else schema["type"].text
    if name not in _TYPES:
        return None
    wanted, accepts = _TYPES[name]
    if accepts(value):
        return None
    return wrong_type(value, path, wanted, "" if name in ("object", "array") else quotes_fix(value))


def check_bounds(value: Any, schema: Cursor, path: Path) -> Iterator[Problem]:
    choices = [choice.value for choice in schema["enum"]]
    if choices and not any(same(value, choice) for choice in choices):
        yield Problem(path, "{path} is not one of its CRD's choices", suggest(str(value), map(str, choices)))
    for reason in _broken_bounds(value, schema):
        yield Problem(path, f"{{path}} {reason}")


def _broken_bounds(value: Any, schema: Cursor) -> Iterator[str]:
    if type(value) in _SIZES:
        suffix, unit = _SIZES[type(value)]
        fewest, most = schema[f"min{suffix}"].number, schema[f"max{suffix}"].number
        if fewest is not None and len(value) < fewest:
            yield "must not be empty" if fewest == 1 else f"must have at least {fewest} {unit}"
        if most is not None and len(value) > most:
            yield f"must have at most {most} {unit}"
    if isinstance(value, str):
        if schema["pattern"].text and not _may_match(schema["pattern"].text, value):
            yield f"must match {schema['pattern'].text}"
        form = schema["format"].text
        if form in _FORMATS and not _FORMATS[form](value):
            yield f"must have the format {form}"
    elif type(value) in (int, float):
        yield from _broken_number_bounds(value, schema)


def _broken_number_bounds(value: float, schema: Cursor) -> Iterator[str]:
    low, high, step = schema["minimum"].number, schema["maximum"].number, schema["multipleOf"].number
    if low is not None and (value < low or (value == low and schema["exclusiveMinimum"])):
        yield f"must be above {low}" if schema["exclusiveMinimum"] else f"must be at least {low}"
    if high is not None and (value > high or (value == high and schema["exclusiveMaximum"])):
        yield f"must be below {high}" if schema["exclusiveMaximum"] else f"must be at most {high}"
    if step and is_whole(step) and value % step:
        yield f"must be a multiple of {step}"


def _may_match(pattern: str, text: str) -> bool:
    """True also where the expression, which is written for Go, cannot be read or takes too long."""
    import regex

    try:
        return regex.search(pattern.replace(r"\z", r"\Z"), text, timeout=_PATTERN_SECONDS) is not None
    except (regex.error, TimeoutError):
        return True
