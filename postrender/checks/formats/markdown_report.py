"""Findings as a pull request's comment, with each cycle as a Mermaid diagram."""

from collections.abc import Sequence

from postrender.checks.finding import Finding, Link
from postrender.checks.fix_profile import fix_text
from postrender.data.markdown import code, escape, fenced, one_line
from postrender.errors import counted


def as_markdown(findings: Sequence[Finding]) -> str:
    blocks = [f"## postrender check: {_summary(findings)}\n"]
    for finding in findings:
        manifest = finding.manifest
        blocks.append(f"### {finding.severity.capitalize()}: {code(str(manifest))} ({finding.rule})\n")
        blocks.append(f"At {code(manifest.place)}, {escape(finding.message)}\n")
        if finding.cycle:
            blocks.append(fenced(_diagram(finding.cycle), "mermaid"))
        if finding.manual_steps:
            steps = enumerate(finding.manual_steps, 1)
            blocks.append("".join(f"{number}. {escape(step)}\n" for number, step in steps))
        if finding.fix:
            blocks += ["This step fixes it:\n", fenced(f"- {fix_text(finding.fix)}", "yaml")]
    return "\n".join(blocks)


def _summary(findings: Sequence[Finding]) -> str:
    parts = []
    for severity in ("error", "warning"):
        if count := sum(finding.severity == severity for finding in findings):
            parts.append(counted(count, severity))
    return " and ".join(parts) or "no findings"


def _diagram(cycle: Sequence[Link]) -> str:
    names = dict.fromkeys(name for link in cycle for name in (link.waiter, link.provider))
    ids = {name: f"n{number}" for number, name in enumerate(names)}
    lines = [f"  {ids[name]}[{_label(name)}]" for name in names]
    lines += [f"  {ids[link.waiter]} -->|{_label(link.need)}| {ids[link.provider]}" for link in cycle]
    return "\n".join(["flowchart TD", *lines])


def _label(text: str) -> str:
    """In quotes, with Mermaid's code for each character that could be syntax, HTML or Markdown."""
    chars = (char if char.isalnum() or char in " -./,'" else f"#{ord(char)};" for char in one_line(text))
    return f'"{"".join(chars)}"'
