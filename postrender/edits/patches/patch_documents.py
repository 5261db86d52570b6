"""Reads a JSON, merge or strategic merge patch with the resource that it names, and applies it.

The code for each type of patch is imported only when one is used.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from postrender.data.access import Map, peek
from postrender.data.paths import FieldPath
from postrender.data.raw import plain
from postrender.data.values import describe
from postrender.edits.coercion import Coercion
from postrender.edits.merge import merge_patch
from postrender.edits.within import edit_resource
from postrender.errors import StepError
from postrender.kube import kinds
from postrender.kube.field_types import CUSTOM_RESOURCE, Field
from postrender.kube.kinds import is_secret
from postrender.kube.resource import Resource


class PatchDocument(NamedTuple):
    """One document of a patch."""

    patch_type: str  # json, merge or strategic
    body: Any  # the operations of a JSON patch, or else a raw value
    target: dict[str, str]  # the kind, name and namespace that it gives, as in a match
    is_embedded: bool  # whether it is for YAML or JSON inside a string, and not for a resource

    @property
    def title(self) -> str:
        return " ".join(self.target.values())

    @property
    def drops_resource(self) -> bool:
        if self.patch_type != "strategic" or self.is_embedded:
            return False
        from postrender.edits.patches.strategic_merge import PATCH

        return bool(self.body.get(PATCH) == "delete")

    def check(self) -> None:
        """Refuses what is wrong for any resource."""
        if self.patch_type == "strategic":
            from postrender.edits.patches.strategic_merge import check_directives

            check_directives(plain(self.body))
        if self.patch_type != "json" and not self.is_embedded:
            # The kind is not known yet, but metadata is the same in all.
            Coercion(CUSTOM_RESOURCE).coerce(self.body)


def read_patch(patch_type: str, raw: Any, is_embedded: bool) -> PatchDocument:
    """The patch in a raw value."""
    if patch_type == "json":
        from postrender.edits.patches.rfc6902 import read_operations

        operations = read_operations(raw, in_resource=not is_embedded)
        return PatchDocument(patch_type, operations, {}, is_embedded)

    # A merge patch may replace embedded data whole. A string, though, is more likely the name of a file.
    may_be_any_value = patch_type == "merge" and is_embedded and not isinstance(raw, str)
    if not isinstance(raw, dict) and not may_be_any_value:
        fix = "operations go under 'json'" if isinstance(raw, list) else "a file's name goes under 'file'"
        raise StepError(f"a {patch_type} patch is a map, not {describe(plain(raw))}", fix)
    if is_embedded:
        return PatchDocument(patch_type, raw, {}, is_embedded)
    body, target = _split_target(raw)
    return PatchDocument(patch_type, body, target, is_embedded)


def apply_patches(resource: Resource, documents: Sequence[PatchDocument], within: FieldPath | None) -> bool:
    """Applies them in order. Returns whether there was anything to patch."""
    if not documents:
        return False
    if any(document.drops_resource for document in documents):
        resource.drop()
        return True

    def edit(data: Any, root: Field) -> Any:
        for document in documents:
            data = _patched(data, root, document, resource)
        return data

    return edit_resource(resource, within, edit)


def _patched(data: Any, root: Field, document: PatchDocument, resource: Resource) -> Any:
    if document.patch_type == "json":
        from postrender.edits.patches.rfc6902 import apply_operations

        return apply_operations(data, document.body, in_resource=not document.is_embedded)
    coercion = Coercion(root, existing=data)
    body = coercion.coerce(document.body)
    for warning in coercion.warnings:
        resource.warn(warning, "unknown-field")
    if document.patch_type == "merge":
        return merge_patch(data, body)
    from postrender.edits.patches.strategic_merge import PATCH, StrategicMerge

    if body.get(PATCH) == "replace" and not document.is_embedded:
        # These fields were split off as the target, and the replacement needs them back.
        metadata = {key: data["metadata"][key] for key in ("name", "namespace") if peek(data, "metadata", key)}
        body = merge_patch({"apiVersion": resource.api_version, "kind": resource.kind, "metadata": metadata}, body)
    return StrategicMerge(resource.warn, names_losses=not is_secret(resource.kind)).apply(data, body, root)


def _split_target(raw: Map) -> tuple[Map, dict[str, str]]:
    """The patch without the fields that only say what it is for, and those fields."""
    body = dict(raw)
    metadata = dict(body["metadata"]) if isinstance(body.get("metadata"), dict) else {}
    kind = body.pop("kind", None)
    name = metadata.pop("name", None)
    if not kind and not name:
        return body, {}

    group = str(body.pop("apiVersion", "")).rpartition("/")[0]
    namespace = None
    if name and metadata.get("namespace"):
        namespace = metadata.pop("namespace")
    if kinds.is_cluster_scoped(group, str(kind)):
        namespace = None
    if metadata:
        body["metadata"] = metadata
    elif body.get("metadata"):
        del body["metadata"]
    target = {"kind": kind, "name": name, "namespace": namespace}
    return body, {key: str(plain(value)) for key, value in target.items() if value}
