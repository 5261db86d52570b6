"""Findings as lines of text, which the other formats quote."""

from collections.abc import Sequence

from postrender.checks.finding import Finding
from postrender.checks.fix_profile import fix_text
from postrender.data.markdown import one_line


def as_text(findings: Sequence[Finding]) -> str:
    lines = []
    for finding in findings:
        manifest = finding.manifest
        lines.append(one_line(f"{manifest.place}: {finding.severity}: {manifest} [{finding.rule}]"))
        lines += [f"  {line}" for line in full_text(finding).split("\n")]
    return "".join(f"{line}\n" for line in lines)


def full_text(finding: Finding) -> str:
    """The message, and below it the cycle, the steps to take by hand and the fix. No name can start a line."""
    lines = [finding.message]
    lines += [f"  {'  '.join(link)}" for link in finding.cycle]
    lines += [f"  {number}. {step}" for number, step in enumerate(finding.manual_steps, 1)]
    if finding.fix:
        lines.append(f"fix: {fix_text(finding.fix)}")
    return "\n".join(map(one_line, lines))


def unfixed_warnings(findings: Sequence[Finding]) -> list[str]:
    """A warning for each finding that --fix has no step for."""
    warnings = []
    for finding in findings:
        if finding.fix is None:
            text = full_text(finding).replace("\n", "\n  ")
            warnings.append(f"{finding.manifest.place}: {finding.manifest}: no step fixes {finding.rule}: {text}")
    return warnings
