"""What a namespace's quotas and limit ranges allow a pod."""

from collections import defaultdict
from collections.abc import Iterator

from postrender.checks.context import CheckContext
from postrender.checks.manifest import Manifest
from postrender.data.access import Map, get_map, get_maps, get_text, peek
from postrender.kube.quantities import amount
from postrender.kube.selectors import Term, read_term, selects

QUOTA_KINDS = ("ResourceQuota", "LimitRange")
_PLENTY = 1e9
_ROUNDING = 1e-9  # or 0.3 would hold 0.1 only twice


def quotas_for(context: CheckContext, namespace: str | None, pod_spec: Map) -> list[Manifest]:
    """Those that count such a pod, without any that has other scopes than priority classes."""
    return [quota for quota in context.once(_by_namespace)["ResourceQuota", namespace] if _applies(quota, pod_spec)]


def limit_ranges(context: CheckContext, namespace: str | None) -> list[Manifest]:
    return context.once(_by_namespace)["LimitRange", namespace]


def room_in(quota: Manifest, pod_spec: Map) -> Iterator[tuple[str, int]]:
    """For each resource that such a pod takes from the quota, how many of them fit if there are no others."""
    for name, stated in get_map(quota.data, "spec", "hard").items():
        taken = 1 if name in ("pods", "count/pods") else pod_amount(pod_spec, name)
        if (pods := how_many(taken, amount(stated))) is not None:
            yield name, pods


def how_many(taken: float, offered: float | None) -> int | None:
    """How often one amount fits into the other. None if that sets no limit."""
    if taken > 0 and offered is not None and 0 <= offered / taken < _PLENTY:
        return int(offered / taken + _ROUNDING)
    return None


def pod_amount(pod_spec: Map, name: str) -> float:
    """What a pod takes at least, of a resource as a quota names it."""
    running = sum(container_amount(container, name) or 0 for container in get_maps(pod_spec, "containers"))
    starting = [container_amount(container, name) or 0 for container in get_maps(pod_spec, "initContainers")]
    return max([running, *starting])


def container_amount(container: Map, name: str) -> float | None:
    """Of cpu, requests.cpu, limits.cpu and their like. A limit also serves as the request."""
    resource = name.removeprefix("limits.").removeprefix("requests.")
    sections = ["limits"] if name.startswith("limits.") else ["requests", "limits"]
    amounts = (amount(peek(container, "resources", section, resource)) for section in sections)
    return next((one for one in amounts if one is not None), None)


def class_terms(quota: Manifest) -> list[Term]:
    expressions = get_maps(get_map(quota.data, "spec", "scopeSelector"), "matchExpressions")
    return [read_term(one, key_field="scopeName") for one in expressions]


def _applies(quota: Manifest, pod_spec: Map) -> bool:
    terms = class_terms(quota)
    has_other_terms = any(term.key != "PriorityClass" or term.operator in ("Gt", "Lt") for term in terms)
    if has_other_terms or peek(quota.data, "spec", "scopes"):
        return False
    priority = get_text(pod_spec, "priorityClassName")
    return selects(terms, {"PriorityClass": priority} if priority else {})


def _by_namespace(context: CheckContext) -> dict[tuple[str, str | None], list[Manifest]]:
    found = defaultdict(list)
    for manifest in context.cluster:
        if manifest.kind in QUOTA_KINDS:
            found[manifest.kind, manifest.namespace].append(manifest)
    return found
