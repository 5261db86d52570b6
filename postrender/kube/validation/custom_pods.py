"""Checks the pod templates in custom kinds. Most of these are partial: an operator completes them."""

from collections.abc import Iterator
from typing import Any

from postrender.data.access import peek
from postrender.data.values import Path, same
from postrender.errors import nearest
from postrender.kube.field_types import Field
from postrender.kube.pod_templates import PROMETHEUS_GROUP
from postrender.kube.resource import Resource
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.differences import DifferenceCheck
from postrender.kube.validation.problem import MISSING, UNKNOWN, UNRESOLVED, UNSUPPORTED, Problem

_POD_SPEC = Field("PodSpec")
# The pod fields in the CRDs of the Prometheus operator 0.93.
_IN_ALL_PROMETHEUS_KINDS = (
    "affinity containers dnsConfig dnsPolicy enableServiceLinks hostAliases hostUsers imagePullSecrets initContainers "
    "nodeSelector priorityClassName resources schedulerName securityContext serviceAccountName "
    "terminationGracePeriodSeconds tolerations topologySpreadConstraints volumes"
)
_NOT_IN_THANOS_RULER = "automountServiceAccountToken hostNetwork"


def prometheus_pod_fields(kind: str) -> list[str]:
    fields = _IN_ALL_PROMETHEUS_KINDS.split()
    return fields if kind == "ThanosRuler" else fields + _NOT_IN_THANOS_RULER.split()


def find_pod_problems(resource: Resource, root: Cursor, other: Any, path: Path) -> list[Problem]:
    """The problems of the pod spec at `path`. Those that the `other` version of the resource shares may be left out."""
    spec = root
    for key in path:
        spec = list(spec)[key] if isinstance(key, int) else spec.child(key)
    other_spec = peek(other, *path)

    check = DifferenceCheck()
    differing = check.visit_members(spec, other_spec, _POD_SPEC, only_misspelt=True)
    check.problems = [problem for problem in check.problems if not _is_own_field(problem, path)]
    if resource.group == PROMETHEUS_GROUP:
        check.problems += _unsupported_fields(resource.kind, spec)
        metadata = spec["podMetadata"]
        # Its `resources` are those of the main container, and do not bound the others.
        spec = Cursor({**spec.value, "resources": None}, spec.parent, spec.key)
    else:
        metadata = spec.parent["metadata"] if spec.key == "spec" else Cursor(None)
    check.apply_rules(spec, _POD_SPEC.type, differing)
    if metadata and len(metadata.path) > 1 and not same(metadata.value, peek(other, *metadata.path)):
        check.visit(metadata, peek(other, *metadata.path), Field("ObjectMeta"))

    if _is_complete(spec):
        return check.problems
    return [problem for problem in check.problems if problem.cause not in (MISSING, UNKNOWN, UNRESOLVED)]


def _is_own_field(problem: Problem, spec_path: Path) -> bool:
    """A custom kind may keep fields of its own among the pod's, and probeSelector is no misspelt nodeSelector."""
    is_unknown_member = problem.cause == UNKNOWN and problem.path[:-1] == spec_path
    return is_unknown_member and not nearest(str(problem.path[-1]), _POD_SPEC.members, cutoff=0.85)


def _unsupported_fields(kind: str, spec: Cursor) -> Iterator[Problem]:
    supported = prometheus_pod_fields(kind)
    for member in spec.members():
        if member.key in _POD_SPEC.members and member.key not in supported:
            yield Problem(member.path, f"the Prometheus operator's {kind} has no field {{path}}", cause=UNSUPPORTED)


def _is_complete(spec: Cursor) -> bool:
    """Whether pods are made from the template as it is: in a workload with a selector, or in a template for Jobs."""
    owner = spec.parent.parent
    return spec.parent.key == "template" and (owner["selector"].is_set or owner.key == "jobTargetRef")
