"""The annotation scheduler.alpha.kubernetes.io/critical-pod, which has done nothing since Kubernetes 1.16.

The pod looks protected but has the default priority. The fix also removes the CriticalAddonsOnly toleration that went
with the annotation, unless --taint or a Node in the context shows that taint to be in use.
"""

from collections.abc import Iterator

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.fixes import step_for
from postrender.checks.inputs import is_workload
from postrender.checks.manifest import Manifest
from postrender.data.access import get_map

SEVERITY = "warning"
KINDS = [is_workload, "Node"]
ORDER = 50

_ANNOTATION = "scheduler.alpha.kubernetes.io/critical-pod"


def find(context: CheckContext) -> Iterator[Finding]:
    is_taint_in_use = _has_critical_addons_taint(context)
    for manifest in context.each(context.stream):
        if not _has_annotation(manifest):
            continue
        if is_taint_in_use:
            fix = step_for(context, manifest, "annotations", {"remove": [_ANNOTATION]})
        else:
            fix = step_for(context, manifest, "profile", "remove-critical-pod")
        message = f"the annotation {_ANNOTATION} has done nothing since Kubernetes 1.16; priorityClassName replaces it"
        yield Finding(manifest, message, fix)


def _has_critical_addons_taint(context: CheckContext) -> bool:
    taints = list(context.taints)
    for node_taints in context.nodes_by_taints:
        taints.extend(node_taints)
    return any(taint.key == "CriticalAddonsOnly" for taint in taints)


def _has_annotation(manifest: Manifest) -> bool:
    """Whether it is a workload that has the annotation, on itself or on its pods."""
    for pod in manifest.pods():
        if _ANNOTATION in get_map(pod.template["metadata"], "annotations") or _ANNOTATION in manifest.annotations:
            return True
    return False
