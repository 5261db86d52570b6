"""A webhook must not guard the objects that would have to be written to mend its own backend."""

from collections.abc import Iterator

from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.exemptions import Gate
from postrender.checks.graph.items import Item, Need, Scenario
from postrender.checks.graph.needs.admitted_writes import Write, needs_of_gate
from postrender.checks.graph.needs.issued_secrets import issuers, needed_objects
from postrender.checks.graph.services import Backend
from postrender.checks.graph.workloads import Workload
from postrender.data.access import peek
from postrender.kube.webhooks.requests import WRITES, Request, controller, object_request, plural_of

_REWRITTEN = "that this object must be written again while the webhook is down"


def find_needs(graph: Graph, gate: Gate, backend: Backend) -> Iterator[Need]:
    for workload in backend.workloads:
        writes = _writes(graph, gate, backend, workload)
        if needs := [need for write in writes for need in needs_of_gate(graph, write, gate)]:
            yield Need("is served by", [Item(workload.title, workload.manifest, needs)], scenario=Scenario.REPAIR)


def _writes(graph: Graph, gate: Gate, backend: Backend, workload: Workload) -> Iterator[Write]:
    manifest, namespace = workload.manifest, workload.namespace
    assert manifest
    yield Write("any change to it", object_request(manifest, ["UPDATE"])._replace(namespace=namespace))
    if manifest.kind == "Deployment":
        request = workload.request._replace(api_version="apps/v1", plural="replicasets", operations=WRITES)
        yield Write("its ReplicaSets", request._replace(kind="ReplicaSet", user=controller("deployment")))
    elif manifest.kind in ("DaemonSet", "StatefulSet"):
        request = workload.request._replace(api_version="apps/v1", plural="controllerrevisions")
        yield Write("its ControllerRevisions", request._replace(kind="ControllerRevision"))

    for reference in needed_objects(workload):
        what = f"its {reference.kind} {reference.name}"
        request = Request("v1", plural_of(reference.kind), WRITES, namespace, {}, name=reference.name)
        request = request._replace(kind=reference.kind)
        if issuer := graph.context.once(issuers).get((reference.kind, reference.namespace, reference.name)):
            labels = peek(issuer.data, "spec", "secretTemplate", "labels")
            yield Write(f"{what}, made for {issuer},", request.relabelled(labels if isinstance(labels, dict) else {}))
            yield Write(f"its {issuer}", object_request(issuer), doubts=[_REWRITTEN])
        elif not gate.webhook.object_terms:  # we have not read its labels
            yield Write(what, request, doubts=[_REWRITTEN])

    for service in backend.services:
        yield Write(f"its {service}", object_request(service)._replace(namespace=namespace), doubts=[_REWRITTEN])
    if namespace and namespace not in ("default", "kube-system"):  # which cannot be deleted
        unseen = Request("v1", "namespaces", ["CREATE"], "", {}, name=namespace, kind="Namespace")
        requests = [object_request(one, ["CREATE"]) for one in graph.context.find("Namespace", namespace, "")]
        yield Write(f"its Namespace {namespace}", requests[0] if requests else unseen, doubts=[_REWRITTEN])
