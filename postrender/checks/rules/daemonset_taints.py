"""A DaemonSet that a new node taint would leave misscheduled or evict.

After a NoSchedule taint its pod stays but is never replaced, and counts as misscheduled, which health checks such as
Gardener's treat as a failure. A NoExecute taint evicts it. A DaemonSet that is meant to keep off tainted nodes should
opt out of this rule.
"""

from collections.abc import Iterator

from postrender.checks.finding import Finding, step_for
from postrender.checks.manifests import Manifests
from postrender.kube import taints

SEVERITY = "warning"
_UNFORESEEN = "a key that no toleration can name"


def find(manifests: Manifests) -> Iterator[Finding]:
    for manifest in manifests.each(manifests.stream):
        for pod in manifest.pods() if manifest.kind == "DaemonSet" else ():
            tolerations = taints.effective_tolerations(manifest.kind, pod.template["spec"])
            harms = []
            if taints.keeps_off(taints.TaintPattern(_UNFORESEEN, "any", "NoSchedule"), tolerations):
                harms.append("a new NoSchedule taint would leave its pod misscheduled")
            if taints.evicts(taints.TaintPattern(_UNFORESEEN, "any", "NoExecute"), tolerations):
                harms.append("a new NoExecute taint would evict its pod")
            if harms:
                fix = step_for(manifests, manifest, "tolerations", {"add": [taints.ANY_TAINT]})
                yield Finding(manifest, ", and ".join(harms), fix)
