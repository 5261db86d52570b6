"""Findings as the workflow commands by which GitHub Actions annotates a file."""

from collections.abc import Sequence

from postrender.checks.finding import Finding
from postrender.checks.formats.text_report import full_text
from postrender.data.markdown import one_line


def as_github(findings: Sequence[Finding]) -> str:
    return "".join(f"{_command(finding)}\n" for finding in findings)


def _command(finding: Finding) -> str:
    manifest = finding.manifest
    properties = {"title": f"{finding.rule}: {manifest}"}
    message = full_text(finding)
    if manifest.location.file:
        properties = {"file": manifest.location.file.removeprefix("./"), "line": str(manifest.line), **properties}
    else:
        message += f"\nin {one_line(manifest.place)}"
    listed = ",".join(f"{key}={_escape_property(value)}" for key, value in properties.items())
    return f"::{finding.severity} {listed}::{_escape(message)}"


def _escape(text: str) -> str:
    return text.replace("%", "%25").replace("\n", "%0A")


def _escape_property(text: str) -> str:
    return _escape(one_line(text)).replace(":", "%3A").replace(",", "%2C")
