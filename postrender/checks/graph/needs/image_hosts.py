"""A pod on a new node needs the registry of its images, which matters where the cluster itself serves that host."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from postrender.checks.context import CheckContext
from postrender.checks.graph.components import LOAD_BALANCER, SERVICE_ADDRESSES
from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.items import Cost, Item, Need, Remedy, Scenario
from postrender.checks.graph.needs.cluster_services import role_needs
from postrender.checks.graph.services import find_backend
from postrender.checks.graph.workloads import Workload
from postrender.checks.manifest import Manifest
from postrender.data.access import get_map, get_maps, get_text, get_texts, peek
from postrender.kube.image_references import split_registry

KINDS = ["Ingress", "HTTPRoute"]
_SERVICE_HOST = r"(?P<name>[^.]+)\.(?P<namespace>[^.]+)\.svc(\.cluster\.local)?"
_REGISTRY_API = "/v2/"


class _Route(NamedTuple):
    namespace: str | None
    service: str
    roles: tuple[str, ...]  # of what carries the traffic there
    path: str = ""


def find_roots(graph: Graph) -> Iterator[Item]:
    for workload in graph.workloads.all:
        with graph.context.reading(workload.manifest):
            needs = list(find_needs(graph, workload))
        yield from (provider for need in needs for provider in need.providers)


def find_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    if not workload.manifest:
        return
    images = [get_text(one, "image") for one in workload.containers if one.get("imagePullPolicy") != "Never"]
    hosts = [split_registry(image)[0].partition(":")[0].lower() for image in images if "/" in image]
    for host in dict.fromkeys(hosts):
        if route := _route_to(graph.context, host):
            advice = f"pull the images of {workload.title} from a registry outside the cluster, not from {host}"
            remedy = Remedy(workload.manifest, Cost.BY_HAND, advice=advice)
            yield Need("pulls its image from", [_registry(graph, host, route)], remedy, scenario=Scenario.NEW_NODES)


def _registry(graph: Graph, host: str, route: _Route) -> Item:
    def find_needs() -> Iterator[Need]:
        if workloads := find_backend(graph.context, route.namespace, route.service).workloads:
            yield Need("is served by", graph.any_of(workloads))
        for role in route.roles:
            # One that is in sight may be there for other hosts.
            doubts = [] if role == SERVICE_ADDRESSES else [f"that the traffic to {host} takes this way"]
            yield from (Need(need.words, need.providers, doubts=doubts) for need in role_needs(graph, role))

    return graph.item(("registry", host), f"the registry {host}", find_needs)


def _route_to(context: CheckContext, host: str) -> _Route | None:
    if found := re.fullmatch(_SERVICE_HOST, host):
        return _Route(found["namespace"], found["name"], (SERVICE_ADDRESSES,))
    return context.once(_routes).get(host)


def _routes(context: CheckContext) -> dict[str, _Route]:
    """For each host, where a request for the registry's API goes: by the longest path that matches."""
    readers = {"Ingress": _of_ingress, "HTTPRoute": _of_http_route, "Service": _of_service}
    routes: dict[str, _Route] = {}
    for manifest in context.each(context.cluster):
        for host, route in readers[manifest.kind](manifest) if manifest.kind in readers else ():
            is_longer = host not in routes or len(route.path) > len(routes[host].path)
            if host and _REGISTRY_API.startswith(route.path.rstrip("*.")) and is_longer:
                routes[host] = route
    return routes


def _of_ingress(ingress: Manifest) -> Iterator[tuple[str, _Route]]:
    for rule in get_maps(get_map(ingress.data, "spec"), "rules"):
        for path in get_maps(get_map(rule, "http"), "paths"):
            name = get_text(get_map(path, "backend", "service"), "name")
            route = _Route(ingress.namespace, name, ("ingress", LOAD_BALANCER), get_text(path, "path"))
            yield get_text(rule, "host"), route


def _of_http_route(manifest: Manifest) -> Iterator[tuple[str, _Route]]:
    spec = get_map(manifest.data, "spec")
    for rule in get_maps(spec, "rules"):
        paths = [get_text(get_map(match, "path"), "value") for match in get_maps(rule, "matches")] or [""]
        for target in get_maps(rule, "backendRefs")[:1]:
            namespace = get_text(target, "namespace") or manifest.namespace
            for path in paths:
                route = _Route(namespace, get_text(target, "name"), (LOAD_BALANCER,), path)
                yield from ((host, route) for host in get_texts(spec, "hostnames"))


def _of_service(service: Manifest) -> Iterator[tuple[str, _Route]]:
    spec = get_map(service.data, "spec")
    yield get_text(spec, "clusterIP"), _Route(service.namespace, service.name, (SERVICE_ADDRESSES,))
    if peek(spec, "type") == "LoadBalancer":
        names = service.annotations.get("external-dns.alpha.kubernetes.io/hostname", "").split(",")
        for host in (get_text(spec, "loadBalancerIP"), *names):
            yield host.strip(), _Route(service.namespace, service.name, (LOAD_BALANCER,))
