"""Findings as text, as JSON, and as the profile that fixes them."""

import json
from collections.abc import Sequence
from typing import Any

from postrender.checks.finding import Finding
from postrender.checks.runner import Rule
from postrender.data.access import Map
from postrender.yamltext.edit import edit
from postrender.yamltext.emit import Style
from postrender.yamltext.parse import parse

Findings = Sequence[tuple[Rule, Finding]]


def as_text(findings: Findings) -> str:
    lines = []
    for rule, (manifest, message, fix) in findings:
        reason, *steps = message.split("\n")
        lines += [f"{manifest.place}: {rule.severity}: {manifest} [{rule.name}]", f"  {reason}"]
        lines += [f"    {number}. {step}" for number, step in enumerate(steps, 1)]
        lines += [f"  fix: {Style().flow(_escaped(fix))}"] if fix else []
    return "".join(f"{line}\n" for line in lines)


def as_json(findings: Findings) -> str:
    return _json(
        [
            {
                "rule": rule.name,
                "severity": rule.severity,
                "kind": manifest.kind,
                "name": manifest.name,
                "namespace": manifest.namespace or None,
                "line": manifest.line,
                "message": message,
                "fix": _escaped(fix),
            }
            for rule, (manifest, message, fix) in findings
        ]
    )


def as_profile(findings: Findings, in_json: bool) -> str:
    """Resources that need the same edit share a step, so that the profile stays short on a large stream."""
    steps: dict[str, Map] = {}
    shared: dict[tuple[str, str], dict[str, None]] = {}
    for rule, finding in findings:
        if finding.fix:
            step = {"name": rule.name, **_escaped(finding.fix)}
            field = next((field for field in ("name", "namespace") if field in step.get("match", {})), "")
            value = step["match"].pop(field) if field else None
            key = json.dumps([step, field], sort_keys=True)
            steps.setdefault(key, step)
            if value is not None:
                shared.setdefault((key, field), {})[value] = None
    for (key, field), values in shared.items():
        steps[key]["match"][field] = list(values) if len(values) > 1 else next(iter(values))
    profile = {"steps": list(steps.values())}
    return _json(profile) if in_json else edit(parse(""), profile)


def _escaped(value: Any, is_match: bool = False) -> Any:
    """A copy in which no text of a manifest can become an expression. In a `where`, `${{` means nothing."""
    if isinstance(value, dict):
        return {
            _escaped(key): inner if is_match and key == "where" else _escaped(inner, key == "match")
            for key, inner in value.items()
        }
    if isinstance(value, list):
        return [_escaped(inner) for inner in value]
    return value.replace("${{", "$${{") if isinstance(value, str) else value


def _json(value: Any) -> str:
    return json.dumps(value, indent=2) + "\n"
