"""A cycle or an unmet need that keeps the cluster down after a restart or on new nodes, other than by webhook or taint.

Everything starts down, and comes up once its needs are met: the pod network, DNS, Service addresses, a node, a volume,
an image's registry, a network policy that lets it through, the Pod Security level and the quotas of its namespace.
Well-known components are recognised by their images. Others join the graph by the annotations postrender.dev/provides,
postrender.dev/needs and postrender.dev/lifts. A finding that rests on an assumption is a warning, and names it.
"""

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.graph.items import COLD_START
from postrender.checks.graph.lockouts import GRAPH_KINDS, lockouts_of

SEVERITY = "error"
KINDS = GRAPH_KINDS
ORDER = 35


def find(context: CheckContext) -> list[Finding]:
    return lockouts_of(COLD_START, context)
