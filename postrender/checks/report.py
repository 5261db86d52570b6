"""The choices of `check --format`."""

from collections.abc import Sequence
from importlib import import_module

from postrender.checks.finding import Finding

# Each is a file formats/NAME_report.py with a function as_NAME.
FORMATS = ("text", "json", "markdown", "sarif", "github")


def format_findings(findings: Sequence[Finding], name: str) -> str:
    module = import_module(f"postrender.checks.formats.{name}_report")
    text: str = getattr(module, f"as_{name}")(findings)
    return text
