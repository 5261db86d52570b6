"""A cycle through a start-up taint, or a host-network Job or node agent that such a taint keeps off.

A new node has not-ready, the taints given with --taint, those of the Nodes and Karpenter's pools in sight, and Cilium's
where an operator sets it. Whatever lifts one must be able to start in spite of it. A host-network Job may be the repair
of that lifter, so it must tolerate them all. So must a host-network DaemonSet, where the lifter is not in sight. An
unknown taint that only some Nodes have reserves them, and is no start-up taint.
"""

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.graph.items import BOOTSTRAP_TAINT
from postrender.checks.graph.lockouts import GRAPH_KINDS, lockouts_of

SEVERITY = "error"
KINDS = GRAPH_KINDS
ORDER = 20


def find(context: CheckContext) -> list[Finding]:
    return lockouts_of(BOOTSTRAP_TAINT, context)
