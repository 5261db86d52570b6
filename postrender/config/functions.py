"""How an expression reads data: fields, methods, and the filters and tests that postrender adds to Jinja2's.

Each must take time in proportion to its input. Those that convert text are in conversions.py.
"""

import re
from collections.abc import Callable
from typing import Any

from postrender.data import globs
from postrender.errors import StepError

NOT_FOUND = object()
METHODS = {
    dict: ("get", "items", "keys", "values"),
    list: ("count", "index"),
    str: (
        *("count", "endswith", "find", "isdigit", "join", "lower", "lstrip", "partition", "removeprefix"),
        *("removesuffix", "replace", "rpartition", "rsplit", "rstrip", "split", "splitlines", "startswith"),
        *("strip", "upper"),
    ),
}
_RFC_3339 = (
    r"([0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2})(?:\.[0-9]+)?(?:Z|[-+](?:[01][0-9]|2[0-3]):[0-5][0-9])"
)


def read_field(data: Any, key: Any) -> Any:
    """`data[key]`, or NOT_FOUND."""
    if not isinstance(data, (dict, list, tuple, str)):
        return NOT_FOUND
    try:
        return data[key]
    except (LookupError, TypeError):
        return NOT_FOUND


def _charts(data: Any, *patterns: str) -> list[dict[str, Any]]:
    """The name, version and values of each chart that a resource installs, or of those that the globs name."""
    from postrender.edits.helm.helm_releases import releases_in
    from postrender.kube.resource import Resource, type_of

    resource_type = type_of(data)
    if not resource_type:
        return []
    releases = releases_in(Resource(*resource_type, data))
    return [
        {"name": release.names[0], "version": release.version, "values": release.values()}
        for release in releases
        if release.is_named(patterns or ["*"])
    ]


def _rfc3339(text: Any, what: str = "the value") -> Any:
    """The text itself, if Go's time.Parse would take it. The error names `what`, since the text may be a Secret's."""
    from datetime import datetime

    found = re.fullmatch(_RFC_3339, text) if isinstance(text, str) else None
    try:
        datetime.fromisoformat(found[1] if found else "")
    except ValueError:
        raise StepError(f"{what} is not an RFC 3339 time", "write it like 2031-05-17T09:30:00Z") from None
    return text


def _version_below(text: Any, bound: Any) -> bool:
    """Whether a version, or all of a range, is known to be below the bound."""
    from postrender.kube import versions

    if not (isinstance(bound, str) and re.fullmatch(r"v?[0-9]{1,9}(?:\.[0-9]{1,9}){0,2}", bound)):
        raise StepError("versionbelow needs a version in quotes", "write it like versionbelow('1.14')")
    return isinstance(text, str) and len(text) < 200 and versions.is_below(text, bound)


def _round(number: Any, digits: int = 0) -> Any:
    return round(number, max(min(digits, 20), -20))


def _whole_number(value: Any) -> int:
    """`int` as the last word of a value. Jinja2's own gives 0 for a typo, which would scale a workload down."""
    if value is None:
        return 0
    try:
        return int(value)
    except (TypeError, ValueError):
        pass
    try:
        return int(float(value))
    except (TypeError, ValueError):
        raise StepError("int was given a value that is no number", "correct it, or give a fallback: int(0)") from None


def _sum(numbers: Any) -> Any:
    return sum(numbers)


def _matches_regex(text: Any, pattern: str) -> bool:
    from postrender.edits.text_replacement import matches_whole

    return isinstance(text, str) and matches_whole(pattern, text)


STRICT_INT = "int without a fallback"  # no expression can spell this name
FILTERS: dict[str, Callable[..., Any]] = {
    # Jinja2's own versions of these have options that can take unbounded time.
    "round": _round,
    "sum": _sum,
    STRICT_INT: _whole_number,
    "charts": _charts,
    "rfc3339": _rfc3339,
}
TESTS: dict[str, Callable[..., bool]] = {
    "glob": lambda text, *patterns: isinstance(text, str) and globs.matches(patterns, text),
    "regex": _matches_regex,
    "versionbelow": _version_below,
}
