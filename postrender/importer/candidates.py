"""Proposes plainer steps, the best first. A proposal may be wrong, since each is tried before it is taken.

Values come from the step alone. From the manifests come only the names by which list entries are found.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from postrender.data.access import Map, get_text, peek
from postrender.data.paths import format_path
from postrender.data.raw import RawScalar
from postrender.data.values import Path
from postrender.importer.draft import DraftStep
from postrender.importer.patch_parts import Edit, edit_of, patch_of
from postrender.importer.target_matches import as_list, one_or_list
from postrender.kube.pod_templates import CONTAINER_LISTS
from postrender.kube.secrets import contains_secret
from postrender.yamltext.emit import has_entries

_Proposal = tuple[str, Map]  # a transform and its options

_POD_TEMPLATES = (("spec", "jobTemplate", "spec", "template"), ("spec", "template"), ())
# The fields by which a list's entry may be found.
_NAMING_FIELDS = (
    *("name", "metadata.name", "mountPath", "key", "host", "path", "port", "containerPort", "topologyKey"),
    *("alert", "record", "type", "kind", "secretRef.name", "configMapRef.name", "secretName"),
)


def plainer_edits(part: DraftStep, resources: Sequence[Map]) -> Iterator[DraftStep]:
    """For a step that makes one edit to these resources."""
    proposals = list(_for_transformer(part.options)) if part.transform == "asKustomize" else []
    # The first resource may have an entry in another place than the others have. Then no name is right.
    if resources and (edit := edit_of(part, resources[0])):
        proposals += [*_for_metadata(edit), *_for_pod(edit, resources[0]), *_for_fields(edit, resources[0])]
        proposals += _for_first_entry(edit, resources[0])
    if patch := patch_of(part):
        proposals += [("patch", {"merge": patch}), ("patch", {"strategic": patch})]
    yield from (part.doing(*proposal) for proposal in proposals)
    if "images" in part.options:  # the manifests may not have this image
        yield from (part.doing(*proposal)._replace(expect="any") for proposal in proposals)


def plainer_selections(step: DraftStep, resources: Sequence[Map]) -> Iterator[Map]:
    """Matches that each leave out or simplify one part of the step's, which selects these resources."""
    match = step.match or {}
    if "kind" in match:
        yield from (
            {key: match[key] for key in match if key != noise} for noise in ("apiVersion", "group") if noise in match
        )
    if found := re.fullmatch(r"resource\.metadata\.namespace == '([\w-]+)'", match.get("where", "")):
        yield {key: match[key] for key in match if key != "where"} | {"namespace": found[1]}
    if step.transform == "fields" and len(as_list(match.get("kind", []))) > 3:  # as for `replicas`
        yield match | {"kind": one_or_list(sorted({resource["kind"] for resource in resources}))}


def _for_transformer(options: Map) -> Iterator[_Proposal]:
    ((key, value),) = options.items()
    if key == "namespace":
        yield "namespace", {"set": value}
    elif key in ("namePrefix", "nameSuffix"):
        yield "rename", {key.removeprefix("name").lower(): value}
    elif key in ("templateLabels", "commonLabels"):
        yield "labels", {"set": value, "at": "all"}
    elif key == "images":
        (image,) = value
        version = "".join(sign + image[part] for sign, part in ((":", "newTag"), ("@", "digest")) if part in image)
        yield "images", {"set": {image["name"]: image.get("newName", image["name"]) + version}}


def _for_metadata(edit: Edit) -> Iterator[_Proposal]:
    if edit.path == ("metadata", "name"):
        yield "rename", {"to": edit.value}
    if edit.path == ("metadata", "namespace"):
        yield "namespace", {"set": edit.value}
    for template in _POD_TEMPLATES:
        for transform in ("labels", "annotations"):
            rest = _below(edit.path, (*template, "metadata", transform))
            entries = edit.value if rest == () else {rest[0]: edit.value} if rest else None
            if not isinstance(entries, dict):
                continue
            options = _set_and_remove(entries)
            if template:
                options["at"] = "pod"
            elif "remove" in options:
                options["at"] = "object"
            yield transform, options


def _set_and_remove(entries: Map) -> Map:
    kept = {key: value for key, value in entries.items() if value is not None}
    options = {"set": kept, "remove": [key for key in entries if key not in kept]}
    return {key: value for key, value in options.items() if value}


def _for_pod(edit: Edit, resource: Map) -> Iterator[_Proposal]:
    template = next((path for path in _POD_TEMPLATES if peek(resource, *path, "spec", "containers")), None)
    rest = _below(edit.path, (*template, "spec")) if template is not None else None
    if template is None or not rest:
        return
    spec = peek(resource, *template, "spec")
    if rest[0] in CONTAINER_LISTS and len(rest) > 2:
        container = peek(spec, *rest[:2])
        inner = edit._replace(path=rest[2:])
        # Without a name, one step serves workloads whose only containers are called differently.
        for which in ({"container": peek(container, "name")}, {}):
            yield from ((transform, which | options) for transform, options in _for_container(inner, container))
        return
    inner = edit._replace(path=rest)
    if rest[0] == "tolerations":
        yield from _for_tolerations(inner, spec)
    if fragment := _fragment(inner):
        yield "pod", {"merge": fragment}


def _for_tolerations(edit: Edit, spec: Map) -> Iterator[_Proposal]:
    if edit.action == "remove" and len(edit.path) == 2:
        yield "tolerations", {"remove": [peek(spec, *edit.path, "key")]}
    elif entries := _new_entries(edit):
        yield "tolerations", {"add": [_short_toleration(entry) for entry in entries]}
        yield "tolerations", {"add": entries}


def _short_toleration(entry: Any) -> str:
    value, effect = peek(entry, "value"), peek(entry, "effect")
    return (
        _text(peek(entry, "key") or "any-taint")
        + (f"={_text(value)}" if value else "")
        + (f":{effect}" if effect else "")
    )


def _for_container(edit: Edit, container: Any) -> Iterator[_Proposal]:
    field = edit.path[0]
    old = peek(container, *edit.path[:2]) if len(edit.path) > 1 else None
    entries = _new_entries(edit)
    if field in ("args", "command"):
        if edit.action == "remove" and isinstance(old, str) and old.startswith("-"):
            yield "args", {"remove": [re.split("[= ]", old)[0]]}
        elif entries and all(_text(entry).startswith("-") for entry in entries):
            yield "args", {"set": entries}
            yield "args", {"append": entries}
    elif field == "env":
        if edit.action == "remove" and len(edit.path) == 2:
            yield "env", {"remove": [peek(old, "name")]}
        elif edit.path[2:] in (("value",), ("valueFrom",)):
            entries = [{"name": peek(old, "name"), edit.path[2]: edit.value}]
        if entries and all(isinstance(peek(entry, "name"), str) for entry in entries):
            yield "env", _set_and_remove({entry["name"]: _env_value(entry) for entry in entries})
    if fragment := _fragment(edit):
        yield "containers", {"merge": fragment}


def _env_value(entry: Map) -> Any:
    if entry.get("$patch") == "delete":
        return None
    return {"valueFrom": entry["valueFrom"]} if entry.get("valueFrom") else entry.get("value", "")


def _new_entries(edit: Edit) -> list[Any]:
    """What an edit of a list, or of one of its entries, puts there."""
    if len(edit.path) == 1 and isinstance(edit.value, list):
        return edit.value
    return [edit.value] if len(edit.path) == 2 and edit.action != "remove" else []


def _fragment(edit: Edit) -> Any:
    """What to merge for the edit, or None. A removal is a null."""
    path, value = (edit.path[:-1], [edit.value]) if edit.action == "insert" else (edit.path, edit.value)
    if any(isinstance(key, int) for key in path):
        return None
    for key in reversed(path):
        value = {key: value}
    return value


def _for_fields(edit: Edit, resource: Map) -> Iterator[_Proposal]:
    path = edit.path[:-1] if edit.action == "insert" else edit.path
    for text in dict.fromkeys(_spelled(path, resource, way) for way in ("name", "container", "index")):
        if edit.action == "remove":
            yield "fields", {"remove": [text]}
        elif edit.action == "insert":
            yield "fields", {"append": {text: [edit.value]}}
        elif edit.action == "set" or not has_entries(edit.value):
            yield "fields", {"set": {text: edit.value}}


def _for_first_entry(edit: Edit, resource: Map) -> Iterator[_Proposal]:
    """Only a strategic patch puts a new entry ahead of the others without an index."""
    if edit.action != "insert" or edit.path[-1] != 0:
        return
    patch: Any = [edit.value]
    for depth, key in reversed(list(enumerate(edit.path[:-1]))):
        if isinstance(key, str):
            patch = {key: patch}
        elif isinstance(patch, dict):
            patch = [{"name": peek(resource, *edit.path[: depth + 1], "name"), **patch}]
    yield "patch", {"strategic": patch}


def _spelled(path: Path, resource: Map, way: str) -> str:
    """The path, with its list entries by `name`, by name but with `*` for a `container`, or by `index`."""
    text = ""
    for depth, key in enumerate(path):
        if isinstance(key, str):
            text += format_path(("_", key)).removeprefix("_")
        elif way == "container" and path[depth - 1] in CONTAINER_LISTS:
            text += "[*]"
        elif way == "index" or contains_secret(resource):
            text += f"[{key}]"
        else:
            text += f"[{_entry_filter(peek(resource, *path[:depth]), key) or key}]"
    return text.removeprefix(".")


def _entry_filter(entries: list[Any], index: int) -> str:
    """What finds this entry and no other, or "". An entry that is a string may be a password, and is never quoted."""
    for field in _NAMING_FIELDS:
        values = [peek(entry, *field.split(".")) for entry in entries]
        value = peek(values, index)
        if isinstance(value, (str, int)) and values.count(value) == 1 and re.fullmatch(r"[\w./*:-]+", str(value)):
            return f"{field}={get_text(values, index)}"
    return ""


def _below(path: Path, parent: Path) -> Path | None:
    return path[len(parent) :] if path[: len(parent)] == parent else None


def _text(value: Any) -> str:
    return str(value.text if isinstance(value, RawScalar) else value)
