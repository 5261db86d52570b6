"""A kustomize patch as steps that give its result on any input."""

import re
from collections.abc import Iterator
from typing import Any

from postrender.config.nodes import ConfigNode, located
from postrender.data import globs
from postrender.data.access import Map, peek
from postrender.data.raw import RawScalar, plain
from postrender.edits.patches.rfc6902 import read_operations
from postrender.edits.patches.strategic_merge import PATCH, check_directives
from postrender.importer.draft import Draft, DraftStep
from postrender.importer.flux_variables import has_mark
from postrender.importer.source_nodes import Record, refusal
from postrender.importer.target_matches import FormerNames, as_list, built_in_kinds, one_or_list
from postrender.kube import kinds
from postrender.kube.field_types import ANY, Field, of_kind

_IDENTITY_POINTERS = ("", "/kind", "/metadata", "/metadata/name", "/metadata/namespace")
_ANNOTATIONS = "/metadata/annotations"


def changes_identity(step: DraftStep) -> bool:
    """Whether references may have to follow the step."""
    if step.transform == "asKustomize":
        patch = step.options.get("patch", {})
        renames = bool(peek(patch, "metadata", "name") or patch.get("kind"))
        return renames or bool({"namespace", "namePrefix", "nameSuffix"} & set(step.options))
    operations = step.options.get("json", []) if step.transform == "patch" else []
    return any(operation["path"] in _IDENTITY_POINTERS and operation["op"] != "test" for operation in operations)


def json_patch_step(node: ConfigNode, base: DraftStep, former: FormerNames, draft: Draft) -> DraftStep:
    """`base` has the step's match."""
    operations = [operation for entry in node.value for operation in _operations(entry, draft)]
    with located(node):
        read_operations(operations, in_resource=False)
    for operation in operations:
        if operation["path"] == "/metadata/name" and isinstance(operation.get("value"), str):
            former.by_patches.append((base.match or {}, operation["value"]))
    return base.doing("patch", {"json": operations})


def _operations(node: ConfigNode, draft: Draft) -> Iterator[Map]:
    entry = Record(node, "an operation")
    op = entry.required_text("op")
    operation: Map = {"op": op}
    if op in ("move", "copy"):
        operation["from"] = _pointer(entry, "from", draft)
    path = operation["path"] = _pointer(entry, "path", draft)
    if op == "add":
        path = operation["path"] = re.sub("/-1$", "/-", path)
    if re.search("/-[0-9]+(/|$)", path):
        raise refusal(node, "a negative index", "count from the start, or write fields: {set: {'args[-1]': ...}}")
    if op == "replace" and path and not re.search("/([0-9]+|-)$", path):
        operation["op"] = "add"  # kustomize replaces a missing key too
    if op in ("add", "replace", "test"):
        operation["value"] = node.to_raw().get("value")
    if (op, path) == ("remove", _ANNOTATIONS):
        yield {"op": "add", "path": path, "value": {}}  # kustomize's own annotations mean that the map is always there
    yield operation


def _pointer(entry: Record, key: str, draft: Draft) -> str:
    if key not in entry.node.value:
        raise entry.node.error(f"{key!r} is missing")
    pointer = entry.text(key)
    if "/" in pointer and not pointer.startswith("/"):
        read_as = pointer[pointer.index("/") :]
        draft.note(entry.node.where, f"{pointer} does not start with '/', so kustomize reads it as {read_as}")
        return read_as
    return re.sub("~(?![01])", "~0", pointer)


def own_match(node: ConfigNode, former: FormerNames) -> Map:
    """The match for a strategic patch without a target: the resource that it names."""
    patch = Record(node, "a patch")
    metadata = patch.record("metadata")
    kind, name = patch.text("kind"), metadata.text("name")
    if not (kind and name):
        raise node.error("the patch names no resource", "give it a kind and a metadata.name, or a 'target'")
    match: Map = {"kind": kind}
    group = patch.text("apiVersion").rpartition("/")[0]
    if not kinds.is_built_in(group):
        match["group"] = group
    match["name"] = one_or_list(former.with_present([name], [kind]))
    namespace = metadata.text("namespace")
    if namespace not in ("", "default") and not former.has_moved and not kinds.is_cluster_scoped(group, kind):
        match["namespace"] = namespace
    return match


def spell_out_nulls(node: ConfigNode, draft: Draft) -> None:
    """Where kustomize copies a patch for its target, it makes text of each label and annotation, null too."""
    metadata = Record(node, "a patch").record("metadata").node
    for key in ("labels", "annotations"):
        entries = metadata.value.get(key)
        if entries and entries.value is None:
            del metadata.value[key]
        elif entries and isinstance(entries.value, dict):
            for name, entry in entries.value.items():
                if entry.value is None:
                    entry.value = "" if entry.is_blank else "null"
                    message = f"kustomize does not remove {name} here, but sets it to {entry.value!r}"
                    draft.note(entry.where, f"{message}\n  to remove it, write {key}: {{remove: [{name}]}}")


def strategic_patch_steps(node: ConfigNode, base: DraftStep, options: Record, former: FormerNames) -> list[DraftStep]:
    """`base` has the step's match. There is no step for a patch that only names its resource."""
    Record(node, "a patch").record("metadata")
    body = _with_words_as_text(node.to_raw())
    with located(node):
        check_directives(plain(body))
    if body.get(PATCH) == "delete":
        return [base.doing("drop", {})]

    body.pop("apiVersion", None)
    if not options.flag("allowKindChange"):
        body.pop("kind", None)
    metadata = body.get("metadata") or {}
    metadata.pop("namespace", None)
    if options.flag("allowNameChange") and isinstance(metadata.get("name"), str):
        former.by_patches.append((base.match or {}, metadata["name"]))
    else:
        metadata.pop("name", None)
    if not metadata:
        body.pop("metadata", None)
    if not body:
        return []
    if "kind" in body or "name" in metadata or any(_merges_differently(body, root) for root in _types(base.match)):
        return [base.doing("asKustomize", {"patch": body})]
    return [base.doing("patch", {"merge": body})]


def _types(match: Any) -> list[Field]:
    """The types of the built-in kinds that the match may select, and one for all others."""
    patterns, groups = as_list(match.get("kind", "*")), as_list(match.get("group", "*"))
    if any(map(has_mark, (*patterns, *groups))):
        patterns = groups = ["*"]
    return [ANY] + [
        of_kind(group, kind)
        for group, kind in built_in_kinds()
        if globs.matches(patterns, kind) and globs.matches(groups, group)
    ]


def _merges_differently(value: Any, field: Field) -> bool:
    """Whether kustomize does more with it than a merge patch does, which replaces every list."""
    if isinstance(value, dict):
        return PATCH in value or any(_merges_differently(inner, field.child(key)) for key, inner in value.items())
    return isinstance(value, list) and field.merge_key is not None


def _with_words_as_text(raw: Any) -> Any:
    """kustomize reads a strategic patch as YAML 1.2, in which `yes` and `off` are strings."""
    if isinstance(raw, dict):
        return {key: _with_words_as_text(value) for key, value in raw.items()}
    if isinstance(raw, list):
        return [_with_words_as_text(value) for value in raw]
    if isinstance(raw, RawScalar) and isinstance(raw.value, bool) and str(raw.text).lower() not in ("true", "false"):
        return raw.text
    return raw
