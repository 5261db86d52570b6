"""Edits labels and annotations, on an object and on its pods."""

from collections.abc import Mapping, Sequence
from typing import Literal

from postrender.data import globs
from postrender.data.access import Map, ensure_map, get_map, store
from postrender.kube.resource import Resource

Place = Literal["object", "pod", "both"]

# Without these, Helm loses hooks and file names, and kustomize loses hash suffixes and references.
_BOOKKEEPING = (
    "helm.sh/hook",
    "helm.sh/resource-policy",
    "meta.helm.sh/",
    "postrenderer.helm.sh/",
    "config.kubernetes.io/",
    "internal.config.kubernetes.io/",
    "config.k8s.io/",
    "internal.config.k8s.io/",
    "kustomize.config.k8s.io/",
)
# A host adds these on the way in and takes them off on the way out, so a profile's author never sees them.
TRACKING = (
    "postrenderer.helm.sh/",
    "config.kubernetes.io/index",
    "config.kubernetes.io/path",
    "internal.config.kubernetes.io/",
    "config.k8s.io/id",
    "internal.config.k8s.io/",
    "kustomize.config.k8s.io/id",
)


def tracking(resource: Resource) -> dict[str, str]:
    """The annotations by which Helm or kustomize will know the resource again."""
    return {key: value for key, value in resource.annotations.items() if key.startswith(TRACKING)}


def keep_annotations(data: Map, annotations: Mapping[str, str]) -> None:
    """Puts back those that an edit of the whole map, or of the whole resource, took away."""
    for key, value in annotations.items():
        ensure_map(data, "metadata", "annotations").setdefault(key, value)


def is_bookkeeping(annotation: str) -> bool:
    return annotation.startswith(_BOOKKEEPING)


def edit_metadata(
    resource: Resource, field: str, values: Mapping[str, str], remove: Sequence[str], at: Place | None
) -> bool:
    """Removes keys by glob from `labels` or `annotations`, then sets `values`. Returns whether there was a place."""
    # Setting on a pod template restarts pods, so that must be asked for.
    sets_at = at or "object"
    places = [] if at == "pod" else [("object", resource.scaffold(resource.data, "metadata"))]
    if at != "object" and (at or remove):
        places += [("pod", pod.metadata) for pod in resource.pods() if pod.has_metadata]
    if len(places) == 2 and places[0][1] is places[1][1]:
        del places[1]  # a Pod is both
    for place, metadata in places:
        entries = get_map(metadata, field)
        kept = {key: value for key, value in entries.items() if not _is_removed(resource, field, key, remove)}
        store(metadata, field, {**kept, **values} if sets_at in (place, "both") else kept)
    return bool(places)


def _is_removed(resource: Resource, field: str, key: str, patterns: Sequence[str]) -> bool:
    if field == "labels" or key in patterns or not is_bookkeeping(key):
        return globs.matches(patterns, key)
    if globs.matches([pattern for pattern in patterns if pattern != "*"], key):
        resource.warn(f"a glob does not remove the bookkeeping annotation {key}; name it in full to remove it")
    return False
