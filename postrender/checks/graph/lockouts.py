"""Builds the graph, solves it for each scenario, and words what it finds. Three rules share the result."""

from collections.abc import Hashable, Iterator
from functools import partial

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding, Link
from postrender.checks.graph import needs
from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.items import BOOTSTRAP_TAINT, COLD_START, WEBHOOK_DEADLOCK, Item, Need, Scenario
from postrender.checks.graph.solver import Fault, find_faults
from postrender.checks.manifest import Manifest

GRAPH_KINDS = needs.KINDS
# A cycle belongs to the first of these that one of its needs has.
_RULES = (WEBHOOK_DEADLOCK, BOOTSTRAP_TAINT, COLD_START)


def lockouts_of(rule: str, context: CheckContext) -> list[Finding]:
    return [finding for finding in context.once(_all_lockouts) if finding.rule == rule]


def _all_lockouts(context: CheckContext) -> list[Finding]:
    graph = Graph(context, needs.OF_WORKLOADS)
    roots = [root for find_roots in needs.ROOTS for root in find_roots(graph)]
    graph.complete()

    # What is proven goes first, so that a doubtful need never hides it.
    removed: set[Hashable] = set()
    findings = []
    for with_doubts in (False, True):
        for scenario in Scenario:
            for fault in find_faults(roots, partial(_counts, scenario, with_doubts), removed):
                if finding := _finding(fault, scenario, is_proven=not with_doubts):
                    findings.append(finding)

    # A doubtful cycle would distract from a proven one on the same resource. It shows once that is fixed.
    at_fault = {(finding.manifest, finding.rule) for finding in findings if finding.is_proven}
    return [one for one in findings if one.is_proven or not one.cycle or (one.manifest, one.rule) not in at_fault]


def _counts(scenario: Scenario, with_doubts: bool, item: Item, need: Need) -> bool:
    if need.scenario not in (Scenario.RESTART, scenario) or (need.doubts and not with_doubts):
        return False
    concerned = (item.manifest, need.remedy.manifest if need.remedy else None)
    return need.rule == COLD_START or not any(one and need.rule in one.ignored_rules for one in concerned)


def _finding(fault: Fault, scenario: Scenario, is_proven: bool) -> Finding | None:
    """None if the stream has no part in it, or a part opts out."""
    item, need = fault[0]
    rule = min((wait.need.rule for wait in fault), key=_RULES.index)
    remedy = need.remedy
    involved = [wait.item.manifest for wait in fault if wait.item.manifest]
    if remedy:
        involved.insert(0, remedy.manifest)
    subject = next((manifest for manifest in involved if not manifest.is_saved), None)
    if subject is None or any(rule in manifest.ignored_rules for manifest in involved):
        return None

    assumed = dict.fromkeys(text for wait in fault for text in (*wait.need.doubts, *wait.need.defaults))
    assuming = f"; this assumes {' and '.join(assumed)}" if assumed else ""
    if need.providers:
        message, cycle = f"{scenario.value}, these wait for each other{assuming}:", tuple(_links(fault))
    else:
        message, cycle = f"{scenario.value}, {item.title} {need.words}{assuming}", ()
    step = remedy.step if remedy and remedy.manifest is subject else None
    advice = () if step else (_advice(need, subject),)
    return Finding(subject, message, step, advice, cycle=cycle, is_proven=is_proven, rule=rule)


def _advice(need: Need, subject: Manifest) -> str:
    remedy = need.remedy
    if remedy is None:
        return "let one of these start without the next, for instance by running it outside the cluster"
    if remedy.advice or remedy.manifest is subject:
        return remedy.advice
    return f"the edit belongs in {remedy.manifest}, which is in the context; check its manifests to get the step"


def _links(cycle: Fault) -> Iterator[Link]:
    """Starts at the item whose need is taken away."""
    while not cycle[0].item.title:
        cycle = [cycle[-1], *cycle[:-1]]
    waiter, words = cycle[0].item, []
    for wait, following in zip(cycle, [*cycle[1:], cycle[0]], strict=True):
        words.append(wait.need.words)
        if following.item.title:
            yield Link(waiter.title, " ".join(filter(None, words)), following.item.title)
            waiter, words = following.item, []
