"""Findings as a JSON list."""

import json
from collections.abc import Sequence

from postrender.checks.finding import Finding
from postrender.checks.fix_profile import escape_expressions


def as_json(findings: Sequence[Finding]) -> str:
    objects = [
        {
            "rule": finding.rule,
            "severity": finding.severity,
            "kind": finding.manifest.kind,
            "name": finding.manifest.name,
            "namespace": finding.manifest.namespace or None,
            "line": finding.manifest.line,
            "message": "\n".join([finding.message, *map(" ".join, finding.cycle), *finding.manual_steps]),
            "fix": escape_expressions(finding.fix),
        }
        for finding in findings
    ]
    return json.dumps(objects, indent=2) + "\n"
