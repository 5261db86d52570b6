"""What a rule reports."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from postrender.checks.manifests import Manifest, Manifests
from postrender.data.access import Map, get_map, get_text
from postrender.kube.admission import Assumption


class Finding(NamedTuple):
    manifest: Manifest
    message: str
    fix: Map | None = None  # a step


def step_for(manifests: Manifests, manifest: Manifest, transform: str, options: Any) -> Map:
    """A step for this resource and its twins. It names the namespace only where it must, since that can call for -n."""
    match, conditions = {"kind": manifest.kind}, []
    if manifest.name:
        match["name"] = manifest.name
    elif prefix := get_text(get_map(manifest.data, "metadata"), "generateName"):
        conditions.append(f"resource.metadata.generateName == {prefix!r}")
    else:
        conditions.append("not resource.metadata.name")
    namespaces = manifests.namesakes(manifest)
    if len(namespaces) > 1 and manifest.namespace is None:
        conditions.append("not resource.metadata.namespace")
    elif len(namespaces) > 1 and None in namespaces:  # `namespace` would fail on the one that states none
        conditions.append(f"resource.metadata.namespace == {manifest.namespace!r}")
    elif len(namespaces) > 1 and manifest.namespace:
        match["namespace"] = manifest.namespace
    return narrowed({transform: options, "match": match}, *conditions)


def narrowed(step: Map, *conditions: str) -> Map:
    """The step, for only those resources on which these expressions hold too."""
    match = step.get("match", {})
    where = " and ".join(filter(None, (match.get("where"), *conditions)))
    return {**step, "match": {**match, "where": where}} if where else step


def assuming(assumptions: Iterable[Assumption]) -> str:
    """The end of a message."""
    text = " and ".join(assumption.value for assumption in dict.fromkeys(assumptions))
    return f"; this assumes {text}" if text else ""


def listing(names: Iterable[object]) -> str:
    distinct = list(dict.fromkeys(map(str, names)))
    return ", ".join(distinct[:3]) + (f" and {len(distinct) - 3} more" if len(distinct) > 3 else "")
