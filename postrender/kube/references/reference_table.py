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


class SelectorRow(NamedTuple):
    """Where a label selector is, what it picks, and in which namespaces. Paths are relative to the map around it."""

    keys: tuple[str, ...]  # its path without list indexes
    target: str
    any_namespace_if: tuple[str, ...]
    root_namespaces: tuple[str, ...]
    namespaces_field: tuple[str, ...]
    namespace_selector_field: str


def rows_for(group: str, kind: str, keys: tuple[str, ...]) -> tuple[Row, ...]:
    """The rows for the field at `keys`, which is a path without its list indexes."""
    return _rows_at(_patterns_of("kinds", group, kind), keys)


@lru_cache(maxsize=8192)
def conventional_rows(keys: tuple[str, ...]) -> tuple[Row, ...]:
    """As `rows_for`, by the conventions that custom kinds share."""
    return _first_match(table()["conventions"], keys)


def label_rows(key: object) -> tuple[Row, ...]:
    """The rows for the value that a selector asks of this label."""
    row = table()["labels"].get(key) if isinstance(key, str) else None
    return (_read_row(row),) if row else ()


def selector_rows(group: str, kind: str) -> tuple[SelectorRow, ...]:
    return _selector_rows(_patterns_of("selectors", group, kind))


def may_create(group: str, kind: str) -> bool:
    """Whether a field of the kind names an object that is made for it."""
    fields = _fields_under("kinds", _patterns_of("kinds", group, kind))
    return any(isinstance(row, dict) and row.get("creates") for row in fields.values())


@cache
def _patterns_of(section: str, group: str, kind: str) -> tuple[str, ...]:
    """The patterns that apply to a kind. The other caches go by these, so all unknown kinds share one entry."""
    qualified_kind = f"{group}/{kind}" if group else kind
    if qualified_kind == POD_SPEC:
        return (POD_SPEC,)
    return tuple(text for text, pattern in _kind_patterns(section) if text == "*" or pattern.fullmatch(qualified_kind))


@cache
def _kind_patterns(section: str) -> list[tuple[str, re.Pattern[str]]]:
    texts = dict.fromkeys(text for project in table()["projects"] for text in project.get(section, ()))
    return [(text, _compile(text)) for text in texts]


@cache
def _fields_under(section: str, patterns: tuple[str, ...]) -> Map:
    fields: Map = {}
    for project in table()["projects"]:
        for pattern, rows in project.get(section, {}).items():
            if pattern in patterns:
                for path, row in rows.items():
                    fields.setdefault(path, row)
    return fields


@lru_cache(maxsize=8192)
def _rows_at(patterns: tuple[str, ...], keys: tuple[str, ...]) -> tuple[Row, ...]:
    return _first_match(_fields_under("kinds", patterns), keys)


@cache
def _selector_rows(patterns: tuple[str, ...]) -> tuple[SelectorRow, ...]:
    return tuple(_read_selector_row(path, row) for path, row in _fields_under("selectors", patterns).items())


def _first_match(fields: Map, keys: tuple[str, ...]) -> tuple[Row, ...]:
    path = format_path(keys)
    for pattern, rows in fields.items():
        if _compile(pattern).fullmatch(path):
            return tuple(map(_read_row, rows if isinstance(rows, list) else [rows]))
    return ()


@cache
def _compile(pattern: str) -> re.Pattern[str]:
    parts = re.split(r"(\*\*\.|[*{,}])", pattern)
    return re.compile("".join(_WILDCARDS.get(part) or re.escape(part) for part in parts))


def _read_row(row: str | Map) -> Row:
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
        unless=_keys(row.get("unless")),
    )


def _read_selector_row(path: str, row: str | Map) -> SelectorRow:
    if isinstance(row, str):
        row = {"kind": row}
    return SelectorRow(
        keys=_keys(path),
        target=row["kind"],
        any_namespace_if=_keys(row.get("anyNamespaceIf")),
        root_namespaces=tuple(row.get("rootNamespaces", ())),
        namespaces_field=_keys(row.get("namespacesField")),
        namespace_selector_field=row.get("namespaceSelectorField", ""),
    )


def _keys(path: str | None) -> tuple[str, ...]:
    return tuple(path.split(".")) if path else ()
