"""A call needs the network policies to let it through: from the API server to a backend, and out of a component."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from postrender.checks.context import CheckContext
from postrender.checks.dialled_hosts import dialled_hosts
from postrender.checks.graph.components import API_SERVER, DELIVERY, DNS, WEBHOOK_TUNNEL
from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.items import Cost, Need, Remedy
from postrender.checks.graph.needs.cluster_services import role_needs, uses_cluster_dns
from postrender.checks.graph.policy_dialects import (
    CILIUM_KINDS,
    CILIUM_NAMESPACE_LABEL,
    is_standard,
    selector_terms,
    standard_spec,
)
from postrender.checks.graph.services import Backend, find_backend
from postrender.checks.graph.workloads import Workload, stand_in
from postrender.checks.manifest import Manifest
from postrender.checks.phrases import listing
from postrender.data.access import Map, get_map, get_maps, get_texts, peek
from postrender.kube.names import NAME_LABEL
from postrender.kube.selectors import read_selector

KINDS = ["NetworkPolicy", "GlobalNetworkPolicy", "AdminNetworkPolicy", "ClusterNetworkPolicy", *CILIUM_KINDS]
_UNSEEN_SYSTEM_POD = stand_in("a tunnel or a DNS server", "kube-system", {})
_DNS_SPELLINGS = [53, 1053, 5353, 8053, "dns", "udp-53"]  # as the usual DNS servers listen
_DNS_PORTS = [{"port": 53, "protocol": "UDP"}, {"port": 53, "protocol": "TCP"}]


def find_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    if workload.manifest and not workload.is_on_host_network:
        yield from _authentication_needs(graph, workload)
        dialled = {word for component in workload.components for word in component.needs}
        if DELIVERY in workload.roles:
            dialled |= {API_SERVER, DNS}
        if WEBHOOK_TUNNEL in workload.roles:
            dialled.add(API_SERVER)
        yield from _blocked_peers(graph, workload)
        yield from blocked_egress(graph, workload, dialled)
        if DNS in workload.roles:
            yield from _blocked_queries(graph, workload)


def blocked_calls(graph: Graph, caller: Manifest, backend: Backend, port: object) -> Iterator[Need]:
    """An unmet need if the API server's calls reach none of the backend's pods."""
    needs = [_blocked_call(graph, caller, one, _target_ports(backend, one, port)) for one in backend.workloads]
    if needs and all(needs):
        yield from filter(None, needs[:1])


def _blocked_call(graph: Graph, caller: Manifest, workload: Workload, ports: Sequence[object]) -> Need | None:
    """The API server is no pod, so no selector picks it. But its calls may come out of a tunnel's pod."""
    policies = _isolating(graph.context, workload, "Ingress")
    rules = [rule for rule in _rules(policies, "ingress") if _has_port(rule, ports)]
    if not (ports and policies) or any(_has_outside_peer(rule, "from") for rule in rules):
        return None
    peers = [peer for rule in rules for peer in get_maps(rule, "from")]
    tunnels = graph.workloads.providers(WEBHOOK_TUNNEL)
    if any(_picks(graph.context, peer, workload, tunnel) for peer in peers for tunnel in tunnels):
        return None
    may_have_tunnel = not tunnels and any(_picks(graph.context, peer, workload, _UNSEEN_SYSTEM_POD) for peer in peers)

    remedy = _allowance(workload, policies, "Ingress", {"ports": [{"port": ports[0]}]})
    if not caller.is_saved and not remedy.manifest.is_saved:
        remedy = replace(remedy, manifest=caller)
    words = f"cannot be called: {listing(policies)} keeps the API server from port {ports[0]} of {workload.title}"
    doubts = ["that the API server does not call through a tunnel in kube-system"] if may_have_tunnel else []
    return Need(words, [], remedy, doubts=[*doubts, *_doubts_about(policies)])


def _blocked_peers(graph: Graph, caller: Workload) -> Iterator[Need]:
    """The Services that a user says it needs, and those of its own component that it dials."""
    for backend in _needed_backends(graph, caller):
        server = backend.workloads[0]
        policies = _isolating(graph.context, server, "Ingress")
        if not policies or len(backend.workloads) > 1 or server is caller:
            continue
        rules = _rules(policies, "ingress")
        if not any(_admits(graph.context, rule, "from", server, caller) for rule in rules):
            peer = {"podSelector": {"matchLabels": dict(caller.request.labels)}}
            if caller.namespace != server.namespace:
                peer["namespaceSelector"] = {"matchLabels": {NAME_LABEL: caller.namespace or "default"}}
            words = f"cannot reach {backend}: {listing(policies)} keeps it from {server.title}"
            remedy = _allowance(server, policies, "Ingress", {"from": [peer]})
            yield Need(words, [], remedy, doubts=["that it cannot work without that", *_doubts_about(policies)])


def _needed_backends(graph: Graph, caller: Workload) -> Iterator[Backend]:
    for word in (word for component in caller.components for word in component.needs):
        if word.startswith("Service/") and (backend := find_backend(graph.context, *word.split("/")[1:])).workloads:
            yield backend
    if any(component.dials_services for component in caller.components):
        for name, namespace in dict.fromkeys(dialled_hosts(caller.containers)):
            backend = find_backend(graph.context, namespace or caller.namespace, name)
            if any(set(one.components) & set(caller.components) for one in backend.workloads):
                yield backend


def _blocked_queries(graph: Graph, server: Workload) -> Iterator[Need]:
    policies = _isolating(graph.context, server, "Ingress")
    if policies and not any(_has_port(rule, _DNS_SPELLINGS) for rule in _rules(policies, "ingress")):
        words = f"gets no queries: {listing(policies)} does not allow port 53"
        yield Need(
            words, [], _allowance(server, policies, "Ingress", {"ports": _DNS_PORTS}), doubts=_doubts_about(policies)
        )


def blocked_egress(graph: Graph, workload: Workload, needs: set[str]) -> Iterator[Need]:
    """An unmet need if it cannot reach the API server or DNS, as far as `needs` has them."""
    if not needs & {API_SERVER, DNS} or not (policies := _isolating(graph.context, workload, "Egress")):
        return
    rules = _rules(policies, "egress")
    doubts = _doubts_about(policies)
    wide = [rule for rule in rules if _has_other_than_dns(rule)]
    for_dns = [rule for rule in rules if _has_port(rule, _DNS_SPELLINGS)]
    servers = graph.workloads.providers(DNS) or [_UNSEEN_SYSTEM_POD]
    may_resolve = any(_admits(graph.context, rule, "to", workload, server) for rule in for_dns for server in servers)
    if API_SERVER in needs and not any(_has_outside_peer(rule, "to") for rule in wide):
        goal, allowed = "the API server or anything else outside the pods", {}
        if any(peer.get("namespaceSelector") is not None for rule in wide for peer in get_maps(rule, "to")):
            doubts.append("that no pod which it may reach serves it in their place")
    elif DNS in needs and uses_cluster_dns(workload) and not may_resolve:
        goal, allowed = "DNS", {"ports": _DNS_PORTS}
        if for_dns:
            doubts.append("that no pod which it may reach is its DNS server")
    else:
        return
    effect = ", so it cannot deliver a correction either" if DELIVERY in workload.roles else ""
    words = f"cannot reach {goal}: {listing(policies)} does not allow it{effect}"
    yield Need(words, [], _allowance(workload, policies, "Egress", allowed), doubts=doubts)


def _doubts_about(policies: Sequence[Manifest]) -> list[str]:
    return [] if any(map(is_standard, policies)) else ["that the CNI enforces it, with no exception of its own"]


def _rules(policies: Sequence[Manifest], key: str) -> list[Map]:
    return [rule for policy in policies for rule in get_maps(standard_spec(policy) or {}, key)]


def _selects(policy: Manifest, workload: Workload) -> bool:
    request = workload.request.relabelled({CILIUM_NAMESPACE_LABEL: workload.namespace or ""})
    return all(map(request.may_satisfy, selector_terms(policy)))


def _admits(context: CheckContext, rule: Map, key: str, owner: Workload, other: Workload) -> bool:
    """Whether a rule that applies to `owner` names the other's pods among its peers."""
    return _has_outside_peer(rule, key) or any(_picks(context, peer, owner, other) for peer in get_maps(rule, key))


def _policies(context: CheckContext) -> dict[str | None, list[Manifest]]:
    """By namespace, which is "" for those of the whole cluster."""
    found = defaultdict(list)
    for manifest in context.cluster:
        if manifest.kind in KINDS:
            is_namespaced = manifest.kind in ("NetworkPolicy", "CiliumNetworkPolicy")
            found[manifest.namespace if is_namespaced else ""].append(manifest)
    return found


def _applying(context: CheckContext, workload: Workload) -> list[Manifest]:
    policies = context.once(_policies)
    own_namespace = workload.manifest.namespace if workload.manifest else None
    return [policy for place in dict.fromkeys((workload.namespace, own_namespace, "")) for policy in policies[place]]


def _isolating(context: CheckContext, workload: Workload, direction: str) -> list[Manifest]:
    """The policies that restrict its traffic. None where one that we cannot read may allow more."""
    specs = {policy: standard_spec(policy) for policy in context.each(_applying(context, workload))}
    if workload.is_on_host_network or None in specs.values():
        return []
    found = []
    for policy in context.each(specs):
        spec = specs[policy] or {}
        directions = get_texts(spec, "policyTypes") or ["Ingress", "Egress" if spec.get("egress") else ""]
        if direction in directions and _selects(policy, workload):
            found.append(policy)
    return found


def _target_ports(backend: Backend, workload: Workload, port: object) -> list[object]:
    """The pod's port behind the Service's, by its number and its name."""
    target = backend.target_ports().get(str(port))
    if target is None:
        return []
    for container in workload.containers:
        for entry in get_maps(container, "ports"):
            spellings = [entry.get("containerPort"), entry.get("name")]
            if target in spellings:
                return list(filter(None, spellings))
    return [target]


def _has_port(rule: Map, ports: Sequence[object]) -> bool:
    for entry in get_maps(rule, "ports"):
        first, last = entry.get("port"), entry.get("endPort")
        if first is None or first in ports:
            return True
        is_range = isinstance(first, int) and isinstance(last, int)
        if is_range and any(isinstance(port, int) and port in range(first, entry["endPort"] + 1) for port in ports):
            return True
    return not rule.get("ports")


def _has_other_than_dns(rule: Map) -> bool:
    return not rule.get("ports") or any(entry.get("port") != 53 for entry in get_maps(rule, "ports"))


def _has_outside_peer(rule: Map, key: str) -> bool:
    peers = get_maps(rule, key)
    return not peers or any("ipBlock" in peer for peer in peers)


def _picks(context: CheckContext, peer: Map, target: Workload, source: Workload) -> bool:
    if source.manifest and not all(map(source.request.may_satisfy, read_selector(peer, "podSelector"))):
        return False
    if peer.get("namespaceSelector") is None:
        return source.namespace == target.namespace
    return context.namespaces.assumptions(read_selector(peer, "namespaceSelector"), source.namespace) is not None


def _allowance(workload: Workload, policies: Sequence[Manifest], direction: str, rule: Map) -> Remedy:
    """Policies add up, so a new one opens the way for these pods alone."""
    assert workload.manifest
    subject = next((one for one in (*policies, workload.manifest) if not one.is_saved), workload.manifest)
    selector = peek(workload.manifest.data, "spec", "selector")
    if not isinstance(selector, dict) or "matchLabels" not in selector:
        selector = {"matchLabels": dict(workload.request.labels)}
    if not selector["matchLabels"]:
        return Remedy(subject, Cost.BY_HAND, advice="add a NetworkPolicy that allows it")
    metadata = {"name": f"{workload.manifest.name}-allow-{direction.lower()}"}
    if workload.manifest.stated_namespace:
        metadata["namespace"] = workload.manifest.stated_namespace
    spec = {"podSelector": selector, "policyTypes": [direction], direction.lower(): [rule]}
    policy = {"apiVersion": "networking.k8s.io/v1", "kind": "NetworkPolicy", "metadata": metadata, "spec": spec}
    return Remedy(subject, Cost.WIDER_POLICY, {"add": {"resources": [policy]}})


def _authentication_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    """Cilium's mutual authentication drops traffic until SPIRE has issued identities."""
    if "workload-identity" in workload.roles:
        return  # its callers are agents on the host's network
    for policy in graph.context.each(_applying(graph.context, workload)):
        spec = get_map(policy.data, "spec")
        if policy.kind not in CILIUM_KINDS or "endpointSelector" not in spec:
            continue
        modes = [peek(rule, "authentication", "mode") for key in ("ingress", "egress") for rule in get_maps(spec, key)]
        if "required" in modes and _selects(policy, workload):
            yield from role_needs(graph, "workload-identity", f", as {policy} requires,")
