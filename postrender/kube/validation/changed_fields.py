"""Finds what a run made invalid in a resource. What the input already had wrong is not reported."""

from typing import Any

from postrender.data.access import Map, path_of, peek
from postrender.data.values import Path, same
from postrender.errors import StepError, nearest
from postrender.kube import field_types, kinds
from postrender.kube._generated.api_types import KINDS, VERSION
from postrender.kube.field_types import ANY, CUSTOM_RESOURCE, Field
from postrender.kube.resource import Resource, type_of
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.differences import DifferenceCheck
from postrender.kube.validation.problem import Problem, without_old
from postrender.kube.validation.rules import rules_for


def find_new_problems(resource: Resource, before: Map | None) -> list[Problem]:
    """`before` is the resource as it was read, of whichever kind and version, or None if it was added."""
    if before is None:
        return list(dict.fromkeys(find_problems(resource)))
    current_type = (resource.api_version, resource.kind)
    old_type = type_of(before, current_type) or current_type
    is_comparable = old_type == current_type
    problems = find_problems(resource, before if is_comparable else None)
    if not problems:
        return []
    old_problems = find_problems(
        Resource(*old_type, before, resource.context), resource.data if is_comparable else None
    )
    return without_old(problems, resource.data, old_problems, before)


def is_judged_by_metadata(resource: Resource, changed: list[Path]) -> bool:
    """Whether no rule that these changes to its metadata call up reads another part of the resource."""
    served = field_types.of_version(resource.api_version, resource.kind)
    if served is None or served == ANY:
        return True
    differing = frozenset(".".join(map(str, path[:2])) for path in changed)
    return all(field.startswith("metadata") for rule in rules_for(served.type, differing) for field in rule.fields)


def find_problems(resource: Resource, other: Map | None = None) -> list[Problem]:
    """All problems of a resource. Given another version of it, those that they share may be left out."""
    if other is not None:
        other = _complete(resource, other)
    root = Cursor(_complete(resource, resource.data))
    check = DifferenceCheck()
    served = field_types.of_version(resource.api_version, resource.kind)
    if served is not None and served != ANY:
        check.visit(root, other, served)
        return check.problems

    if served is None and other is None and kinds.is_built_in(resource.group):
        check.problems.append(_not_served(resource))
    field = field_types.of_kind(resource.group, resource.kind)
    if field != CUSTOM_RESOURCE:
        check.visit(root, other, field, exact=False)
        return check.problems

    if not same(root["metadata"].value, peek(other, "metadata")):
        check.visit(root["metadata"], peek(other, "metadata"), Field("ObjectMeta"))
    return check.problems + _in_custom_pods(resource, root, other)


def _complete(resource: Resource, data: Map) -> Map:
    """The data with its type, which an item of a PodList leaves out, and with metadata for the rules to look at."""
    metadata = {} if data.get("metadata") is None else data["metadata"]
    return {**data, "apiVersion": resource.api_version, "kind": resource.kind, "metadata": metadata}


def _not_served(resource: Resource) -> Problem:
    versions = [version for version in KINDS if field_types.of_version(version, resource.kind)]
    siblings = [word.partition(":")[0] for word in KINDS.get(resource.api_version, "").split()]
    fix = ""
    if versions:
        fix = f"use {min(versions, key=len)}"
    elif close := nearest(resource.kind, siblings):
        fix = f"did you mean {close!r}?"
    reason = f"Kubernetes {VERSION} does not serve {{value}}"
    return Problem(("apiVersion",), reason, fix, value=f"{resource.api_version} {resource.kind}")


def _in_custom_pods(resource: Resource, root: Cursor, other: Any) -> list[Problem]:
    try:
        specs = [pod.template["spec"] for pod in resource.pods()]
    except StepError:  # the pods cannot be found in data of this shape
        return []
    problems = []
    for spec in specs:
        if path := path_of(spec, resource.data):
            from postrender.kube.validation.custom_pods import find_pod_problems

            problems += find_pod_problems(resource, root, other, path)
    return problems
