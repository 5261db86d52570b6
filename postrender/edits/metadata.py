"""Edits labels and annotations, on an object and on its pods."""

from collections.abc import Mapping, Sequence
from typing import Literal

from postrender.data import globs
from postrender.data.access import get_map, store
from postrender.kube.bookkeeping import is_bookkeeping
from postrender.kube.resource import Resource

Place = Literal["object", "pod", "both"]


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
