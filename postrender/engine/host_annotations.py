"""Keeps the annotations by which Helm 4 and kustomize follow a resource through us, whatever a step did to them."""

from typing import Any

from postrender.data.access import ShapeError, ensure_map, peek
from postrender.edits.metadata import TRACKING
from postrender.engine.entry import Entry
from postrender.errors import Error
from postrender.hosts.helm import FILENAME_ANNOTATION


def keep_bookkeeping(entry: Entry) -> None:
    """For a changed resource whose text is not written yet."""
    before = peek(entry.document.tree.value, *entry.path, "metadata", "annotations")
    for key, value in before.items() if isinstance(before, dict) else ():
        if key.startswith(TRACKING) and peek(entry.data, "metadata", "annotations", key) != value:
            try:
                ensure_map(entry.data, "metadata", "annotations")[key] = value
            except ShapeError as error:
                raise Error(f"{entry}: after the steps, {entry.explain(error)}", "mend the step that sets it") from None
    # Helm adds its annotation to a map that the chart may have anchored. A written-out alias would keep it for good.
    if entry.document.tree.aliases:
        _remove_copies(entry.data, peek(entry.data, "metadata", "annotations"))


def _remove_copies(data: Any, own: Any) -> None:
    if isinstance(data, (dict, list)) and data is not own:
        if isinstance(data, dict):
            data.pop(FILENAME_ANNOTATION, None)
        for inner in data.values() if isinstance(data, dict) else data:
            _remove_copies(inner, own)
