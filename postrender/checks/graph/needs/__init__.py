"""The kinds of need, one a file. To add one, list its function below, with the kinds that it reads.

OF_WORKLOADS   each yields what a workload needs; asked only about workloads that something waits for
ROOTS          each yields items that must come up
"""

from collections.abc import Callable, Iterable, Iterator

from postrender.checks.graph import registry_routes
from postrender.checks.graph.dependencies import FindNeeds, Graph
from postrender.checks.graph.items import Item
from postrender.checks.graph.needs import (
    admitted_writes,
    backends,
    claims,
    cluster_services,
    control_loops,
    image_hosts,
    issued_secrets,
    network_policies,
    placement,
    pod_security,
    quotas,
    service_accounts,
)
from postrender.checks.graph.node_groups import is_pool
from postrender.checks.inputs import POD_SELECTOR_KINDS, WEBHOOK_KINDS, KindTest
from postrender.checks.resource_quotas import QUOTA_KINDS
from postrender.kube.helm_order import HOOK

KINDS: list[KindTest] = [
    *WEBHOOK_KINDS,
    *POD_SELECTOR_KINDS,
    *backends.KINDS,
    *claims.KINDS,
    *registry_routes.KINDS,
    *issued_secrets.KINDS,
    *network_policies.KINDS,
    *QUOTA_KINDS,
    "ConfigMap",
    "Node",
    "ServiceAccount",
    is_pool,
]

# No provider can meet these, so they are faults even in a workload that nothing waits for.
_OF_ALL_WORKLOADS: list[FindNeeds] = [
    pod_security.find_needs,
    quotas.find_needs,
    placement.find_early_needs,
    cluster_services.find_early_needs,
]

OF_WORKLOADS: list[FindNeeds] = [
    admitted_writes.find_needs,
    cluster_services.find_needs,
    placement.find_needs,
    control_loops.find_needs,
    network_policies.find_needs,
    claims.find_needs,
    issued_secrets.find_needs,
    service_accounts.find_needs,
    image_hosts.find_needs,
]


def _workloads(graph: Graph) -> Iterator[Item]:
    for workload in graph.workloads.all:
        manifest = workload.manifest
        if not manifest or manifest.is_saved or workload.is_scaled_to_zero:
            continue
        if not manifest.annotations.get(HOOK, "").startswith("test"):
            with graph.context.reading(manifest):
                if needs := [need for kind in _OF_ALL_WORKLOADS for need in kind(graph, workload)]:
                    yield Item(workload.title, manifest, needs)


ROOTS: list[Callable[[Graph], Iterable[Item]]] = [
    backends.find_roots,
    cluster_services.find_roots,
    placement.find_roots,
    image_hosts.find_roots,
    _workloads,
]
