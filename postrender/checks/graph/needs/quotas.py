"""A pod needs its namespace's quotas to admit it, and on GKE a quota for a system priority class."""

from collections import defaultdict
from collections.abc import Iterator

from postrender.checks.context import CheckContext
from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.items import Cost, Need, Remedy
from postrender.checks.graph.workloads import Workload
from postrender.checks.manifest import Manifest
from postrender.checks.phrases import listing
from postrender.data.access import get_map, get_maps, get_text, get_texts, peek
from postrender.kube.quantities import amount
from postrender.kube.selectors import Term, selects

KINDS = ["ResourceQuota", "LimitRange"]
_SYSTEM_CLASSES = ["system-node-critical", "system-cluster-critical"]
_GKE_QUOTA = "gcp-critical-pods"
# A quota on one of these refuses a container that does not state it.
_MUST_BE_STATED = ("cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory")


def find_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    assert workload.manifest
    in_namespace = graph.context.once(_by_namespace)[workload.namespace]
    quotas = [one for one in in_namespace if one.kind == "ResourceQuota" and _applies(one, workload)]
    has_defaults = any(manifest.kind == "LimitRange" for manifest in in_namespace)
    for quota in quotas:
        hard = get_map(quota.data, "spec", "hard")
        unstated = [name for name in _MUST_BE_STATED if name in hard and not _states(workload, name)]
        if any(amount(hard.get(name)) == 0 for name in ("pods", "count/pods")):
            remedy = Remedy(workload.manifest, Cost.BY_HAND, advice="raise the quota")
            yield Need(f"gets no pods: {quota} allows none", [], remedy)
        elif unstated and not has_defaults:
            remedy = Remedy(workload.manifest, Cost.BY_HAND, advice="set them in each container, or add a LimitRange")
            words = f"gets no pods: {quota} counts {listing(unstated)}, which one of its containers does not state"
            yield Need(words, [], remedy, doubts=["that no LimitRange or webhook fills them in"])

    priority = get_text(workload.spec, "priorityClassName")
    is_limited = priority in _SYSTEM_CLASSES and graph.context.find("ResourceQuota", _GKE_QUOTA, "kube-system")
    if is_limited and workload.namespace and not any(map(_class_terms, quotas)):
        words = f"gets no pods: GKE admits the class {priority} only in a namespace whose quota names it"
        yield Need(words, [], Remedy(workload.manifest, Cost.SETTING, _add_quota(workload.namespace)))


def _by_namespace(context: CheckContext) -> dict[str | None, list[Manifest]]:
    found = defaultdict(list)
    for manifest in context.cluster:
        if manifest.kind in KINDS:
            found[manifest.namespace].append(manifest)
    return found


def _class_terms(quota: Manifest) -> list[Term]:
    expressions = get_maps(get_map(quota.data, "spec", "scopeSelector"), "matchExpressions")
    return [
        Term(get_text(one, "scopeName"), get_text(one, "operator"), tuple(get_texts(one, "values")))
        for one in expressions
    ]


def _applies(quota: Manifest, workload: Workload) -> bool:
    """False also for a quota with other scopes than priority classes."""
    terms = _class_terms(quota)
    if peek(quota.data, "spec", "scopes") or any(
        term.key != "PriorityClass" or term.operator in ("Gt", "Lt") for term in terms
    ):
        return False
    priority = get_text(workload.spec, "priorityClassName")
    return selects(terms, {"PriorityClass": priority} if priority else {})


def _states(workload: Workload, name: str) -> bool:
    """A limit also serves as the request."""
    section, _, resource = name.rpartition(".")
    sections = ["limits"] if section == "limits" else ["requests", "limits"]
    if workload.spec.get("resources"):
        return True
    return all(
        any(peek(one, "resources", key, resource) is not None for key in sections) for one in workload.containers
    )


def _add_quota(namespace: str) -> dict[str, object]:
    classes = {"scopeName": "PriorityClass", "operator": "In", "values": _SYSTEM_CLASSES}
    quota = {
        "apiVersion": "v1",
        "kind": "ResourceQuota",
        "metadata": {"name": "critical-pods", "namespace": namespace},
        "spec": {"hard": {"pods": "1G"}, "scopeSelector": {"matchExpressions": [classes]}},
    }
    return {"add": {"resources": [quota]}}
