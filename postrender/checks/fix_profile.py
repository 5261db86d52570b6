"""Writes the findings' fixes as steps of a profile."""

import json
from collections.abc import Sequence
from typing import Any

from postrender.checks.finding import Finding
from postrender.data.access import Map
from postrender.yamltext.edit import edit
from postrender.yamltext.emit import Style
from postrender.yamltext.parse import parse


def fix_text(step: Map) -> str:
    """One step on one line, as -e takes it."""
    return Style().flow(escape_expressions(step))


def as_profile(findings: Sequence[Finding], in_json: bool) -> str:
    """The output of `check --fix`."""
    steps = [{"name": finding.rule, **escape_expressions(finding.fix)} for finding in findings if finding.fix]
    profile = {"steps": _combine_steps(steps)}
    if in_json:
        return json.dumps(profile, indent=2) + "\n"
    return edit(parse(""), profile)


def _combine_steps(steps: list[Map]) -> list[Map]:
    """Makes one step of those that differ only in the name, or else the namespace, that they match.

    This keeps the profile short on a large stream. The steps are edited in place.
    """
    combined: dict[str, Map] = {}
    matched_values: dict[tuple[str, str], list[str]] = {}  # by the combined step's key and the field of its match
    for step in steps:
        match = step.get("match", {})
        field = "name" if "name" in match else "namespace"
        value = match.pop(field, None)
        key = json.dumps([step, field, value is None], sort_keys=True)
        combined.setdefault(key, step)
        if value is not None:
            matched_values.setdefault((key, field), []).append(value)

    for (key, field), values in matched_values.items():
        distinct = list(dict.fromkeys(values))
        combined[key]["match"][field] = distinct if len(distinct) > 1 else distinct[0]
    return list(combined.values())


def escape_expressions(value: Any, is_match: bool = False) -> Any:
    """A copy of a step in which no text of a manifest can become an expression."""
    if isinstance(value, str):
        return value.replace("${{", "$${{")
    if isinstance(value, list):
        return [escape_expressions(item) for item in value]
    if not isinstance(value, dict):
        return value
    escaped = {}
    for key, inner in value.items():
        if is_match and key == "where":
            escaped[key] = inner  # `${{` means nothing there
        else:
            escaped[escape_expressions(key)] = escape_expressions(inner, is_match=key == "match")
    return escaped
