"""A pod needs the controllers that make and place it, and a node that has joined and reports itself alive."""

from collections.abc import Iterator

from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.items import Need, Scenario
from postrender.checks.graph.needs.admitted_writes import Write, needs_of
from postrender.checks.graph.workloads import Workload
from postrender.kube.webhooks.requests import CONTROLLER_MANAGER, KUBELET, SCHEDULER, Request, User

_LEADER_PATIENCE = 5  # seconds: half of the default --leader-elect-renew-deadline
_KUBELET_PATIENCE = 10
_JOIN_SECRETS = "that a Secret is written in kube-system when a node joins, as under k3s, RKE2 and Cluster API"


def _lease(namespace: str, name: str | None, user: User) -> Request:
    return Request("coordination.k8s.io/v1", "leases", ["UPDATE"], namespace, {}, name=name, user=user, kind="Lease")


def _of_leader(name: str, user: User) -> list[Write]:
    return [Write("its lease in kube-system", _lease("kube-system", name, user), patience=_LEADER_PATIENCE)]


def _of_nodes() -> list[Write]:
    new = Scenario.NEW_NODES
    node = Request("v1", "nodes", ["CREATE"], "", {}, user=KUBELET, kind="Node")
    lease = _lease("kube-node-lease", None, KUBELET)
    secret = Request("v1", "secrets", ["CREATE"], "kube-system", {}, kind="Secret")
    signing = Request("certificates.k8s.io/v1", "certificatesigningrequests", ["CREATE"], "", {})
    return [
        Write("its lease in kube-node-lease", lease, patience=_KUBELET_PATIENCE),
        Write("its status", node._replace(plural="nodes/status", operations=["UPDATE"])),
        Write("its Node object", node, scenario=new),
        Write("the update that lifts its taints", node._replace(operations=["UPDATE"], user=None), scenario=new),
        Write("its first lease in kube-node-lease", lease._replace(operations=["CREATE"]), scenario=new),
        Write("its certificate request", signing, scenario=new, doubts=["that kubelets use TLS bootstrapping"]),
        Write("its join Secret", secret, scenario=new, doubts=[_JOIN_SECRETS]),
    ]


# What a workload needs, from whom, and what that one must write.
_LOOPS = [
    ("needs its pods created by", "kube-controller-manager", _of_leader("kube-controller-manager", CONTROLLER_MANAGER)),
    ("needs its pods placed by", "kube-scheduler", _of_leader("kube-scheduler", SCHEDULER)),
    ("needs", "a ready node", _of_nodes()),
]


def find_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    for words, title, writes in _LOOPS:

        def admitted(writes: list[Write] = writes) -> list[Need]:
            return [need for write in writes for need in needs_of(graph, write)]

        yield Need(words, [graph.item(title, title, admitted)])
