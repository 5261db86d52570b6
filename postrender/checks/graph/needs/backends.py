"""A webhook or an APIService needs a pod behind its Service, and a way for the API server to reach that."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from postrender.checks.context import CheckContext
from postrender.checks.fixes import step_for
from postrender.checks.graph.components import (
    API_SERVER,
    LOAD_BALANCER,
    POD_NETWORK,
    SERVICE_ADDRESSES,
    WEBHOOK_TUNNEL,
    Component,
)
from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.exemptions import Gate
from postrender.checks.graph.items import COLD_START, WEBHOOK_DEADLOCK, Cost, Item, Need, Remedy
from postrender.checks.graph.needs import own_repair
from postrender.checks.graph.needs.admitted_writes import Write, answering, gates, needs_of, needs_of_gate
from postrender.checks.graph.needs.cluster_services import role_needs
from postrender.checks.graph.needs.network_policies import blocked_calls, blocked_egress
from postrender.checks.graph.services import Backend, find_backend
from postrender.checks.graph.workloads import stand_in
from postrender.checks.inputs import KindTest
from postrender.checks.manifest import Manifest
from postrender.data.access import get_map, get_maps, get_text, peek
from postrender.kube.kinds import is_built_in
from postrender.kube.resource import Resource
from postrender.kube.webhooks.requests import Request, controller

_ALL_IN_SIGHT = "that all of that namespace's objects are in sight"
_CALLS_API = "that it calls the API server, as most backends do"
_CONVERTS = "that its objects are used in more than one version"
_GARDENER_VPN = replace(
    stand_in("Gardener's VPN (not in sight)", "kube-system", {}),
    components=[Component("Gardener's VPN", needs=[LOAD_BALANCER])],
)


def _may_convert(resource: Resource) -> bool:
    """Other CRDs are not worth parsing."""
    return resource.kind == "CustomResourceDefinition" and resource.may_contain("conversionReviewVersions")


KINDS: list[KindTest] = ["APIService", _may_convert]


def find_roots(graph: Graph) -> Iterator[Item]:
    context = graph.context
    all_gates = context.once(gates)
    yield from (answering(graph, gate) for gate in all_gates if gate.webhook.fails_closed)
    for manifest in context.cluster:
        if manifest.kind == "APIService":
            yield graph.item(manifest, str(manifest), partial(_needs_of_api_service, graph, manifest), manifest)
        elif manifest.kind == "CustomResourceDefinition":
            yield graph.item(manifest, str(manifest), partial(_needs_of_conversion, graph, manifest), manifest)
    _note_unseen_webhooks(graph, all_gates)


def needs_of_webhook(graph: Graph, gate: Gate) -> Iterator[Need]:
    configuration, webhook = gate
    assert webhook.service
    namespace, name = webhook.service
    backend = find_backend(graph.context, namespace, name)
    is_gardeners = _is_served_from_seed(gate, backend)
    if is_gardeners and not graph.workloads.providers(WEBHOOK_TUNNEL):
        yield Need("is called through", [graph.running(_GARDENER_VPN)])

    if not is_gardeners:
        port = peek(webhook.entry, "clientConfig", "service", "port") or 443
        is_by_url = not peek(webhook.entry, "clientConfig", "service")
        for need in _needs_of_call(graph, configuration, backend, None if is_by_url else port):
            if need.providers:
                yield need
            elif webhook.fails_closed:
                yield replace(need, words=f"fails closed and {need.words}", rule=WEBHOOK_DEADLOCK)
        if webhook.fails_closed:
            yield from own_repair.find_needs(graph, gate, backend)
    yield from role_needs(graph, WEBHOOK_TUNNEL)
    if webhook.fails_closed and (is_gardeners or not graph.workloads.providers(POD_NETWORK)):
        yield from _needs_of_unknown_agents(graph, gate)


def _is_served_from_seed(gate: Gate, backend: Backend) -> bool:
    """Gardener runs a cluster's API server and some of its webhooks in another cluster, behind a VPN."""
    has_its_names = (backend.namespace or "").startswith("shoot--") or backend.name.startswith("gardener-")
    return not backend.services and (has_its_names or gate.webhook.name.endswith(".gardener.cloud"))


def _needs_of_api_service(graph: Graph, manifest: Manifest) -> Iterator[Need]:
    if service := get_map(manifest.data, "spec", "service"):
        backend = find_backend(graph.context, get_text(service, "namespace") or None, get_text(service, "name"))
        for need in _needs_of_call(graph, manifest, backend, service.get("port") or 443):
            effect = "" if need.providers else "breaks discovery and the deletion of namespaces, since it "
            yield replace(need, words=effect + need.words, rule=COLD_START)


def _needs_of_conversion(graph: Graph, crd: Manifest) -> Iterator[Need]:
    conversion = get_map(crd.data, "spec", "conversion")
    service = get_map(conversion, "webhook", "clientConfig", "service")
    versions = get_maps(get_map(crd.data, "spec"), "versions")
    if service and conversion.get("strategy") == "Webhook" and len(versions) > 1:
        backend = find_backend(graph.context, get_text(service, "namespace") or None, get_text(service, "name"))
        for need in _needs_of_call(graph, crd, backend, service.get("port") or 443):
            effect = "" if need.providers else "cannot convert its objects, since it "
            yield replace(need, words=effect + need.words, rule=COLD_START, doubts=[*need.doubts, _CONVERTS])


def _needs_of_call(graph: Graph, caller: Manifest, backend: Backend, port: object) -> Iterator[Need]:
    if backend.is_external:
        return
    yield from _unanswerable(graph.context, caller, backend, port)
    yield from blocked_calls(graph, caller, backend, port)
    running = [workload for workload in backend.workloads if not workload.is_scaled_to_zero] or backend.workloads
    if not backend.services:
        running = [stand_in(f"the workload behind {backend} (not in sight)", backend.namespace, {})]
    if running:
        yield Need("is served by", [graph.running(workload) for workload in running])
    for workload in backend.workloads:
        cut_off = [replace(need, doubts=[_CALLS_API]) for need in blocked_egress(graph, workload, {API_SERVER})]
        if cut_off:
            yield Need("is served by", [Item(workload.title, workload.manifest, cut_off)])
    yield from role_needs(graph, SERVICE_ADDRESSES)

    labels = {"kubernetes.io/service-name": backend.name, **(backend.services[0].labels if backend.services else {})}
    slices = Request("discovery.k8s.io/v1", "endpointslices", ["CREATE", "UPDATE"], backend.namespace, labels)
    slices = slices._replace(user=controller("endpointslice"), kind="EndpointSlice")
    if running and (needs := list(needs_of(graph, Write(f"the EndpointSlices of {backend}", slices)))):
        yield Need("is served by", [Item(running[0].title, running[0].manifest, needs)])


def _unanswerable(context: CheckContext, caller: Manifest, backend: Backend, port: object) -> Iterator[Need]:
    def by_hand(words: str, doubts: Sequence[str] = ()) -> Need:
        advice = f"point it at a Service that has pods, or remove {caller}"
        return Need(f"calls {backend}, {words}", [], Remedy(caller, Cost.BY_HAND, advice=advice), doubts=doubts)

    ports = backend.target_ports()
    if not backend.services:
        if not caller.is_saved and backend.namespace in context.once(_shown_namespaces):
            yield by_hand("which does not exist", [_ALL_IN_SIGHT])
    elif port and ports and str(port) not in ports:
        yield by_hand(f"which has no port {port}")
    elif isinstance(target := ports.get(str(port)), str) and _lacks_port(backend, target):
        yield by_hand(f"whose pods have no port named {target}", ["that no injected container has that port"])
    elif not backend.workloads:
        if not caller.is_saved and not backend.services[0].is_saved:
            yield by_hand("which selects no pods", [_ALL_IN_SIGHT])
    elif all(workload.is_scaled_to_zero for workload in backend.workloads):
        manifest = backend.workloads[0].manifest
        assert manifest
        remedy = Remedy(caller, Cost.SETTING, step_for(context, manifest, "fields", {"set": {"spec.replicas": 1}}))
        if manifest.is_saved or caller.is_saved:
            remedy = Remedy(caller if manifest.is_saved else manifest, Cost.BY_HAND, advice=f"scale {manifest} up")
        yield Need(f"is served by {manifest}, which has 0 replicas", [], remedy)


def _lacks_port(backend: Backend, name: str) -> bool:
    """A Service that names its target port gets no endpoints from pods without that name."""
    if not backend.workloads or any(one.manifest and not is_built_in(one.manifest.group) for one in backend.workloads):
        return False
    containers = [container for workload in backend.workloads for container in workload.containers]
    return not any(entry.get("name") == name for container in containers for entry in get_maps(container, "ports"))


def _shown_namespaces(context: CheckContext) -> set[str | None]:
    """Those that the stream creates, or in which it has Services."""
    created = {manifest.name for manifest in context.stream if manifest.kind == "Namespace"}
    return {manifest.namespace for manifest in context.stream if manifest.kind == "Service"} - {None} | created


def _needs_of_unknown_agents(graph: Graph, gate: Gate) -> Iterator[Need]:
    for agent in graph.workloads.unknown_agents:
        doubt = f"that {agent.title} is part of the network (if so, say it with postrender.dev/provides)"
        if needs := list(needs_of_gate(graph, Write("its pods", agent.request, agent), gate)):
            yield Need("may be called through", [Item(agent.title, agent.manifest, needs)], doubts=[doubt])


def _note_unseen_webhooks(graph: Graph, all_gates: Sequence[Gate]) -> None:
    if any(gate.configuration.is_saved for gate in all_gates):
        return
    served = {gate.webhook.service[0] for gate in all_gates if gate.webhook.service}
    noted = {
        component.name: workload
        for workload in graph.workloads.known
        for component in workload.components
        if component.registers_webhooks and workload.namespace not in served
    }
    for name, workload in noted.items():
        graph.context.notes.append(
            f"{name} ({workload.title}) registers its webhooks at run time, so they were not checked; save them with "
            "'kubectl get mutatingwebhookconfigurations,validatingwebhookconfigurations -o yaml', and give --context"
        )
