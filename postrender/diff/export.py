"""Turns what a run changed into kustomize patches, for hosts that cannot run postrender."""

import json
from collections.abc import Callable, Hashable
from typing import NamedTuple

from postrender.data.access import Map, get_text, peek
from postrender.diff.changes import Change
from postrender.diff.compare import Comparison, Difference
from postrender.diff.guarded_patch import guarded_patch
from postrender.diff.masking import has_mask, remove_tags
from postrender.diff.patch_targets import PatchTargets, stated_id
from postrender.diff.service_accounts import has_null, service_account_merge, subjects_without_namespace
from postrender.errors import Error
from postrender.kube.identity import ResourceId
from postrender.kube.resource import Resource
from postrender.yamltext import emit


class _Patch(NamedTuple):
    """One resource's patch. Its target can be chosen only once the whole stream is known."""

    identity: ResourceId  # before the steps
    serial: Hashable
    text: str
    merge: Map | None  # the same change as a merge patch; see service_accounts.py


def export_patches(
    comparison: Comparison, warn: Callable[[str], None], check_resource: Callable[[ResourceId], None] | None = None
) -> list[Map]:
    """Returns the items of a kustomization's `patches`. `check_resource` is called for each changed resource."""
    targets = PatchTargets()
    subjects: set[str] = set()
    patches = []
    for document, differences in comparison.by_document():
        targets.add_document(document)
        subjects.update(subjects_without_namespace(document))
        for difference in differences:
            _refuse_secret_values(difference)
            patch = _make_patch(difference.change)
            if check_resource:
                check_resource(patch.identity)
            after = difference.change.after
            if after is not None and _identity_of(after).name != patch.identity.name:
                warn(f"{patch.identity} is renamed, and kustomize also renames the references to it that it knows")
            targets.add(patch.identity, patch.serial)
            patches.append(patch)

    items = []
    for patch in patches:
        target = targets.target(patch.identity, patch.serial)
        if not patch.text:
            continue
        if patch.merge and patch.identity.name in subjects:
            items.append(_merge_item(patch.merge, target))
        else:
            items.append({"target": target, "patch": patch.text})
    return items


def export_text(data: Map) -> str:
    """Returns the export as YAML. It looks for masks once more, since targets and tests also quote values."""
    text = emit.Style(list_indent=2).block(data)
    if has_mask(text):
        raise _secret_error("the export")
    return text


def _make_patch(change: Change) -> _Patch:
    before, after = change.before, change.after
    if before is None:
        raise Error(
            f"cannot export {change.entry}: a patch cannot add a resource",
            "keep it as a manifest of its own, and take the step that adds it out of the profile",
        )
    identity = _identity_of(before)
    if after is None:
        return _Patch(identity, change.entry.serial, _delete_patch(before), None)
    merge = None
    if identity.kind == "ServiceAccount":
        merge = service_account_merge(identity, before, after)
    return _Patch(identity, change.entry.serial, guarded_patch(before, after), merge)


def _identity_of(data: Map) -> ResourceId:
    return stated_id(Resource(get_text(data, "apiVersion"), get_text(data, "kind"), data))


def _delete_patch(data: Map) -> str:
    metadata = {"name": peek(data, "metadata", "name")}
    patch = {"apiVersion": data.get("apiVersion"), "kind": data.get("kind"), "metadata": metadata, "$patch": "delete"}
    return emit.Style().block(patch)


def _merge_item(merge: Map, target: dict[str, str]) -> Map:
    text = emit.Style().block(merge)
    if has_null(merge):
        return {"patch": text}  # with a target, kustomize takes a label's null for the text "null"
    return {"target": target, "patch": text}


def _refuse_secret_values(difference: Difference) -> None:
    """These patches will be applied, and a mask in one would overwrite the real value."""
    if has_mask(json.dumps(difference.change.json_patch())):
        raise _secret_error(f"the patch for {remove_tags(str(difference.resource))}")


def _secret_error(what: str) -> Error:
    return Error(
        f"{what} would contain a value of a Secret",
        "keep the step away from that Secret with 'exclude', and deliver the value by other means",
    )
