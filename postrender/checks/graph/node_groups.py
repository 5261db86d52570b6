"""The sorts of node that the cluster has, and the taints with which each starts."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from postrender.checks.context import CheckContext
from postrender.checks.graph.components import catalogue, component_of
from postrender.checks.graph.container_settings import CILIUM_CONFIG, read_settings
from postrender.checks.graph.workloads import Workloads
from postrender.checks.manifest import Manifest
from postrender.data import globs
from postrender.data.access import Map, get_map, get_maps, get_text, get_text_map, get_texts
from postrender.kube.images.image_references import try_image
from postrender.kube.resource import Resource
from postrender.kube.scheduling import may_run_on, may_run_with
from postrender.kube.selectors import Term
from postrender.kube.taints import TaintPattern, node_taints
from postrender.kube.versions import is_below

NOT_READY = "node.kubernetes.io/not-ready"
NO_NETWORK = (NOT_READY, "node.kubernetes.io/network-unavailable")
UNINITIALIZED = "node.cloudprovider.kubernetes.io/uninitialized"
FARGATE = "eks.amazonaws.com/compute-type"
_CILIUM_TAINT = "node.cilium.io/agent-not-ready"
_FIRST_CILIUM_THAT_TAINTS = "1.14"
_POOL_LABELS = {"NodePool": "karpenter.sh/nodepool", "Provisioner": "karpenter.sh/provisioner-name"}

_RESERVING = ("node-role.kubernetes.io/*", "CriticalAddonsOnly", "dedicated")
_HARDWARE = ("*/gpu", "kubernetes.io/arch", "*/scalesetpriority")
_FAILING = ("node.kubernetes.io/unreachable", "node.kubernetes.io/*-pressure")
_LEAVING = ("node.kubernetes.io/unschedulable", "*ClusterAutoscaler", "karpenter.sh/disrupt*")
_LASTING = (*_RESERVING, *_HARDWARE, FARGATE)
_IRRELEVANT = (*_FAILING, *_LEAVING)  # a new node is neither


@dataclass(frozen=True)
class StartUpTaint:
    taint: TaintPattern
    source: str
    is_implied: bool = False  # nothing shows it, so it counts only on a cycle
    doubts: Sequence[str] = ()

    @property
    def key(self) -> str:
        return self.taint.key or ""


@dataclass(eq=False)
class NodeGroup:
    """Nodes that have the same taints, a pool of Karpenter's, or the nodes that we were not shown."""

    start_up: list[StartUpTaint]
    lasting: list[TaintPattern] = field(default_factory=list)
    nodes: Sequence[Manifest] = ()
    pool: Manifest | None = None
    is_autoscaled: bool = False

    def fits(self, spec: Map) -> bool:
        """Whether the pod asks for such a node, taints aside."""
        if self.nodes:
            return any(may_run_on(spec, node) for node in self.nodes)
        return may_run_with(spec, self._may_hold)

    def _may_hold(self, term: Term) -> bool:
        if self.pool is None:
            return not term.key.startswith("karpenter.sh/") or term.holds({})
        labels = get_text_map(get_map(self.pool.data, "spec", "template", "metadata"), "labels")
        labels[_POOL_LABELS[self.pool.kind]] = self.pool.name
        if term.key in labels:
            return term.holds(labels)
        for requirement in get_maps(pool_spec(self.pool), "requirements"):
            if (requirement.get("key"), requirement.get("operator")) == (term.key, "In"):
                return any(term.holds({term.key: value}) for value in get_texts(requirement, "values"))
        return True

    def __str__(self) -> str:
        return str(self.nodes[0] if self.nodes else self.pool or "any node")


def is_pool(resource: Resource) -> bool:
    return resource.group == "karpenter.sh" and resource.kind in _POOL_LABELS


def pool_path(pool: Manifest) -> tuple[str, ...]:
    return ("spec", "template", "spec") if pool.kind == "NodePool" else ("spec",)


def pool_spec(pool: Manifest) -> Map:
    return get_map(pool.data, *pool_path(pool))


def is_start_up_key(context: CheckContext, key: str) -> bool:
    """Whether something is known to lift it."""
    return key in NO_NETWORK or key in catalogue().start_up_taints or bool(context.once(Workloads).lifters(key))


def node_groups(context: CheckContext) -> list[NodeGroup]:
    groups = _groups_of_nodes(context) or [NodeGroup([])]
    for pool in context.each(context.cluster):
        if is_pool(pool):
            spec = pool_spec(pool)
            start_up = [StartUpTaint(taint, str(pool)) for taint in node_taints(spec, "startupTaints")]
            groups.append(NodeGroup(start_up, node_taints(spec), pool=pool, is_autoscaled=True))

    everywhere = _taints_of_all_nodes(context)
    for group in groups:
        # A taint that is shown outranks the same one that is only implied.
        shown = {entry.key for entry in (*group.start_up, *everywhere) if not entry.is_implied}
        group.start_up += [entry for entry in everywhere if not (entry.is_implied and entry.key in shown)]
    return groups


def _groups_of_nodes(context: CheckContext) -> list[NodeGroup]:
    by_taints = context.nodes_by_taints
    key_sets = [{taint.key for taint in taints} for taints in by_taints]
    on_all_nodes = set.intersection(*key_sets) if key_sets else set()

    def is_start_up(key: str) -> bool:
        return is_start_up_key(context, key) or (key in on_all_nodes and not globs.matches(_LASTING, key))

    groups = []
    for all_taints, all_nodes in by_taints.items():
        taints = [taint for taint in all_taints if not globs.matches(_IRRELEVANT, taint.key or "")]
        for is_autoscaled in (False, True):
            nodes = [node for node in all_nodes if _is_autoscaled(node) == is_autoscaled]
            if nodes:
                start_up = [StartUpTaint(taint, str(nodes[0])) for taint in taints if is_start_up(taint.key or "")]
                lasting = [taint for taint in taints if not is_start_up(taint.key or "")]
                groups.append(NodeGroup(start_up, lasting, nodes, is_autoscaled=is_autoscaled))
    return groups


def _is_autoscaled(node: Manifest) -> bool:
    return any(label in node.labels for label in _POOL_LABELS.values())


def _taints_of_all_nodes(context: CheckContext) -> list[StartUpTaint]:
    taints = [StartUpTaint(taint, "--taint") for taint in context.taints]
    taints += _cilium_taints(context)
    taints.append(StartUpTaint(TaintPattern(NOT_READY, "", "NoSchedule"), "Kubernetes", is_implied=True))
    if context.once(Workloads).lifters(UNINITIALIZED):
        doubt = "that the kubelets run with --cloud-provider=external"
        taints.append(StartUpTaint(TaintPattern(UNINITIALIZED, "true", "NoSchedule"), "the kubelet", True, [doubt]))
    return taints


def _cilium_taints(context: CheckContext) -> list[StartUpTaint]:
    """Cilium's operator can taint the nodes on which its agent is not ready."""
    operators = [
        (workload, container)
        for workload in context.once(Workloads).all
        for container in workload.containers
        if container.get("name") == "cilium-operator" or _has_operator_image(container)
    ]
    # A cluster has one operator, so one in the stream replaces the saved one, with its ReplicaSets and pods.
    in_stream = [(one, container) for one, container in operators if one.manifest and not one.manifest.is_saved]
    taints: dict[str, StartUpTaint] = {}
    for workload, container in in_stream or operators:
        image = try_image(get_text(container, "image"))
        if image and is_below(image.tag, _FIRST_CILIUM_THAT_TAINTS):
            continue
        settings = read_settings(context, workload.namespace, container, CILIUM_CONFIG)
        if settings.get("set-cilium-node-taints", "").lower() in ("true", "t", "1"):
            key = settings.get("agent-not-ready-taint-key") or _CILIUM_TAINT
            taints.setdefault(key, StartUpTaint(TaintPattern(key, "", "NoSchedule"), workload.title))
    return list(taints.values())


def _has_operator_image(container: Map) -> bool:
    component = component_of(get_text(container, "image"))
    return component is not None and "cilium-operator" in component.provides
