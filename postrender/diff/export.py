"""Turns what a run changed into kustomize patches, for hosts that cannot run postrender."""

from collections.abc import Hashable
from typing import NamedTuple

from postrender.data.access import Map, get_text, peek
from postrender.data.values import Path
from postrender.diff.compare import Comparison
from postrender.diff.difference import Difference
from postrender.diff.guarded_patch import guarded_patch
from postrender.diff.masking import has_mask
from postrender.diff.patch_targets import PatchTargets, stated_id
from postrender.diff.patched_accounts import has_null, service_account_merge, subjects_without_namespace
from postrender.engine.entry import Entry
from postrender.engine.warning_log import Report
from postrender.errors import Error
from postrender.kube.identity import ResourceId
from postrender.kube.resource import Resource
from postrender.yamltext import emit


class ExportedPatch(NamedTuple):
    item: Map  # of a kustomization's `patches`
    identity: ResourceId
    ignored_warnings: set[str]  # those that the steps behind it accept

    def warn(self, report: Report, code: str, message: str) -> None:
        if code not in self.ignored_warnings:
            report(code, message)


class _Draft(NamedTuple):
    """One resource's patch. Its target can be chosen only once the whole stream is known."""

    identity: ResourceId  # before the steps
    serial: Hashable
    text: str
    merge: Map | None  # the same change as a merge patch; see service_accounts.py
    is_renamed: bool
    ignored_warnings: set[str]


def export_patches(comparison: Comparison, report: Report, is_for_helm: bool = False) -> list[ExportedPatch]:
    """`is_for_helm` says that Helm will feed the patches, even if the input does not name its templates."""
    targets = PatchTargets()
    subjects: set[str] = set()
    drafts = []
    for document, differences in comparison.by_document():
        targets.add_document(document)
        subjects.update(subjects_without_namespace(document))
        for entry, difference in differences.items():
            draft = _make_draft(entry, difference, is_for_helm or b"# Source: " in (document.original or b""))
            targets.add(draft.identity, draft.serial)
            drafts.append(draft)

    patches = []
    for draft in drafts:
        target = targets.target(draft.identity, draft.serial)
        if not draft.text:
            continue
        if draft.merge and draft.identity.name in subjects:
            item = _merge_item(draft.merge, target)
        else:
            item = {"target": target, "patch": draft.text}
        patch = ExportedPatch(item, draft.identity, draft.ignored_warnings)
        if draft.is_renamed:
            message = f"{draft.identity} is renamed, and kustomize also renames the references to it that it knows"
            patch.warn(report, "export-differs", message)
        patches.append(patch)
    return patches


def export_text(data: Map) -> str:
    return emit.Style(list_indent=2).block(data)


def _make_draft(entry: Entry, difference: Difference, is_for_helm: bool) -> _Draft:
    if difference.old is None:
        raise Error(
            f"cannot export {difference.resource}: a patch cannot add a resource",
            "keep it as a manifest of its own, and take the step that adds it out of the profile",
        )
    before = difference.old.tagged_data
    identity = _identity_of(before)
    merge, is_renamed = None, False
    if difference.new is None:
        text = _delete_patch(before)
    else:
        after = difference.new.tagged_data
        unsteady = _last_block_scalar(before, entry.document.original or b"") if is_for_helm else None
        text = guarded_patch(before, after, unsteady)
        is_renamed = _identity_of(after).name != identity.name
        if identity.kind == "ServiceAccount":
            merge = service_account_merge(identity, before, after)
    # The patch will be applied, and a mask in it would overwrite the real value.
    if has_mask(text) or has_mask(repr(identity)):
        raise Error(
            f"the patch for {difference.resource} would contain a value of a Secret",
            "keep the step away from that Secret with 'exclude', and deliver the value by other means",
        )
    ignored = {code for step in difference.steps for code in step.scope.ignored_warnings}
    return _Draft(identity, entry.serial, text, merge, is_renamed, ignored)


def _last_block_scalar(data: Map, text: bytes) -> Path | None:
    """The path of a `|` or `>` block that ends the text with a newline. Helm 4 takes that off, and Helm 3 does not."""
    path: Path = ()
    value = data
    while emit.has_entries(value):
        key = next(reversed(value)) if isinstance(value, dict) else len(value) - 1
        path, value = (*path, key), value[key]
    if not (isinstance(value, str) and value.endswith("\n") and value.strip()):
        return None
    last_word = value.rsplit(maxsplit=1)[-1]
    return path if text.rstrip().endswith(last_word.encode(errors="replace")) else None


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
