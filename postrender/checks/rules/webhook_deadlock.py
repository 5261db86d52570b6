"""A cycle through admission, or a fail-closed webhook that nothing can answer.

A webhook that is down refuses what it intercepts. That is a lock-out if its backend needs one of those writes: its own
pods, those of the CNI or of another webhook's backend, a lease, a new Node, or the change that would mend it. Webhooks
that fail open count where their timeouts outlast the writer. The finding is on the webhook's configuration or, if that
is in the context, on the workload. One that rests on an assumption is a warning, and names it.
"""

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.graph.items import WEBHOOK_DEADLOCK
from postrender.checks.graph.lockouts import GRAPH_KINDS, lockouts_of

SEVERITY = "error"
KINDS = GRAPH_KINDS
ORDER = 30


def find(context: CheckContext) -> list[Finding]:
    return lockouts_of(WEBHOOK_DEADLOCK, context)
