"""What a rule reports."""

from typing import Literal, NamedTuple

from postrender.checks.manifest import Manifest
from postrender.data.access import Map

Severity = Literal["error", "warning"]


class Link(NamedTuple):
    """One line of a chain. Its three parts read as a sentence."""

    waiter: str  # "Deployment policy/gate"
    need: str  # "needs admission of its pods by"
    provider: str  # "webhook gate.example.com"


class Finding(NamedTuple):
    manifest: Manifest
    message: str
    fix: Map | None = None  # a step of a profile
    manual_steps: tuple[str, ...] = ()  # what a person must do, in order, where no step can fix it
    cycle: tuple[Link, ...] = ()  # follows the message; each provider is the next waiter, and the last is the first
    is_proven: bool = True  # False makes it a warning, and its message then names what it assumes

    # The runner fills these in from the rule.
    rule: str = ""
    severity: Severity = "error"
