"""The table of rules. The rule `a-b` is the module a_b.py: its docstring, its SEVERITY and its function `find`."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import Literal, NamedTuple

from postrender.checks.finding import Finding, narrowed
from postrender.checks.manifests import IGNORE, Manifests
from postrender.errors import suggest

_NAMES = (
    "daemonset-taints",
    "bootstrap-taint",
    "webhook-deadlock",
    "webhook-capture",
    "critical-pod",
    "control-plane-stall",
    "immutable-change",
)


class Rule(NamedTuple):
    name: str
    severity: Literal["error", "warning"]
    doc: str  # a summary line, then prose
    find: Callable[[Manifests], Iterable[Finding]]


def _load(name: str) -> Rule:
    module = import_module(f"postrender.checks.rules.{name.replace('-', '_')}")
    return Rule(name, module.SEVERITY, (module.__doc__ or "").strip(), module.find)


RULES = {name: _load(name) for name in _NAMES}


def run_rules(manifests: Manifests, warn: Callable[[str], None]) -> list[tuple[Rule, Finding]]:
    """The findings in the order of the stream, without those that a resource opts out of."""
    found: list[tuple[Rule, Finding]] = []
    with manifests.locating():
        for manifest in manifests.each(manifests.stream):
            for name in (name for name in manifest.ignored_rules if name not in RULES):
                warn(f"{manifest.place}: {manifest}: {IGNORE} names the unknown rule {name!r}; {suggest(name, RULES)}")
        for rule in RULES.values():
            found += [(rule, finding) for finding in _findings(rule, manifests)]
    places = {manifest.serial: place for place, manifest in enumerate(manifests.stream)}
    return sorted(found, key=lambda pair: places[pair[1].manifest.serial])


def _findings(rule: Rule, manifests: Manifests) -> Iterator[Finding]:
    spared = {manifest.name for manifest in manifests.stream if rule.name in manifest.ignored_rules}
    # Two files of context may hold the same object.
    distinct = {(one.manifest.serial, one.message, repr(one.fix)): one for one in rule.find(manifests)}
    for manifest, message, fix in distinct.values():
        if rule.name in manifest.ignored_rules:
            continue
        if fix and spared and (manifest.name in spared or "name" not in fix.get("match", {})):
            fix = narrowed(fix, f"not {rule.name!r} in resource.metadata.annotations[{IGNORE!r}]")
        yield Finding(manifest, message, fix)
