"""Findings as SARIF 2.1.0, for code scanning."""

import json
import os
import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from postrender import __version__
from postrender.checks.finding import Finding
from postrender.checks.formats.text_report import full_text
from postrender.checks.runner import RULES, Rule
from postrender.data.access import Map


def as_sarif(findings: Sequence[Finding]) -> str:
    driver = {"name": "postrender", "version": __version__, "rules": [_rule(rule) for rule in RULES.values()]}
    run = {"tool": {"driver": driver}, "results": [_result(finding) for finding in findings]}
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2) + "\n"


def _rule(rule: Rule) -> Map:
    summary = rule.doc.partition("\n")[0]
    text = " ".join(rule.doc.split())
    return {
        "id": rule.name,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": text},
        "help": {"text": text},
        "defaultConfiguration": {"level": rule.severity},
    }


def _result(finding: Finding) -> Map:
    manifest = finding.manifest
    # GitHub takes no result without a file, so what was piped in gets a name too.
    physical: Map = {"artifactLocation": {"uri": _uri(manifest.location.file or "stdin")}}
    if manifest.line > 0:
        physical["region"] = {"startLine": manifest.line}
    # Unlike the line, this stays the same when the chart changes elsewhere.
    identity = json.dumps([finding.rule, str(manifest), finding.cycle, finding.fix], sort_keys=True)
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": _plain(f"{manifest}: {full_text(finding)}")},
        "locations": [
            {
                "physicalLocation": physical,
                "logicalLocations": [{"fullyQualifiedName": str(manifest), "kind": "resource"}],
            }
        ],
        "partialFingerprints": {"finding/v1": sha256(identity.encode()).hexdigest()},
    }


def _uri(file: str) -> str:
    return Path(file).as_uri() if os.path.isabs(file) else quote(os.fsencode(Path(file).as_posix()))


def _plain(text: str) -> str:
    """In a SARIF message, `[text](target)` is a link and `{0}` a placeholder."""
    return re.sub(r"\{[0-9]+\}", r"{\g<0>}", text.replace("](", r"\]("))
