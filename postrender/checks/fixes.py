"""Builds the profile step that fixes a finding."""

from typing import Any

from postrender.checks.context import CheckContext
from postrender.checks.manifest import Manifest
from postrender.data.access import Map, get_map, get_text


def step_for(context: CheckContext, manifest: Manifest, transform: str, options: Any) -> Map:
    """A step that matches this resource and its duplicates."""
    match = {"kind": manifest.kind}
    conditions = []
    if manifest.name:
        match["name"] = manifest.name
    elif prefix := get_text(get_map(manifest.data, "metadata"), "generateName"):
        conditions.append(f"resource.metadata.generateName == {prefix!r}")
    else:
        conditions.append("not resource.metadata.name")

    # The namespace is named only where the name is ambiguous, since matching on it can call for -n.
    namespaces = context.namespaces_with_same_name(manifest)
    if len(namespaces) > 1:
        if manifest.namespace is None:
            conditions.append("not resource.metadata.namespace")
        elif None in namespaces:  # the key `namespace` would fail on the resource that states none
            conditions.append(f"resource.metadata.namespace == {manifest.namespace!r}")
        elif manifest.namespace:
            match["namespace"] = manifest.namespace

    step = {transform: options, "match": match}
    for condition in conditions:
        step = with_condition(step, condition)
    return step


def with_condition(step: Map, condition: str) -> Map:
    """A copy of the step that matches only where this expression is true too."""
    match = step.get("match", {})
    if "where" in match:
        condition = f"{match['where']} and {condition}"
    return {**step, "match": {**match, "where": condition}}
