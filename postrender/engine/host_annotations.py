"""Puts back the annotations by which Helm and kustomize follow a resource, whatever a step did to them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from postrender.data.access import Map, ensure_map, get_map, peek
from postrender.kube.bookkeeping import HELM_FILENAME, TRACKING

if TYPE_CHECKING:
    from postrender.engine.entry import Entry


def restore_bookkeeping(entry: Entry, before: Map, kept: tuple[str, ...]) -> None:
    """Edits the entry's working data. Keys that start as in `kept` come back if they were lost.

    Under a host, its tracking annotations also get their old values back, and even a step that names one cannot
    remove it.
    """
    is_hosted = entry.context.is_hosted
    annotations = peek(before, "metadata", "annotations")
    if isinstance(annotations, dict):
        for key, value in annotations.items():
            is_tracked = is_hosted and key.startswith(TRACKING)
            if is_tracked or (key.startswith(kept) and key not in get_map(entry.head, "metadata", "annotations")):
                ensure_map(entry.head, "metadata", "annotations")[key] = value

    # Helm adds its annotation to a map that the chart may have anchored. A written-out alias would keep it for good.
    if is_hosted and not entry.has_only_head and entry.document.tree.aliases:
        _remove_copies(entry.data, peek(entry.data, "metadata", "annotations"))


def _remove_copies(data: Any, own_annotations: Any) -> None:
    if isinstance(data, list):
        for inner in data:
            _remove_copies(inner, own_annotations)
    elif isinstance(data, dict) and data is not own_annotations:
        data.pop(HELM_FILENAME, None)
        for inner in data.values():
            _remove_copies(inner, own_annotations)
