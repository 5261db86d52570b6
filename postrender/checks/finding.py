"""What a rule reports."""

from typing import Literal, NamedTuple

from postrender.checks.manifest import Manifest
from postrender.data.access import Map

Severity = Literal["error", "warning"]


class Finding(NamedTuple):
    manifest: Manifest
    message: str
    fix: Map | None = None  # a step of a profile
    manual_steps: tuple[str, ...] = ()  # what a person must do, in order, where no step can fix it

    # The runner fills these in from the rule.
    rule: str = ""
    severity: Severity = "error"
