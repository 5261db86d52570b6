"""The pod network, DNS, Service addresses and the other roles that components play for each other."""

import ipaddress
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from postrender.checks.dialled_hosts import dialled_hosts
from postrender.checks.fixes import step_for
from postrender.checks.graph.components import API_SERVER, DNS, POD_NETWORK, SERVICE_ADDRESSES, catalogue
from postrender.checks.graph.container_settings import API_HOST, UNKNOWN
from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.items import Cost, Item, Need, Remedy, Scenario
from postrender.checks.graph.node_groups import NOT_READY, node_groups
from postrender.checks.graph.services import Backend, find_backend
from postrender.checks.graph.workloads import Workload, stand_in
from postrender.data.access import get_map, get_maps, get_text

_HOST_NETWORK = {"hostNetwork": True}
# Every cluster has these, so one that is not in sight still has pods that a webhook can refuse.
_ALWAYS_THERE = {
    POD_NETWORK: ("the CNI", _HOST_NETWORK),
    SERVICE_ADDRESSES: ("kube-proxy", _HOST_NETWORK),
    DNS: ("cluster DNS", {}),
}
_OWN_API_ADDRESS = (
    "kubeconfig",
    "kubeconfig-file",
    "master",
    "k8s-api-server",
    "k8s-api-server-urls",
    "k8s-kubeconfig-path",
)
_LOOPING_COREFILE = (r"^[ \t]*kubernetes\s", r"^[ \t]*forward +\. +/etc/resolv\.conf")
_NODE_ADDRESSES = "node-addresses"
_THICK_MULTUS = "that Multus runs as a daemon, or has yet to be installed on the node"
_NO_NODE_IP = "that the kubelets are not given --node-ip"


def find_roots(graph: Graph) -> Iterator[Item]:
    """Every known component must come up, unless it is a DaemonSet that is meant for other nodes."""
    groups = graph.context.once(node_groups)
    for workload in graph.workloads.known:
        with graph.context.reading(workload.manifest):
            is_meant = workload.kind != "DaemonSet" or any(group.fits(workload.spec) for group in groups)
        if is_meant and not workload.is_scaled_to_zero:
            yield graph.running(workload)
    yield Item(needs=list(role_needs(graph, POD_NETWORK)))


def find_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    if not workload.is_on_host_network:
        yield from role_needs(graph, POD_NETWORK)
        if "cni-dispatch" not in workload.roles:
            yield from (replace(need, doubts=[_THICK_MULTUS]) for need in role_needs(graph, "cni-dispatch"))
    if DNS in workload.roles and _forwards_to_its_resolver(graph, workload):
        yield from _dns_needs(graph, workload, ", as the server to which it forwards,")
    yield from _awaited_services(graph, workload)
    for component in workload.components:
        for word in component.needs:
            yield from _needs_for(graph, workload, word)
        for word in component.needs_on_new_nodes:
            for need in role_needs(graph, word):
                yield replace(need, scenario=Scenario.NEW_NODES, doubts=[_NO_NODE_IP] * (word == _NODE_ADDRESSES))


def find_early_needs(graph: Graph, job: Workload) -> Iterator[Need]:
    """A host-network Job that names not-ready in its tolerations is meant to run before there is a pod network."""
    is_early = any(toleration.get("key") == NOT_READY for toleration in get_maps(job.spec, "tolerations"))
    if job.kind == "Job" and job.is_on_host_network and is_early and uses_cluster_dns(job):
        words = "runs before the pod network is up, but asks cluster DNS, which needs that network"
        doubt = "that it dials a name, and that the network waits for it"
        yield Need(words, [], _use_node_resolver(graph, job), scenario=Scenario.NEW_NODES, doubts=[doubt])


def role_needs(graph: Graph, role: str, purpose: str = "") -> Iterator[Need]:
    """One need, or none if nothing that plays the role can be down."""
    words = f"needs {catalogue().roles[role]}{purpose} from"
    if providers := graph.workloads.providers(role):
        yield Need(words, graph.any_of(providers), doubts=_doubts_about_dns(providers) if role == DNS else ())
    elif role in _ALWAYS_THERE:
        yield Need(words, [graph.item(role, "", lambda: _needs_of_unseen(graph, role))])


def _doubts_about_dns(servers: Sequence[Workload]) -> list[str]:
    """CoreDNS also serves zones for others, beside a cluster DNS that is not in sight."""
    for server in servers:
        is_declared = any(component.is_declared for component in server.components)
        if is_declared or server.namespace in (None, "kube-system") or "kube-dns" in server.request.labels.values():
            return []
    return [f"that {servers[0].title} is the cluster's DNS (if so, say it with postrender.dev/provides)"]


def _forwards_to_its_resolver(graph: Graph, server: Workload) -> bool:
    """Whether its Corefile serves the cluster's names, and passes the others to what /etc/resolv.conf names."""
    for volume in get_maps(server.spec, "volumes"):
        for config in graph.context.find("ConfigMap", get_text(get_map(volume, "configMap"), "name"), server.namespace):
            corefile = get_text(get_map(config.data, "data"), "Corefile")
            if all(re.search(pattern, corefile, re.MULTILINE) for pattern in _LOOPING_COREFILE):
                return True
    return False


def _awaited_services(graph: Graph, workload: Workload) -> Iterator[Need]:
    """What an init container dials must answer before the pod starts."""
    initial = [one for one in get_maps(workload.spec, "initContainers") if one.get("restartPolicy") != "Always"]
    for name, namespace in dict.fromkeys(dialled_hosts(initial)):
        backend = find_backend(graph.context, namespace or workload.namespace, name)
        if backend.workloads and workload not in backend.workloads:  # peers look for each other, and start alone
            needs = [*_service_needs(graph, backend), *(role_needs(graph, DNS) if uses_cluster_dns(workload) else ())]
            doubt = f"that an init container of {workload.title} waits for {backend}"
            yield from (replace(need, doubts=[doubt, *need.doubts]) for need in needs)


def _service_needs(graph: Graph, backend: Backend) -> Iterator[Need]:
    if backend.workloads:
        yield Need(f"needs {backend}, served by", graph.any_of(backend.workloads))
    yield from role_needs(graph, SERVICE_ADDRESSES, f", to reach {backend},")


def uses_cluster_dns(workload: Workload) -> bool:
    policy = workload.spec.get("dnsPolicy") or "ClusterFirst"
    return policy == "ClusterFirstWithHostNet" or (policy == "ClusterFirst" and not workload.is_on_host_network)


def _needs_of_unseen(graph: Graph, role: str) -> Iterator[Need]:
    name, spec = _ALWAYS_THERE[role]
    namespace = "kube-system"
    installers = [one for one in graph.workloads.known if any(part.installs_into for part in one.components)]
    if installers and role == POD_NETWORK:
        yield Need("", graph.any_of(installers))
        namespace = next(one.installs_into for one in installers[0].components if one.installs_into)
    unseen = stand_in(f"{name} (not in sight)", namespace, spec, [f"that {name} runs as pods in {namespace}"])
    yield Need("", [graph.running(unseen)])


def _needs_for(graph: Graph, workload: Workload, word: str) -> Iterator[Need]:
    if word == DNS:
        yield from _dns_needs(graph, workload, "")
    elif word == API_SERVER:
        yield from _api_server_needs(graph, workload)
    elif word.startswith("Service/"):
        yield from _service_needs(graph, find_backend(graph.context, *word.split("/")[1:]))
    else:
        yield from role_needs(graph, word)


def _dns_needs(graph: Graph, workload: Workload, purpose: str) -> Iterator[Need]:
    if not (workload.manifest and uses_cluster_dns(workload)):
        return
    dials_services = any(component.dials_services for component in workload.components)
    remedy = None if dials_services else _use_node_resolver(graph, workload)
    for need in (*role_needs(graph, DNS, purpose), *role_needs(graph, SERVICE_ADDRESSES, ", to reach DNS,")):
        yield replace(need, remedy=remedy)


def _use_node_resolver(graph: Graph, workload: Workload) -> Remedy:
    assert workload.manifest
    step = step_for(graph.context, workload.manifest, "pod", {"merge": {"dnsPolicy": "Default"}})
    return Remedy(workload.manifest, Cost.SETTING, step)


def _api_server_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    host = workload.settings.get(API_HOST)
    if host == UNKNOWN or any(workload.settings.get(name) for name in _OWN_API_ADDRESS):
        return
    if host:
        if _is_name(host):
            yield from _dns_needs(graph, workload, f", to resolve {host},")
        return
    assert workload.manifest
    advice = f"give it the API server's own address in {API_HOST} and KUBERNETES_SERVICE_PORT"
    remedy = Remedy(workload.manifest, Cost.BY_HAND, advice=advice)
    doubts = _doubts_about_kube_proxy(graph.workloads.providers(SERVICE_ADDRESSES))
    for need in role_needs(graph, SERVICE_ADDRESSES, ", to reach the API server,"):
        yield replace(need, remedy=remedy, doubts=doubts)


def _doubts_about_kube_proxy(providers: Sequence[Workload]) -> list[str]:
    """A CNI that can take kube-proxy's place may still run beside one."""
    is_replaced = providers and all(POD_NETWORK in provider.roles for provider in providers)
    return ["that no kube-proxy runs"] if is_replaced else []


def _is_name(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host != "localhost" and "$" not in host
    return False
