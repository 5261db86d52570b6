"""A host-network Job or node agent that does not tolerate a start-up taint.

Such pods use the host's network so that they can run before the node is ready, and often they are what makes it ready.
A node agent is a host-network DaemonSet. The taints are those given with --taint, those of the Nodes in the context on
which the pod may run, and Cilium's where an operator in the stream or the context sets it. A Node's taint that reserves
it (node-role.kubernetes.io/*, dedicated, a GPU) or marks it as leaving or failing counts only if no Node is left.
"""

from collections.abc import Iterator, Mapping, Sequence

from postrender.checks.cilium import cilium_taints, is_cilium_config
from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.fixes import step_for
from postrender.checks.inputs import is_workload
from postrender.checks.manifest import Manifest
from postrender.checks.phrases import listing
from postrender.data import globs
from postrender.data.access import Map
from postrender.kube.scheduling import may_run_on
from postrender.kube.taints import TaintPattern, effective_tolerations, format_taint, keeps_off

SEVERITY = "error"
KINDS = [is_workload, "Node", is_cilium_config]
ORDER = 20

_RESERVING = ("node-role.kubernetes.io/*", "CriticalAddonsOnly", "dedicated")
_HARDWARE = ("*/gpu", "kubernetes.io/arch", "*/scalesetpriority")
_FAILING = ("node.kubernetes.io/unreachable", "node.kubernetes.io/*-pressure")
_LEAVING = ("node.kubernetes.io/unschedulable", "*ClusterAutoscaler", "karpenter.sh/disrupt*")
_NOT_START_UP = (*_RESERVING, *_HARDWARE, *_FAILING, *_LEAVING)


def find(context: CheckContext) -> Iterator[Finding]:
    # Each taint maps to where it comes from.
    everywhere = dict.fromkeys(context.taints, "--taint")
    for taint, operator in cilium_taints(context):
        everywhere.setdefault(taint, str(operator))
    for manifest in context.each(context.stream):
        if manifest.kind not in ("Job", "CronJob", "DaemonSet"):
            continue
        for pod in manifest.pods():
            spec = pod.template["spec"]
            if spec.get("hostNetwork") is not True:
                continue
            blocking = _from_nodes(manifest.kind, spec, context.nodes_by_taints)
            blocking |= {taint: everywhere[taint] for taint in _blocking(manifest.kind, spec, list(everywhere))}
            if blocking:
                names = listing(f"{format_taint(taint)} (from {source})" for taint, source in blocking.items())
                message = f"it uses the host's network, but cannot start on a node that has the taint {names}"
                # Whoever registers a node chooses the effect, so the fix tolerates any.
                entries = list(dict.fromkeys(format_taint(taint._replace(effect=None)) for taint in blocking))
                yield Finding(manifest, message, step_for(context, manifest, "tolerations", {"add": entries}))


def _blocking(kind: str, spec: Map, taints: Sequence[TaintPattern]) -> list[TaintPattern]:
    if spec.get("nodeName") and kind != "DaemonSet":  # it bypasses the scheduler, and the kubelet obeys only NoExecute
        taints = [taint for taint in taints if taint.effect != "NoSchedule"]
    tolerations = effective_tolerations(kind, spec)
    return [taint for taint in taints if keeps_off(taint, tolerations)]


def _from_nodes(
    kind: str, spec: Map, nodes: Mapping[tuple[TaintPattern, ...], Sequence[Manifest]]
) -> dict[TaintPattern, str]:
    """The start-up taints that keep the pod off a Node on which it may run, each with the first such Node."""
    blocked_nodes = []
    has_free_node = False
    for taints, group in nodes.items():
        node = next((node for node in group if may_run_on(spec, node)), None)
        if node is None:
            continue
        if blocking := _blocking(kind, spec, taints):
            blocked_nodes.append((node, blocking))
        else:
            has_free_node = True

    sources = {}
    for node, blocking in reversed(blocked_nodes):
        for taint in blocking:
            if not (has_free_node and globs.matches(_NOT_START_UP, taint.key or "")):
                sources[taint] = str(node)
    return sources
