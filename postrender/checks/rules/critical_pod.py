"""The annotation scheduler.alpha.kubernetes.io/critical-pod, which has done nothing since Kubernetes 1.16.

The pod looks protected but has the default priority. The fix also removes the CriticalAddonsOnly toleration that went
with the annotation, unless --taint or a Node in the context shows that taint to be in use.
"""

from collections.abc import Iterator

from postrender.checks.finding import Finding, step_for
from postrender.checks.manifests import Manifests
from postrender.data.access import get_map

SEVERITY = "warning"
_ANNOTATION = "scheduler.alpha.kubernetes.io/critical-pod"


def find(manifests: Manifests) -> Iterator[Finding]:
    taints = [*manifests.taints, *(taint for own in manifests.nodes for taint in own)]
    is_in_use = any(taint.key == "CriticalAddonsOnly" for taint in taints)
    fix = ("annotations", {"remove": [_ANNOTATION]}) if is_in_use else ("profile", "remove-critical-pod")
    for manifest in manifests.each(manifests.stream):
        pods = [get_map(pod.template["metadata"], "annotations") for pod in manifest.pods()]
        if pods and any(_ANNOTATION in annotations for annotations in (manifest.annotations, *pods)):
            yield Finding(
                manifest,
                f"the annotation {_ANNOTATION} has done nothing since Kubernetes 1.16; priorityClassName replaces it",
                step_for(manifests, manifest, *fix),
            )
