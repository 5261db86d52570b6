"""Loads reference_fields.yaml, and finds the rows for a field."""

import os
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from postrender.data.access import Map
from postrender.data.paths import format_path
from postrender.yamltext.parse import parse

POD_SPEC = "PodSpec"  # stands for the kind in the rows that apply to every pod
_WILDCARDS = {"**.": r"(?:.*\.)?", "*": r"[^./]*", "{": "(?:", ",": "|", "}": ")"}


class Row(NamedTuple):
    """What a field names. The `_field` attributes are keys beside that field."""

    form: re.Pattern[str]
    kind: str
    group: str | None
    kind_field: str
    plurals_field: str
    namespace_field: str
    adds_namespace: bool
    any_namespace: bool
    creates: bool
    is_read_by_pod: bool
    when: Mapping[str, Any]
    unless: tuple[str, ...]


@cache
def table() -> Map:
    with open(os.path.join(os.path.dirname(__file__), "reference_fields.yaml"), encoding="utf-8") as file:
        data: Map = parse(file.read()).value
    return data


@lru_cache(maxsize=8192)
def rows_for(group: str, kind: str, keys: tuple[str, ...]) -> tuple[Row, ...]:
    """The rows for the field at `keys`, which is a path without its list indexes."""
    return _first_match(_fields_of(group, kind), keys)


@lru_cache(maxsize=8192)
def conventional_rows(keys: tuple[str, ...]) -> tuple[Row, ...]:
    """As `rows_for`, by the conventions that custom kinds share."""
    return _first_match(table()["conventions"], keys)


@lru_cache(maxsize=1024)
def may_create(group: str, kind: str) -> bool:
    """Whether a field of the kind names an object that is made for it."""
    return any(isinstance(row, dict) and row.get("creates") for row in _fields_of(group, kind).values())


def _matches(pattern: str, text: str) -> bool:
    """Whether one of the table's patterns matches a kind or a path."""
    return _compile(pattern).fullmatch(text) is not None


@lru_cache(maxsize=1024)
def _fields_of(group: str, kind: str) -> Map:
    qualified_kind = f"{group}/{kind}" if group else kind
    fields: Map = {}
    for project in table()["projects"]:
        for pattern, rows in project["kinds"].items():
            is_for_all = pattern == "*" and qualified_kind != POD_SPEC
            if is_for_all or (pattern != "*" and _matches(pattern, qualified_kind)):
                for path, row in rows.items():
                    fields.setdefault(path, row)
    return fields


def _first_match(fields: Map, keys: tuple[str, ...]) -> tuple[Row, ...]:
    path = format_path(keys)
    for pattern, rows in fields.items():
        if _matches(pattern, path):
            return tuple(map(read_row, rows if isinstance(rows, list) else [rows]))
    return ()


@cache
def _compile(pattern: str) -> re.Pattern[str]:
    parts = re.split(r"(\*\*\.|[*{,}])", pattern)
    return re.compile("".join(_WILDCARDS.get(part) or re.escape(part) for part in parts))


def read_row(row: str | Map) -> Row:
    """A row as the table writes it: a kind, or a map."""
    if isinstance(row, str):
        row = {"kind": row}
    return Row(
        form=re.compile(table()["forms"][row.get("form", "name")]),
        kind=row.get("kind", ""),
        group=row.get("group"),
        kind_field=row.get("kindField", ""),
        plurals_field=row.get("pluralsField", ""),
        namespace_field=row.get("namespaceField", ""),
        adds_namespace=row.get("addsNamespace", False),
        any_namespace=row.get("anyNamespace", False),
        creates=row.get("creates", False),
        is_read_by_pod=row.get("readByPod", False),
        when=row.get("when", {}),
        unless=tuple(row["unless"].split(".")) if "unless" in row else (),
    )
