"""Says what a run changed as kustomize patches, for hosts that cannot run postrender."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal

from postrender.data.access import Map, ensure_map, get_text, peek
from postrender.data.delta import END, Operation, operations, pointer
from postrender.data.values import Path, copy
from postrender.diff.changes import Change
from postrender.diff.patch_targets import Identity, Roster
from postrender.errors import Error
from postrender.kube.secrets import LAST_APPLIED, VALUE_FIELDS, is_secret
from postrender.yamltext import emit

__all__ = ["Roster", "export"]

_ANNOTATIONS, _LABELS = ("metadata", "annotations"), ("metadata", "labels")
_NAMING_FIELDS = ("name", "mountPath", "alert", "record")
_DATE = re.compile(r"\d{4}-\d\d?-\d\d?(?![^Tt ])")
_LONGEST_LINE = 120


def export(
    changes: Iterable[Change], format: Literal["flux", "kustomize"], roster: Roster, warn: Callable[[str], None]
) -> str:
    """A HelmRelease's `postRenderers`, or a kustomization's `patches`. `roster` has noted the changes' documents."""
    found = []
    for change in changes:
        if change.before is None:
            raise Error(
                f"cannot export {change.entry}: a patch cannot add a resource",
                "keep it as a manifest of its own, and take the step that adds it out of the profile",
            )
        identity = Identity.of(change.before)
        roster.add(change.entry, identity)
        if format == "flux" and identity.is_hook:
            warn(f"{identity} is a Helm hook, which Flux patches only if its postRenderStrategy includes hooks")
        if change.after is not None and Identity.of(change.after).name != identity.name:
            warn(f"{identity} is renamed, and kustomize also renames the references to it that it knows")
        found.append((change.entry.serial, identity, _patch(change), _account_merge(change, identity)))
    entries = []
    for serial, identity, patch, merge in found:
        entry = {"target": roster.target(serial, identity), "patch": patch}
        # After a JSON patch to a ServiceAccount, kustomize writes its namespace into the bindings that leave it out.
        if merge and identity.name in roster.bare_subjects:
            entry["patch"] = emit.Style().block(merge)
            if _has_null(merge):
                del entry["target"]  # with one, kustomize takes a label's null for the text "null"
        if patch:
            entries.append(entry)
    patches = {"patches": entries}
    block = patches if format == "kustomize" else {"postRenderers": [{"kustomize": patches}] if entries else []}
    return emit.Style(list_indent=2).block(block)


def _patch(change: Change) -> str:
    assert change.before is not None
    if change.after is None:
        return emit.Style().block({**_merge_head(change.before), "$patch": "delete"})
    return _spell(_guarded(change.before, change.after))


def _account_merge(change: Change, identity: Identity) -> Map | None:
    """A ServiceAccount's change as a strategic merge, unless it is to a list or to its identity."""
    if identity.kind != "ServiceAccount" or change.before is None or change.after is None:
        return None
    merge = _merge_head(change.before)
    if identity.namespace:
        merge["metadata"]["namespace"] = identity.namespace
    for op, path, value, _ in operations(_with_annotations(change.before), _with_annotations(change.after)):
        is_plain = path == ("automountServiceAccountToken",) or (path[:2] in (_ANNOTATIONS, _LABELS) and len(path) < 4)
        if not is_plain or (op != "remove" and _has_null(value)):
            return None
        ensure_map(merge, *map(str, path[:-1]))[str(path[-1])] = value
    return merge


def _merge_head(data: Map) -> Map:
    metadata = {"name": peek(data, "metadata", "name")}
    return {"apiVersion": data.get("apiVersion"), "kind": data.get("kind"), "metadata": metadata}


def _has_null(value: Any) -> bool:
    return value is None or (isinstance(value, dict) and any(map(_has_null, value.values())))


def _guarded(before: Map, after: Map) -> Iterator[Map]:
    """The patch, with `test` operations that fail where a later chart would make it mean something else."""
    data = _with_annotations(before)
    tested: dict[int, Any] = {}  # holds the entries too, so that their ids are not used again
    for operation in operations(_with_annotations(before), _with_annotations(after)):
        parent: Any = data
        for depth, key in enumerate(operation.path, 1):
            if isinstance(key, int) and id(parent[key]) not in tested:
                yield _entry_test(parent, key, operation.path[:depth])
                if isinstance(parent[key], (dict, list)):
                    tested[id(parent[key])] = parent[key]
            if depth < len(operation.path):
                parent = parent[key]
        if isinstance(parent, dict) and _depends_on_old(operation) and not _is_secret_value(before, operation.path):
            yield _test(operation.path, operation.old)  # in kustomize, null stands for a missing key too
        yield operation.as_patch()
        _apply(operation, parent)


def _with_annotations(data: Map) -> Map:
    """kustomize keeps notes of its own in this map while it patches, so the map exists, and must not be replaced."""
    result: Map = copy(data)
    if isinstance(result.get("metadata"), dict) and peek(result, *_ANNOTATIONS) is None:
        result["metadata"]["annotations"] = {}
    return result


def _entry_test(entries: list[Any], index: int, path: Path) -> Map:
    """Tests the field that tells an entry from the others, or else all of it."""
    for field in _NAMING_FIELDS:
        name = peek(entries[index], field)
        if isinstance(name, str) and sum(peek(entry, field) == name for entry in entries) == 1:
            return _test((*path, field), name)
    return _test(path, entries[index])


def _depends_on_old(operation: Operation) -> bool:
    """Whether it could silently undo a later chart's work, as by wiping a grown list or pinning an old image."""
    if isinstance(operation.old, (dict, list)) or isinstance(operation.value, (dict, list)):
        return True
    # kustomize respells an unquoted date, so a test of one could never hold.
    return operation.op == "replace" and isinstance(operation.old, str) and not _DATE.match(operation.old)


def _is_secret_value(data: Map, path: Path) -> bool:
    return is_secret(get_text(data, "kind")) and (path[0] in VALUE_FIELDS or path[-1] == LAST_APPLIED)


def _test(path: Path, value: Any) -> Map:
    return {"op": "test", "path": pointer(path), "value": copy(value)}


def _apply(operation: Operation, parent: Any) -> None:
    key = operation.path[-1]
    if operation.op == "remove":
        del parent[key]
    elif operation.op == "add" and isinstance(parent, list):
        parent.insert(len(parent) if key == END else int(key), copy(operation.value))
    else:
        parent[key] = copy(operation.value)


def _spell(patch: Iterable[Map]) -> str:
    texts: list[str] = []
    for operation in patch:
        line = f"- {emit.Style().flow(operation)}\n"
        text = line if len(line) <= _LONGEST_LINE else emit.Style(list_indent=2).block([operation])
        if operation["op"] != "test" or [text] != texts[-1:]:
            texts.append(text)
    return "".join(texts)
