"""A DaemonSet that a new node taint would leave misscheduled or evict.

After a NoSchedule taint its pod stays but is never replaced, and counts as misscheduled, which health checks such as
Gardener's treat as a failure. A NoExecute taint evicts it. A DaemonSet that is meant to keep off tainted nodes should
opt out of this rule. One that stores data on its nodes gets no fix, which would spread that data to reserved nodes.
"""

from collections.abc import Iterator

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.fixes import step_for
from postrender.checks.graph.components import component_of
from postrender.data.access import get_text
from postrender.kube import taints
from postrender.kube.pod_templates import Pod

SEVERITY = "warning"
KINDS = ["DaemonSet"]
ORDER = 10

_UNKNOWN_KEY = "a key that no toleration can name"


def find(context: CheckContext) -> Iterator[Finding]:
    for manifest in context.each(context.stream):
        if manifest.kind != "DaemonSet":
            continue
        for pod in manifest.pods():
            tolerations = taints.effective_tolerations(manifest.kind, pod.template["spec"])
            problems = []
            if taints.keeps_off(taints.TaintPattern(_UNKNOWN_KEY, "any", "NoSchedule"), tolerations):
                problems.append("a new NoSchedule taint would leave its pod misscheduled")
            if taints.evicts(taints.TaintPattern(_UNKNOWN_KEY, "any", "NoExecute"), tolerations):
                problems.append("a new NoExecute taint would evict its pod")
            if problems and _holds_data(pod):
                advice = "tolerate only the taints of the nodes that should store its data"
                yield Finding(manifest, ", and ".join(problems), manual_steps=(advice,))
            elif problems:
                fix = step_for(context, manifest, "tolerations", {"add": [taints.ANY_TAINT]})
                yield Finding(manifest, ", and ".join(problems), fix)


def _holds_data(pod: Pod) -> bool:
    components = (component_of(get_text(container, "image")) for container in pod.containers())
    return any(component and component.holds_data for component in components)
