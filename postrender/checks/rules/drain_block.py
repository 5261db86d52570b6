"""A disruption budget that allows no eviction, or a Deployment that returns to the cordoned node.

Either keeps `kubectl drain`, an autoscaler or a node upgrade waiting. A budget is judged with all its pods healthy, and
an autoscaled workload at its minimum. The API server also refuses to evict a pod that two budgets select. A pod that
tolerates every taint tolerates the cordon too; the fix names the taints of a starting node instead.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.fixes import step_for
from postrender.checks.inputs import is_workload
from postrender.checks.manifest import Manifest
from postrender.checks.phrases import listing
from postrender.checks.replicas import AUTOSCALER_KINDS, Replicas, pods_of
from postrender.data.access import Map, get_map, get_maps, peek
from postrender.errors import counted
from postrender.kube.selectors import read_selector, selects
from postrender.kube.taints import TaintPattern, keeps_off, tolerated_taints
from postrender.kube.webhooks.requests import pod_request

SEVERITY = "warning"
KINDS = [is_workload, "PodDisruptionBudget", "Node", *AUTOSCALER_KINDS]
ORDER = 90

_CORDON = TaintPattern("node.kubernetes.io/unschedulable", "", "NoSchedule")
# What a pod that was meant to run anywhere must still tolerate.
_USUAL_TAINTS = (
    "node-role.kubernetes.io/control-plane",
    "node-role.kubernetes.io/master",
    "node.kubernetes.io/not-ready",
    "node.kubernetes.io/network-unavailable",
    "node.cloudprovider.kubernetes.io/uninitialized",
    "node.cilium.io/agent-not-ready",
    "CriticalAddonsOnly",
)
# A drain leaves a DaemonSet's pods alone, and those of the others end by themselves or do not exist.
_NOT_DRAINED = ("DaemonSet", "Job", "CronJob", "PodTemplate")


def find(context: CheckContext) -> Iterator[Finding]:
    yield from _budgets(context)
    for manifest in context.each(context.stream):
        if (manifest.group, manifest.kind) == ("apps", "Deployment") and peek(manifest.data, "spec", "replicas") != 0:
            yield from _returning_pods(context, manifest)


class _Workloads:
    """The cluster's workloads, indexed so that a budget need not look at each."""

    def __init__(self, context: CheckContext) -> None:
        self._labels: dict[Manifest, Mapping[str, str]] = {}
        self._index: dict[tuple[str | None, ...], list[Manifest]] = defaultdict(list)
        for manifest in context.each(context.cluster):
            pods = manifest.pods()
            if pods and not peek(manifest.data, "metadata", "ownerReferences"):  # its owner counts for it
                labels = self._labels[manifest] = pod_request(pods[0]).labels
                self._index[manifest.namespace,].append(manifest)
                for label in labels.items():
                    self._index[(manifest.namespace, *label)].append(manifest)

    def selected_by(self, budget: Manifest) -> list[Manifest]:
        spec = get_map(budget.data, "spec")
        terms = read_selector(spec, "selector")
        if spec.get("selector") is None or (not terms and budget.api_version.endswith("beta1")):
            return []
        candidates = self._index[budget.namespace,]
        for term in terms:
            if term.operator == "In":
                having = [self._index[(budget.namespace, term.key, value)] for value in set(term.values)]
                if sum(map(len, having)) < len(candidates):
                    candidates = [workload for workloads in having for workload in workloads]
        return [workload for workload in candidates if selects(terms, self._labels[workload])]


def _budgets(context: CheckContext) -> Iterator[Finding]:
    budgets = [one for one in context.cluster if (one.group, one.kind) == ("policy", "PodDisruptionBudget")]
    if not budgets:
        return
    workloads, replicas = _Workloads(context), Replicas(context)
    budgets_of = defaultdict(list)
    for budget in context.each(budgets):
        selected = workloads.selected_by(budget)
        drained = [one for one in selected if one.kind not in _NOT_DRAINED and replicas.count(one)]
        for workload in drained:
            budgets_of[workload].append(budget)
        if selected and not drained:
            continue
        lasting = [one for one in selected if one.kind == "DaemonSet"] + drained
        problem = _why_no_eviction(get_map(budget.data, "spec"), lasting, replicas)
        if problem and not budget.is_saved:
            options = {"remove": ["spec.minAvailable"], "set": {"spec.maxUnavailable": 1}}
            yield Finding(budget, f"a drain never ends: {problem}", step_for(context, budget, "fields", options))
        elif problem:
            for workload in drained:
                if not workload.is_saved:
                    yield Finding(workload, f"a drain never ends: in {budget}, {problem}; add a replica, or loosen it")

    for workload, own in budgets_of.items():
        culprit = next((one for one in (*own, workload) if not one.is_saved), None)
        if len({budget.name for budget in own}) > 1 and culprit:
            names = listing(budget.name for budget in own)
            problem = f"the pods of {workload} have several budgets ({names}), so the API server evicts none"
            yield Finding(culprit, f"a drain never ends: {problem}; keep one budget")


def _why_no_eviction(spec: Map, selected: Sequence[Manifest], replicas: Replicas) -> str:
    """Empty if the budget allows one."""
    names = listing(selected) or "its pods"
    if pods_of(spec.get("maxUnavailable"), 1, round_up=True) == 0:
        return f"maxUnavailable {spec['maxUnavailable']} allows no eviction of {names}"
    minimum = spec.get("minAvailable")
    if minimum == "100%":
        return f"minAvailable 100% allows no eviction of {names}"
    if not selected or any(workload.kind == "DaemonSet" for workload in selected):
        return ""  # the number of pods is unknown
    total = sum(replicas.count(workload) for workload in selected)
    if (pods_of(minimum, total, round_up=True) or 0) < total:
        return ""
    problem = f"minAvailable {minimum} allows no eviction of {names}, with {counted(total, 'pod')}"
    if any(replicas.is_autoscaled(workload) for workload in selected):
        problem += "; this assumes that the autoscaler is at its minimum"
    return problem


def _returning_pods(context: CheckContext, manifest: Manifest) -> Iterator[Finding]:
    spec = manifest.pods()[0].template["spec"]
    tolerations = get_maps(spec, "tolerations")
    if spec.get("nodeName"):
        problem = "its nodeName bypasses the scheduler, so an evicted pod returns to the cordoned node"
        yield Finding(manifest, f"{problem}; select the node by its label kubernetes.io/hostname instead")
    elif not keeps_off(_CORDON, tolerations):
        problem = f"it tolerates {_CORDON.key}, so an evicted pod can return to the cordoned node"
        options = {"set": {"spec.template.spec.tolerations": _without_cordon(context, tolerations)}}
        yield Finding(manifest, f"{problem}, which then never empties", step_for(context, manifest, "fields", options))


def _without_cordon(context: CheckContext, tolerations: list[Map]) -> list[Map]:
    """The same tolerations, as far as the taints are known, but for the cordon."""
    seen = [taint.key for taints in (context.taints, *context.nodes_by_taints) for taint in taints]
    keys = [key for key in dict.fromkeys([*_USUAL_TAINTS, *seen]) if key != _CORDON.key]
    result = []
    for toleration in tolerations:
        pattern = tolerated_taints(toleration)
        if not pattern.covers(_CORDON):
            result.append(toleration)
        elif pattern.key is None:
            result += [{"key": key, "operator": "Exists", "effect": "NoSchedule"} for key in keys]
            if pattern.effect is None:
                result.append({**toleration, "effect": "NoExecute"})
    return result
