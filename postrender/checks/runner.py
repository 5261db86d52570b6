"""Finds the rules by their files, and runs them. rules/__init__.py says what such a file contains."""

import pkgutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from typing import NamedTuple

from postrender.checks import rules as rules_package
from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding, Severity
from postrender.checks.fixes import with_condition
from postrender.checks.inputs import KindTest
from postrender.checks.manifest import IGNORE_ANNOTATION
from postrender.errors import suggest

_DEFAULT_ORDER = 100


class Rule(NamedTuple):
    name: str
    doc: str  # a summary line, then prose
    severity: Severity
    kinds: Sequence[KindTest]
    order: int
    find: Callable[[CheckContext], Iterable[Finding]]


def load_rules() -> dict[str, Rule]:
    """Every rule by its name, in the order in which they run."""
    rules = []
    for file in pkgutil.iter_modules(rules_package.__path__):
        module = import_module(f"{rules_package.__name__}.{file.name}")
        rules.append(
            Rule(
                name=file.name.replace("_", "-"),
                doc=(module.__doc__ or "").strip(),
                severity=module.SEVERITY,
                kinds=module.KINDS,
                order=getattr(module, "ORDER", _DEFAULT_ORDER),
                find=module.find,
            )
        )
    rules.sort(key=lambda rule: (rule.order, rule.name))
    return {rule.name: rule for rule in rules}


RULES = load_rules()


def needed_kinds(rules: Iterable[Rule]) -> list[KindTest]:
    """The `kinds` of a CheckContext for these rules."""
    return [kind for rule in rules for kind in rule.kinds]


def run_rules(rules: Iterable[Rule], context: CheckContext, warn: Callable[[str], None]) -> list[Finding]:
    """The findings in the order of the stream, without those that a resource opts out of."""
    findings: list[Finding] = []
    with context.locate_errors():
        _warn_of_unknown_rules(context, warn)
        for rule in rules:
            findings.extend(_run_rule(rule, context))
    positions = {manifest: position for position, manifest in enumerate(context.stream)}
    return sorted(findings, key=lambda finding: positions[finding.manifest])


def _warn_of_unknown_rules(context: CheckContext, warn: Callable[[str], None]) -> None:
    for manifest in context.each(context.stream):
        for name in manifest.ignored_rules:
            if name not in RULES:
                problem = f"{IGNORE_ANNOTATION} names the unknown rule {name!r}"
                warn(f"{manifest.place}: {manifest}: {problem}; {suggest(name, RULES)}")


def _run_rule(rule: Rule, context: CheckContext) -> Iterator[Finding]:
    opted_out_names = {manifest.name for manifest in context.stream if rule.name in manifest.ignored_rules}
    for finding in _distinct(rule.find(context)):
        if rule.name in finding.manifest.ignored_rules:
            continue
        fix = finding.fix
        if fix and opted_out_names:
            matches_any_name = "name" not in fix.get("match", {})
            if matches_any_name or finding.manifest.name in opted_out_names:
                fix = with_condition(fix, f"not {rule.name!r} in resource.metadata.annotations[{IGNORE_ANNOTATION!r}]")
        yield finding._replace(fix=fix, rule=rule.name, severity=rule.severity if finding.is_proven else "warning")


def _distinct(findings: Iterable[Finding]) -> Iterable[Finding]:
    """Two files of saved objects may contain the same one, and each would give the finding."""
    return {(found.manifest, found.message, found.cycle, repr(found.fix)): found for found in findings}.values()
