"""A pod needs a node whose labels fit, and whose taints it tolerates or something lifts."""

from collections.abc import Iterable, Iterator, Sequence

from postrender.checks.fixes import step_for
from postrender.checks.graph.components import DNS, NODES, POD_NETWORK
from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.items import BOOTSTRAP_TAINT, Cost, Item, Need, Remedy, Scenario
from postrender.checks.graph.needs.cluster_services import role_needs
from postrender.checks.graph.node_groups import (
    FARGATE,
    NO_NETWORK,
    NodeGroup,
    StartUpTaint,
    is_start_up_key,
    node_groups,
    pool_path,
    pool_spec,
)
from postrender.checks.graph.workloads import Workload
from postrender.checks.phrases import listing
from postrender.data.access import get_maps, get_text
from postrender.kube.taints import TaintPattern, effective_tolerations, format_taint, keeps_off

_NEW = Scenario.NEW_NODES
_NODE_ROLES = {POD_NETWORK, NODES, "cilium-operator", "calico-typha"}
_NO_LIFTER = "that nothing lifts that taint first (if something does, say it with postrender.dev/lifts)"
_FIXED_NODES = "keep nodes that the autoscaler does not make, such as a fixed node group, and let this run there"
_ONLY_POOLS = "that cluster DNS has no nodes but those of the pools (give the Nodes with --context)"
_NO_OTHER_NODES = "that the cluster has no other nodes than those in sight"


def find_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    if not workload.manifest:
        return
    fitting = _fitting_groups(graph, workload)
    allowed = [group for group in fitting if not _untolerated(workload, group.lasting)]
    # Fargate places the pods that a profile selects in spite of its taint, and we cannot see profiles.
    may_use_fargate = any(
        [taint.key for taint in _untolerated(workload, group.lasting)] == [FARGATE] for group in fitting
    )
    if not allowed:
        if not may_use_fargate:
            yield _no_node(graph, workload, fitting)
    elif workload.kind == "DaemonSet":  # each node needs its own pod
        for group in allowed:
            yield from _needs_in(graph, workload, group)
    else:
        places = [Item("", workload.manifest, list(_needs_in(graph, workload, group))) for group in allowed]
        doubts = [f"that no Fargate profile selects {workload.title}"] if may_use_fargate else []
        yield Need("", places, scenario=_NEW, doubts=doubts)
        # The nodes that we were not shown may be there for the autoscaler alone, as they often are.
        in_pools = [place for group, place in zip(allowed, places, strict=True) if group.pool]
        if DNS in workload.roles and in_pools and not graph.context.nodes_by_taints:
            yield Need("", in_pools, scenario=_NEW, doubts=[_ONLY_POOLS])


def find_early_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    """Host-network Jobs and node agents are built to run before the node is ready, and often they make it ready."""
    if not workload.is_on_host_network:
        return
    if workload.kind in ("Job", "CronJob"):
        blocking = _blocking_job(_fitting_groups(graph, workload), workload)
    elif workload.is_node_agent and not any(component.is_bystander for component in workload.components):
        blocking = _blocking_agent(graph, workload)
    else:
        return
    if blocking:
        names = listing(f"{format_taint(entry.taint)} (from {entry.source})" for entry in blocking)
        words = f"uses the host's network, but cannot start on a node that has the taint {names}"
        yield Need(words, [], _toleration(graph, workload, [entry.taint for entry in blocking]), BOOTSTRAP_TAINT, _NEW)


def find_roots(graph: Graph) -> Iterator[Item]:
    """Nodes are of use only once their start-up taints are gone, so a lifter must come up even if no node fits it."""
    for group in graph.context.once(node_groups):
        for entry in group.start_up:
            if not entry.is_implied:
                lifters = graph.agents_and_controllers(graph.workloads.lifters(entry.key))
                yield Item(needs=[Need("", providers, scenario=_NEW) for providers in lifters])
        if group.pool:
            with graph.context.reading(group.pool):
                needs = [*_misdeclared_taints(graph, group), *_stranded_lifters(graph, group)]
            yield Item(str(group.pool), group.pool, needs)


def _fitting_groups(graph: Graph, workload: Workload) -> list[NodeGroup]:
    return [group for group in graph.context.once(node_groups) if group.fits(workload.spec)]


def _untolerated(workload: Workload, taints: Iterable[TaintPattern]) -> list[TaintPattern]:
    if workload.spec.get("nodeName") and workload.kind != "DaemonSet":  # the kubelet obeys only NoExecute
        taints = [taint for taint in taints if taint.effect != "NoSchedule"]
    tolerations = effective_tolerations(workload.kind, workload.spec)
    return [taint for taint in taints if keeps_off(taint, tolerations)]


def _start_up_obstacles(workload: Workload, group: NodeGroup) -> list[StartUpTaint]:
    untolerated = _untolerated(workload, [entry.taint for entry in group.start_up])
    return [entry for entry in group.start_up if entry.taint in untolerated]


def _needs_in(graph: Graph, workload: Workload, group: NodeGroup) -> Iterator[Need]:
    for entry in _start_up_obstacles(workload, group):
        words = f"does not tolerate {format_taint(entry.taint)} (from {entry.source}), which is lifted by"
        remedy = _toleration(graph, workload, [entry.taint])
        for providers in _lifting(graph, workload, entry.key):
            yield Need(words, providers, remedy, BOOTSTRAP_TAINT, _NEW, entry.doubts)
        if not is_start_up_key(graph.context, entry.key) and _readies_nodes(graph, workload):
            words = f"finds no node: it does not tolerate {format_taint(entry.taint)} (from {entry.source})"
            yield Need(words, [], remedy, BOOTSTRAP_TAINT, _NEW, [_NO_LIFTER])

    makers = graph.workloads.providers(NODES)
    if group.is_autoscaled and makers and workload.kind != "DaemonSet":
        assert workload.manifest
        remedy = Remedy(workload.manifest, Cost.BY_HAND, advice=_FIXED_NODES)
        yield Need("fits only on nodes that are made by", graph.any_of(makers), remedy, scenario=_NEW)


def _lifting(graph: Graph, waiter: Workload, key: str) -> Sequence[Sequence[Item]]:
    if key not in NO_NETWORK:
        return graph.agents_and_controllers(graph.workloads.lifters(key))
    if not waiter.is_on_host_network:
        return []  # it waits for the network anyway, so no toleration would help
    return [need.providers for need in role_needs(graph, POD_NETWORK)]


def _readies_nodes(graph: Graph, workload: Workload) -> bool:
    """Whether no further node can become usable without it."""
    if _NODE_ROLES.intersection(workload.roles) or any(component.installs_into for component in workload.components):
        return True
    keys = {entry.key for group in graph.context.once(node_groups) for entry in group.start_up}
    return any(workload in graph.workloads.lifters(key) for key in keys.intersection(workload.lifted_taints))


def _no_node(graph: Graph, workload: Workload, fitting: Sequence[NodeGroup]) -> Need:
    assert workload.manifest
    is_proven = _readies_nodes(graph, workload) and (fitting or workload.kind != "DaemonSet")
    doubts = [] if is_proven else [_NO_OTHER_NODES]
    if not fitting:
        advice = _FIXED_NODES if NODES in workload.roles else "keep a node that fits, or change what it asks for"
        remedy = Remedy(workload.manifest, Cost.BY_HAND, advice=advice)
        words = "finds no node that its node selector and affinity allow"
        return Need(words, [], remedy, scenario=_NEW, doubts=doubts)
    group = min(fitting, key=lambda group: len(_untolerated(workload, group.lasting)))
    taints = _untolerated(workload, group.lasting)
    words = f"finds no node: it does not tolerate {listing(map(format_taint, taints))}, which {group} has"
    return Need(words, [], _toleration(graph, workload, taints), BOOTSTRAP_TAINT, _NEW, doubts)


def _blocking_job(groups: Sequence[NodeGroup], job: Workload) -> list[StartUpTaint]:
    """The fewest taints that stand between it and a node. It may be the repair of their lifter, so that is no help."""
    options = [
        [entry for entry in _start_up_obstacles(job, group) if not entry.is_implied]
        + [StartUpTaint(taint, str(group)) for taint in _untolerated(job, group.lasting)]
        for group in groups
    ]
    return min(options, key=len, default=[])


def _blocking_agent(graph: Graph, agent: Workload) -> list[StartUpTaint]:
    """The start-up taints whose lifter is not in sight, and so may be waiting for this agent."""
    blocking = {}
    for group in _fitting_groups(graph, agent):
        if not _untolerated(agent, group.lasting):
            for entry in _start_up_obstacles(agent, group):
                if entry.key in NO_NETWORK:
                    is_open = entry.taint in graph.context.taints and not graph.workloads.providers(POD_NETWORK)
                else:
                    is_open = not graph.workloads.lifters(entry.key)
                if is_open:
                    blocking[entry.taint] = entry
    return list(blocking.values())


def _toleration(graph: Graph, workload: Workload, taints: Iterable[TaintPattern]) -> Remedy:
    assert workload.manifest
    # Whoever registers a node chooses the effect, so any is tolerated. But a pod should still leave a node that fails.
    wanted = [taint if taint.key in NO_NETWORK else taint._replace(effect=None) for taint in taints]
    entries = list(dict.fromkeys(map(format_taint, wanted)))
    is_early = workload.is_on_host_network or workload.lifted_taints
    step = step_for(graph.context, workload.manifest, "tolerations", {"add": entries})
    return Remedy(workload.manifest, Cost.EARLY_TOLERATION if is_early else Cost.TOLERATION, step)


def _misdeclared_taints(graph: Graph, group: NodeGroup) -> Iterator[Need]:
    assert group.pool
    taints = get_maps(pool_spec(group.pool), "taints")
    misplaced = [taint for taint in taints if is_start_up_key(graph.context, get_text(taint, "key"))]
    if misplaced:
        path, keys = ".".join(pool_path(group.pool)), [get_text(taint, "key") for taint in misplaced]
        edits = {
            "remove": [f"{path}.taints[key={key}]" for key in keys],
            "append": {f"{path}.startupTaints": misplaced},
        }
        remedy = Remedy(group.pool, Cost.SETTING, step_for(graph.context, group.pool, "fields", edits))
        words = (
            f"has the start-up taint {listing(keys)} under taints, not startupTaints, "
            "so Karpenter makes no node for the pods that wait for it to be lifted"
        )
        yield Need(words, [], remedy, BOOTSTRAP_TAINT, _NEW)


def _stranded_lifters(graph: Graph, group: NodeGroup) -> Iterator[Need]:
    """A lifter that works on the node is of no use if one of the pool's own taints keeps it off."""
    for entry in group.start_up:
        workloads = graph.workloads
        lifters = workloads.providers(POD_NETWORK) if entry.key in NO_NETWORK else workloads.lifters(entry.key)
        fitting = [lifter for lifter in lifters if lifter.kind == "DaemonSet" and group.fits(lifter.spec)]
        if fitting and all(_untolerated(lifter, group.lasting) for lifter in fitting):
            taints = _untolerated(fitting[0], group.lasting)
            words = (
                f"makes nodes that keep the taint {entry.key}: {fitting[0].title} lifts it, "
                f"but does not tolerate {listing(map(format_taint, taints))}"
            )
            yield Need(words, [], _toleration(graph, fitting[0], taints), BOOTSTRAP_TAINT, _NEW)
