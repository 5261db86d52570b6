"""Finds the label selectors in a resource, and what each is aimed at."""

from collections.abc import Iterator
from typing import NamedTuple

from postrender.data.access import Map, get_list, get_map, get_maps, get_texts
from postrender.kube.pod_templates import PROMETHEUS_GROUP, Pod
from postrender.kube.resource import Resource
from postrender.kube.selectors import Term, read_selector

POD = "Pod"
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


class Selection(NamedTuple):
    """The selector at `parent[key]`, which picks objects of the kind `target`."""

    parent: Map | list[Map]
    key: str | int
    target: str
    scope: NamespaceScope
    owns: Pod | None = None  # for a workload's selector, its template


def find_selections(resource: Resource) -> Iterator[Selection]:
    """Webhook and node selectors are left out: they are meant for objects that are no part of the release."""
    for selection in _candidates(resource):
        parent, key = selection.parent, selection.key
        if isinstance(parent, list) or isinstance(parent.get(str(key)), dict):
            yield selection


def _candidates(resource: Resource) -> Iterator[Selection]:
    for pod in resource.pods():
        yield from _in_pod(pod, NamespaceScope((resource.namespace,)))
    kind = (resource.group, resource.kind)
    if kind in (("", "Service"), ("policy", "PodDisruptionBudget")):
        yield Selection(_spec(resource), "selector", POD, NamespaceScope((resource.namespace,)))
    elif kind == ("", "PersistentVolumeClaim"):
        yield Selection(_spec(resource), "selector", "PersistentVolume", EVERYWHERE)
    elif kind in (("networking.k8s.io", "NetworkPolicy"), ("extensions", "NetworkPolicy")):
        yield from _in_network_policy(_spec(resource), NamespaceScope((resource.namespace,)))
    elif kind == ("rbac.authorization.k8s.io", "ClusterRole"):
        selectors = get_maps(get_map(resource.data, "aggregationRule"), "clusterRoleSelectors")
        yield from (Selection(selectors, index, "ClusterRole", EVERYWHERE) for index in range(len(selectors)))
    elif resource.group == PROMETHEUS_GROUP and resource.kind != "PrometheusRule":
        yield from _in_monitoring(resource, NamespaceScope((resource.namespace,)))


def pod_terms(pod: Pod) -> Iterator[Map]:
    """A pod's affinity terms and spread constraints, each of which has a `labelSelector`."""
    spec = pod.template["spec"]
    yield from get_maps(spec, "topologySpreadConstraints")
    for sort in ("podAffinity", "podAntiAffinity"):
        rules = get_map(spec, "affinity", sort)
        yield from get_maps(rules, "requiredDuringSchedulingIgnoredDuringExecution")
        for weighted in get_maps(rules, "preferredDuringSchedulingIgnoredDuringExecution"):
            yield get_map(weighted, "podAffinityTerm")


def _spec(resource: Resource) -> Map:
    return get_map(resource.data, "spec")


def _in_pod(pod: Pod, own: NamespaceScope) -> Iterator[Selection]:
    yield Selection(pod.owner_spec, "selector", POD, own, owns=pod)
    for term in pod_terms(pod):
        names = tuple(get_texts(term, "namespaces"))
        yield from _with_namespaces(
            term, "labelSelector", "namespaceSelector", POD, NamespaceScope(names) if names else own
        )


def _in_network_policy(spec: Map, own: NamespaceScope) -> Iterator[Selection]:
    yield Selection(spec, "podSelector", POD, own)
    for direction, peers in (("ingress", "from"), ("egress", "to")):
        for rule in get_list(spec, direction):
            for peer in get_maps(rule, peers) if isinstance(rule, dict) else ():
                yield from _with_namespaces(peer, "podSelector", "namespaceSelector", POD, own)


def _in_monitoring(resource: Resource, own: NamespaceScope) -> Iterator[Selection]:
    spec = _spec(resource)
    if resource.kind in ("ServiceMonitor", "PodMonitor"):
        namespaces = get_map(spec, "namespaceSelector")
        names = tuple(get_texts(namespaces, "matchNames"))
        scope = EVERYWHERE if namespaces.get("any") else NamespaceScope(names) if names else own
        yield Selection(spec, "selector", resource.kind.removesuffix("Monitor"), scope)
    for stem, target in _OPERATOR_TARGETS.items():
        yield from _with_namespaces(spec, f"{stem}Selector", f"{stem}NamespaceSelector", target, own)


def _with_namespaces(
    parent: Map, key: str, namespace_key: str, target: str, default: NamespaceScope
) -> Iterator[Selection]:
    """A selector, and the one beside it that picks its namespaces."""
    if parent.get(namespace_key) is not None:
        default = NamespaceScope(tuple(get_texts(parent, "namespaces")), tuple(read_selector(parent, namespace_key)))
    yield Selection(parent, key, target, default)
    yield Selection(parent, namespace_key, "Namespace", EVERYWHERE)
