"""Exports a ServiceAccount's change as a strategic merge patch, where a JSON patch would have a side effect.

After a JSON patch to a ServiceAccount, kustomize writes its namespace into the RoleBindings that leave it out.
"""

from collections.abc import Iterator
from typing import Any

from postrender.data.access import Map, ensure_map, get_maps, get_text, peek
from postrender.data.values import Path
from postrender.diff.guarded_patch import kustomize_operations
from postrender.engine.document import Document
from postrender.kube.identity import ResourceId

_METADATA_MAPS = (("metadata", "annotations"), ("metadata", "labels"))


def subjects_without_namespace(document: Document) -> Iterator[str]:
    """Yields the names of the subjects that the document's RoleBindings give without a namespace."""
    for entry in document.entries:
        if entry.kind != "RoleBinding":
            continue
        for subject in get_maps(entry.data, "subjects"):
            if not subject.get("namespace"):
                yield get_text(subject, "name")


def service_account_merge(identity: ResourceId, before: Map, after: Map) -> Map | None:
    """Returns the merge patch, or None if the change is more than it can say, such as one to a list or to the name."""
    metadata = {"name": peek(before, "metadata", "name")}
    if identity.namespace:
        metadata["namespace"] = identity.namespace
    merge = {"apiVersion": before.get("apiVersion"), "kind": identity.kind, "metadata": metadata}
    for operation in kustomize_operations(before, after):
        if not _is_mergeable(operation.path):
            return None
        if operation.op != "remove" and has_null(operation.value):
            return None  # in a merge patch, null removes the key
        *parents, key = map(str, operation.path)
        ensure_map(merge, *parents)[key] = operation.value
    return merge


def has_null(value: Any) -> bool:
    """Whether `value` is null, or a map with a null at any depth."""
    if isinstance(value, dict):
        return any(has_null(inner) for inner in value.values())
    return value is None


def _is_mergeable(path: Path) -> bool:
    if path == ("automountServiceAccountToken",):
        return True
    # All labels or annotations, or one of them.
    return path in _METADATA_MAPS or path[:-1] in _METADATA_MAPS
