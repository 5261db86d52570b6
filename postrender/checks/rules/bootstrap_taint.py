"""A host-network Job or node agent that does not tolerate a start-up taint.

Such pods use the host's network so that they can run before the node is ready, and often they are what makes it ready.
A node agent is a host-network DaemonSet. The taints are those given with --taint, those of the Nodes in the context on
which the pod may run, and Cilium's where an operator in the stream or the context sets it. A Node's taint that reserves
it (node-role.kubernetes.io/*, dedicated, a GPU) or marks it as leaving or failing counts only if no Node is left.
"""

from collections.abc import Iterator, Mapping, Sequence

from postrender.checks.cilium import cilium_taints
from postrender.checks.finding import Finding, listing, step_for
from postrender.checks.manifests import Manifest, Manifests
from postrender.data import globs
from postrender.data.access import Map
from postrender.kube.scheduling import may_run_on
from postrender.kube.taints import TaintPattern, effective_tolerations, format_taint, keeps_off

SEVERITY = "error"
_RESERVING = ("node-role.kubernetes.io/*", "CriticalAddonsOnly", "dedicated")
_HARDWARE = ("*/gpu", "kubernetes.io/arch", "*/scalesetpriority")
_FAILING = ("node.kubernetes.io/unreachable", "node.kubernetes.io/*-pressure")
_LEAVING = ("node.kubernetes.io/unschedulable", "*ClusterAutoscaler", "karpenter.sh/disrupt*")
_NO_START_UP = (*_RESERVING, *_HARDWARE, *_FAILING, *_LEAVING)


def find(manifests: Manifests) -> Iterator[Finding]:
    everywhere = dict.fromkeys(manifests.taints, "--taint")
    for taint, operator in cilium_taints(manifests):
        everywhere.setdefault(taint, str(operator))
    for manifest in manifests.each(manifests.stream):
        for pod in manifest.pods() if manifest.kind in ("Job", "CronJob", "DaemonSet") else ():
            spec = pod.template["spec"]
            if spec.get("hostNetwork") is not True:
                continue
            blocking = _from_nodes(manifest.kind, spec, manifests.nodes)
            blocking |= {taint: everywhere[taint] for taint in _blocking(manifest.kind, spec, list(everywhere))}
            if blocking:
                names = listing(f"{format_taint(taint)} (from {source})" for taint, source in blocking.items())
                message = f"it uses the host's network, but cannot start on a node that has the taint {names}"
                # Whoever registers a node chooses the effect, so the fix tolerates any.
                entries = list(dict.fromkeys(format_taint(taint._replace(effect=None)) for taint in blocking))
                yield Finding(manifest, message, step_for(manifests, manifest, "tolerations", {"add": entries}))


def _blocking(kind: str, spec: Map, taints: Sequence[TaintPattern]) -> list[TaintPattern]:
    if spec.get("nodeName") and kind != "DaemonSet":  # it bypasses the scheduler, and the kubelet heeds only NoExecute
        taints = [taint for taint in taints if taint.effect != "NoSchedule"]
    tolerations = effective_tolerations(kind, spec)
    return [taint for taint in taints if keeps_off(taint, tolerations)]


def _from_nodes(
    kind: str, spec: Map, nodes: Mapping[tuple[TaintPattern, ...], Sequence[Manifest]]
) -> dict[TaintPattern, str]:
    by_node = [
        (node, _blocking(kind, spec, taints))
        for taints, alike in nodes.items()
        if (node := next((node for node in alike if may_run_on(spec, node)), None))
    ]
    has_room = any(not taints for _, taints in by_node)
    return {
        taint: str(node)
        for node, taints in reversed(by_node)
        for taint in taints
        if not (has_room and globs.matches(_NO_START_UP, taint.key or ""))
    }
