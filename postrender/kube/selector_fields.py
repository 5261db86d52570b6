"""Finds the label selectors in a resource, and what each is aimed at."""

from collections.abc import Iterator
from typing import NamedTuple

from postrender.data.access import Map, get_list, get_map, get_maps, get_texts, peek
from postrender.kube.pod_templates import PROMETHEUS_GROUP, Pod
from postrender.kube.resource import Resource
from postrender.kube.selectors import Term, read_selector

POD = "Pod"
# The Prometheus operator's selectors: how each field's name starts, and the kind that it selects.
_OPERATOR_TARGETS = {
    "serviceMonitor": "ServiceMonitor",
    "podMonitor": "PodMonitor",
    "probe": "Probe",
    "rule": "PrometheusRule",
    "scrapeConfig": "ScrapeConfig",
    "alertmanagerConfig": "AlertmanagerConfig",
}


class NamespaceScope(NamedTuple):
    """Where a selector looks: the namespaces named (None is the unknown one), and those that `terms` select."""

    names: tuple[str | None, ...] = ()
    terms: tuple[Term, ...] | None = None


EVERYWHERE = NamespaceScope(terms=())


class SelectorField(NamedTuple):
    """The selector at `parent[key]`, which picks objects of the kind `target`."""

    parent: Map | list[Map]
    key: str | int
    target: str
    scope: NamespaceScope
    owns: Pod | None = None  # for a workload's selector, its template


def find_selectors(resource: Resource) -> Iterator[SelectorField]:
    """Yields the selectors that are set, except those of webhooks and for nodes, which aim outside the release."""
    for field in _candidates(resource):
        if isinstance(peek(field.parent, field.key), dict):
            yield field


def _candidates(resource: Resource) -> Iterator[SelectorField]:
    """Yields every field where the resource may have a selector."""
    for pod in resource.pods():
        yield from _in_pod(pod, _own_namespace(resource))
    kind = (resource.group, resource.kind)
    if kind in (("", "Service"), ("policy", "PodDisruptionBudget")):
        yield SelectorField(_spec(resource), "selector", POD, _own_namespace(resource))
    elif kind == ("", "PersistentVolumeClaim"):
        yield SelectorField(_spec(resource), "selector", "PersistentVolume", EVERYWHERE)
    elif kind in (("networking.k8s.io", "NetworkPolicy"), ("extensions", "NetworkPolicy")):
        yield from _in_network_policy(_spec(resource), _own_namespace(resource))
    elif kind == ("rbac.authorization.k8s.io", "ClusterRole"):
        selectors = get_maps(get_map(resource.data, "aggregationRule"), "clusterRoleSelectors")
        for index in range(len(selectors)):
            yield SelectorField(selectors, index, "ClusterRole", EVERYWHERE)
    elif resource.group == PROMETHEUS_GROUP and resource.kind != "PrometheusRule":
        yield from _in_monitoring(resource, _own_namespace(resource))


def pod_terms(pod: Pod) -> Iterator[Map]:
    """A pod's affinity terms and spread constraints, each of which has a `labelSelector`."""
    spec = pod.template["spec"]
    yield from get_maps(spec, "topologySpreadConstraints")
    for affinity in ("podAffinity", "podAntiAffinity"):
        rules = get_map(spec, "affinity", affinity)
        yield from get_maps(rules, "requiredDuringSchedulingIgnoredDuringExecution")
        for weighted in get_maps(rules, "preferredDuringSchedulingIgnoredDuringExecution"):
            yield get_map(weighted, "podAffinityTerm")


def _own_namespace(resource: Resource) -> NamespaceScope:
    return NamespaceScope((resource.namespace,))


def _spec(resource: Resource) -> Map:
    return get_map(resource.data, "spec")


def _in_pod(pod: Pod, own: NamespaceScope) -> Iterator[SelectorField]:
    yield SelectorField(pod.owner_spec, "selector", POD, own, owns=pod)
    for term in pod_terms(pod):
        names = tuple(get_texts(term, "namespaces"))
        scope = NamespaceScope(names) if names else own
        yield from _with_namespaces(term, "labelSelector", "namespaceSelector", POD, scope)


def _in_network_policy(spec: Map, own: NamespaceScope) -> Iterator[SelectorField]:
    yield SelectorField(spec, "podSelector", POD, own)
    for direction, peers in (("ingress", "from"), ("egress", "to")):
        for rule in get_list(spec, direction):
            if not isinstance(rule, dict):
                continue
            for peer in get_maps(rule, peers):
                yield from _with_namespaces(peer, "podSelector", "namespaceSelector", POD, own)


def _in_monitoring(resource: Resource, own: NamespaceScope) -> Iterator[SelectorField]:
    spec = _spec(resource)
    if resource.kind in ("ServiceMonitor", "PodMonitor"):
        namespaces = get_map(spec, "namespaceSelector")
        names = tuple(get_texts(namespaces, "matchNames"))
        if namespaces.get("any"):
            scope = EVERYWHERE
        elif names:
            scope = NamespaceScope(names)
        else:
            scope = own
        yield SelectorField(spec, "selector", resource.kind.removesuffix("Monitor"), scope)
    for stem, target in _OPERATOR_TARGETS.items():
        yield from _with_namespaces(spec, f"{stem}Selector", f"{stem}NamespaceSelector", target, own)


def _with_namespaces(
    parent: Map, key: str, namespace_key: str, target: str, default: NamespaceScope
) -> Iterator[SelectorField]:
    """A selector, and the one beside it that picks its namespaces."""
    if parent.get(namespace_key) is not None:
        default = NamespaceScope(tuple(get_texts(parent, "namespaces")), tuple(read_selector(parent, namespace_key)))
    yield SelectorField(parent, key, target, default)
    yield SelectorField(parent, namespace_key, "Namespace", EVERYWHERE)
