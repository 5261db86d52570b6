"""Prints findings: in each format of FORMATS, and as the profile that fixes them."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from postrender.checks.finding import Finding
from postrender.data.access import Map
from postrender.yamltext.edit import edit
from postrender.yamltext.emit import Style
from postrender.yamltext.parse import parse


def as_text(findings: Sequence[Finding]) -> str:
    lines = []
    for finding in findings:
        manifest = finding.manifest
        lines.append(f"{manifest.place}: {finding.severity}: {manifest} [{finding.rule}]")
        lines.append(f"  {finding.message}")
        for number, step in enumerate(finding.manual_steps, 1):
            lines.append(f"    {number}. {step}")
        if finding.fix:
            lines.append(f"  fix: {Style().flow(_escape_expressions(finding.fix))}")
    return "".join(f"{line}\n" for line in lines)


def as_json(findings: Sequence[Finding]) -> str:
    objects = [
        {
            "rule": finding.rule,
            "severity": finding.severity,
            "kind": finding.manifest.kind,
            "name": finding.manifest.name,
            "namespace": finding.manifest.namespace or None,
            "line": finding.manifest.line,
            "message": "\n".join([finding.message, *finding.manual_steps]),
            "fix": _escape_expressions(finding.fix),
        }
        for finding in findings
    ]
    return _json_text(objects)


# The choices of `check --format`. A new format is a function above and a row here.
FORMATS: dict[str, Callable[[Sequence[Finding]], str]] = {
    "text": as_text,
    "json": as_json,
}


def as_profile(findings: Sequence[Finding], in_json: bool) -> str:
    """The output of `check --fix`."""
    steps = [{"name": finding.rule, **_escape_expressions(finding.fix)} for finding in findings if finding.fix]
    profile = {"steps": _combine_steps(steps)}
    if in_json:
        return _json_text(profile)
    return edit(parse(""), profile)


def unfixed_warnings(findings: Sequence[Finding]) -> list[str]:
    """A warning for each finding that `as_profile` has no step for."""
    warnings = []
    for finding in findings:
        if finding.fix is None:
            headline = f"{finding.manifest.place}: {finding.manifest}: no step fixes {finding.rule}: {finding.message}"
            warnings.append("\n  ".join([headline, *finding.manual_steps]))
    return warnings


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


def _escape_expressions(value: Any, is_match: bool = False) -> Any:
    """A copy of a step in which no text of a manifest can become an expression."""
    if isinstance(value, str):
        return value.replace("${{", "$${{")
    if isinstance(value, list):
        return [_escape_expressions(item) for item in value]
    if not isinstance(value, dict):
        return value
    escaped = {}
    for key, inner in value.items():
        if is_match and key == "where":
            escaped[key] = inner  # `${{` means nothing there
        else:
            escaped[_escape_expressions(key)] = _escape_expressions(inner, is_match=key == "match")
    return escaped


def _json_text(value: Any) -> str:
    return json.dumps(value, indent=2) + "\n"
