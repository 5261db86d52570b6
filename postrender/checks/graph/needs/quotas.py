"""A pod needs its namespace's quotas and limit ranges to admit it, and on GKE a quota for a system priority class."""

from collections.abc import Iterator

from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.items import Cost, Need, Remedy
from postrender.checks.graph.workloads import Workload
from postrender.checks.manifest import Manifest
from postrender.checks.phrases import listing
from postrender.checks.resource_quotas import class_terms, container_amount, limit_ranges, quotas_for, room_in
from postrender.data.access import Map, get_map, get_maps, get_text, peek
from postrender.kube.quantities import amount

_SYSTEM_CLASSES = ["system-node-critical", "system-cluster-critical"]
_GKE_QUOTA = "gcp-critical-pods"
# A quota on one of these refuses a container that does not state it.
_MUST_BE_STATED = ("cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory")


def find_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    assert workload.manifest
    ranges = limit_ranges(graph.context, workload.namespace)
    for limit_range in ranges:
        if faults := listing(_out_of_range(limit_range, workload)):
            remedy = Remedy(workload.manifest, Cost.BY_HAND, advice="change its resources, or widen the range")
            yield Need(f"gets no pods: {limit_range} refuses {faults}", [], remedy)

    quotas = quotas_for(graph.context, workload.namespace, workload.spec)
    for quota in quotas:
        hard = get_map(quota.data, "spec", "hard")
        unstated = [name for name in _MUST_BE_STATED if name in hard and not _states(workload, name)]
        if exceeded := [name for name, pods in room_in(quota, workload.spec) if pods == 0]:
            remedy = Remedy(workload.manifest, Cost.BY_HAND, advice="raise the quota")
            yield Need(f"gets no pods: {quota} has no room for one, in {listing(exceeded)}", [], remedy)
        elif unstated and not ranges:
            remedy = Remedy(workload.manifest, Cost.BY_HAND, advice="set them in each container, or add a LimitRange")
            words = f"gets no pods: {quota} counts {listing(unstated)}, which one of its containers does not state"
            yield Need(words, [], remedy, doubts=["that no LimitRange or webhook fills them in"])

    priority = get_text(workload.spec, "priorityClassName")
    is_limited = priority in _SYSTEM_CLASSES and graph.context.find("ResourceQuota", _GKE_QUOTA, "kube-system")
    if is_limited and workload.namespace and not any(map(class_terms, quotas)):
        words = f"gets no pods: GKE admits the class {priority} only in a namespace whose quota names it"
        yield Need(words, [], Remedy(workload.manifest, Cost.SETTING, _add_quota(workload.namespace)))


def _out_of_range(limit_range: Manifest, workload: Workload) -> Iterator[str]:
    for limits in get_maps(get_map(limit_range.data, "spec"), "limits"):
        for container in workload.containers if limits.get("type") == "Container" else ():
            yield from _beyond(limits, container)


def _beyond(limits: Map, container: Map) -> Iterator[str]:
    # A maximum is also the default limit, unless there is another.
    defaults = get_map(limits, "max") | get_map(limits, "default")
    for resource in ("cpu", "memory", "ephemeral-storage"):
        request, limit = (container_amount(container, f"{section}.{resource}") for section in ("requests", "limits"))
        least, most = (amount(peek(limits, key, resource)) for key in ("min", "max"))
        if _is_above(limit, most):
            yield f"a {resource} limit above {limits['max'][resource]}"
        elif _is_above(least, request):
            yield f"a {resource} request below {limits['min'][resource]}"
        elif limit is None and _is_above(request, amount(defaults.get(resource))):
            yield f"a {resource} request above its default limit of {defaults[resource]}"


def _is_above(one: float | None, other: float | None) -> bool:
    return one is not None and other is not None and one > other


def _states(workload: Workload, name: str) -> bool:
    is_stated_for_pod = bool(workload.spec.get("resources"))
    return is_stated_for_pod or all(container_amount(one, name) is not None for one in workload.containers)


def _add_quota(namespace: str) -> dict[str, object]:
    classes = {"scopeName": "PriorityClass", "operator": "In", "values": _SYSTEM_CLASSES}
    quota = {
        "apiVersion": "v1",
        "kind": "ResourceQuota",
        "metadata": {"name": "critical-pods", "namespace": namespace},
        "spec": {"hard": {"pods": "1G"}, "scopeSelector": {"matchExpressions": [classes]}},
    }
    return {"add": {"resources": [quota]}}
