"""The hosts that the cluster serves, each with the Service to which a request for a registry's API goes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from postrender.checks.context import CheckContext
from postrender.checks.graph.components import LOAD_BALANCER, SERVICE_ADDRESSES
from postrender.checks.manifest import Manifest
from postrender.data.access import get_map, get_maps, get_text, get_texts, peek

_SERVICE_HOST = r"(?P<name>[^.]+)\.(?P<namespace>[^.]+)\.svc(\.cluster\.local)?"
_REGISTRY_API = "/v2/"
_ADDRESS_ANNOTATIONS = (
    "external-dns.alpha.kubernetes.io/hostname",
    "metallb.io/loadBalancerIPs",
    "metallb.universe.tf/loadBalancerIPs",
    "lbipam.cilium.io/ips",
    "kube-vip.io/loadbalancerIPs",
)


class Route(NamedTuple):
    namespace: str | None
    service: str
    roles: tuple[str, ...]  # of what carries the traffic there
    path: str = ""


def route_to(context: CheckContext, host: str) -> Route | None:
    if found := re.fullmatch(_SERVICE_HOST, host):
        return Route(found["namespace"], found["name"], (SERVICE_ADDRESSES,))
    return context.once(_routes).get(host)


def _routes(context: CheckContext) -> dict[str, Route]:
    """For each host, where a request for the registry's API goes: by the longest path that matches."""
    routes: dict[str, Route] = {}
    for manifest in context.each(context.cluster):
        for host, route in _READERS[manifest.kind](manifest) if manifest.kind in _READERS else ():
            is_longer = host not in routes or len(route.path) > len(routes[host].path)
            if host and _REGISTRY_API.startswith(route.path.rstrip("*.")) and is_longer:
                routes[host] = route
    return routes


def _of_ingress(ingress: Manifest) -> Iterator[tuple[str, Route]]:
    for rule in get_maps(get_map(ingress.data, "spec"), "rules"):
        for path in get_maps(get_map(rule, "http"), "paths"):
            name = get_text(get_map(path, "backend", "service"), "name")
            route = Route(ingress.namespace, name, ("ingress", LOAD_BALANCER), get_text(path, "path"))
            yield get_text(rule, "host"), route


def _of_http_route(manifest: Manifest) -> Iterator[tuple[str, Route]]:
    spec = get_map(manifest.data, "spec")
    for rule in get_maps(spec, "rules"):
        paths = [get_text(get_map(match, "path"), "value") for match in get_maps(rule, "matches")] or [""]
        for target in get_maps(rule, "backendRefs")[:1]:
            namespace = get_text(target, "namespace") or manifest.namespace
            for path in paths:
                route = Route(namespace, get_text(target, "name"), (LOAD_BALANCER,), path)
                yield from ((host, route) for host in get_texts(spec, "hostnames"))


def _of_service(service: Manifest) -> Iterator[tuple[str, Route]]:
    spec = get_map(service.data, "spec")
    yield get_text(spec, "clusterIP"), Route(service.namespace, service.name, (SERVICE_ADDRESSES,))
    for port in get_maps(spec, "ports"):
        if port.get("nodePort"):
            yield f"localhost:{port['nodePort']}", Route(service.namespace, service.name, (SERVICE_ADDRESSES,))
    if peek(spec, "type") == "LoadBalancer":
        names = [name for key in _ADDRESS_ANNOTATIONS for name in service.annotations.get(key, "").split(",")]
        given = [get_text(one, "ip") for one in get_maps(get_map(service.data, "status", "loadBalancer"), "ingress")]
        for host in (get_text(spec, "loadBalancerIP"), *names, *given):
            yield host.strip(), Route(service.namespace, service.name, (LOAD_BALANCER,))


def _of_openshift_route(manifest: Manifest) -> Iterator[tuple[str, Route]]:
    spec = get_map(manifest.data, "spec")
    name = str(peek(spec, "to", "name") or "")
    yield str(spec.get("host") or ""), Route(manifest.namespace, name, (), str(spec.get("path") or ""))


def _of_virtual_service(manifest: Manifest) -> Iterator[tuple[str, Route]]:
    spec = get_map(manifest.data, "spec")
    for rule in get_maps(spec, "http") if manifest.group == "networking.istio.io" else ():
        # A match of another sort gets a path that leads to no registry.
        paths = [str(peek(match, "uri", "prefix") or "?") for match in get_maps(rule, "match")] or [""]
        for target in get_maps(rule, "route")[:1]:
            name, namespace, *_ = *get_text(get_map(target, "destination"), "host").split("."), manifest.namespace
            for path in paths:
                route = Route(namespace, name or "", (LOAD_BALANCER,), path)
                yield from ((host, route) for host in get_texts(spec, "hosts"))


def _of_traefik_route(manifest: Manifest) -> Iterator[tuple[str, Route]]:
    for rule in get_maps(get_map(manifest.data, "spec"), "routes"):
        match = get_text(rule, "match")
        paths = re.findall(r"\bPath\w*\(`([^`]*)`", match) or [""]
        for target in get_maps(rule, "services")[:1]:
            namespace = get_text(target, "namespace") or manifest.namespace
            for path in paths:
                route = Route(namespace, get_text(target, "name"), ("ingress", LOAD_BALANCER), path)
                yield from ((host, route) for host in re.findall(r"\bHost\(`([^`]*)`", match))


_READERS = {
    "Ingress": _of_ingress,
    "HTTPRoute": _of_http_route,
    "Service": _of_service,
    "Route": _of_openshift_route,
    "VirtualService": _of_virtual_service,
    "IngressRoute": _of_traefik_route,
}
KINDS = list(_READERS)
