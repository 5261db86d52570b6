"""A pod on a new node needs the registry of its images, which matters where the cluster itself serves that host."""

from collections.abc import Iterator

from postrender.checks.graph.components import SERVICE_ADDRESSES
from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.items import Cost, Item, Need, Remedy, Scenario
from postrender.checks.graph.needs.cluster_services import role_needs
from postrender.checks.graph.registry_routes import Route, route_to
from postrender.checks.graph.services import find_backend
from postrender.checks.graph.workloads import Workload
from postrender.data.access import get_text
from postrender.kube.images.image_references import split_registry


def find_roots(graph: Graph) -> Iterator[Item]:
    for workload in graph.workloads.all:
        with graph.context.reading(workload.manifest):
            needs = list(find_needs(graph, workload))
        yield from (provider for need in needs for provider in need.providers)


def find_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    if not workload.manifest:
        return
    images = [get_text(one, "image") for one in workload.containers if one.get("imagePullPolicy") != "Never"]
    hosts = [_host_of(image) for image in images if "/" in image]
    for host in dict.fromkeys(hosts):
        if route := route_to(graph.context, host):
            advice = f"pull the images of {workload.title} from a registry outside the cluster, not from {host}"
            remedy = Remedy(workload.manifest, Cost.BY_HAND, advice=advice)
            yield Need("pulls its image from", [_registry(graph, host, route)], remedy, scenario=Scenario.NEW_NODES)


def _host_of(image: str) -> str:
    """Without the port, but for the node's own address, where that tells the Service."""
    host, _, port = split_registry(image)[0].lower().partition(":")
    return f"localhost:{port}" if host in ("localhost", "127.0.0.1") else host


def _registry(graph: Graph, host: str, route: Route) -> Item:
    def find_needs() -> Iterator[Need]:
        if workloads := find_backend(graph.context, route.namespace, route.service).workloads:
            yield Need("is served by", graph.any_of(workloads))
        for role in route.roles:
            # One that is in sight may be there for other hosts.
            doubts = [] if role == SERVICE_ADDRESSES else [f"that the traffic to {host} takes this way"]
            yield from (Need(need.words, need.providers, doubts=doubts) for need in role_needs(graph, role))

    return graph.item(("registry", host), f"the registry {host}", find_needs)
