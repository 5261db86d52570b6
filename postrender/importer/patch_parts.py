"""Takes a patch apart into single edits, and joins steps again."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from postrender.data.access import Map, peek
from postrender.data.values import Path
from postrender.edits.patches.strategic_merge import PATCH
from postrender.importer.draft import DraftStep
from postrender.kube.pod_templates import CONTAINER_LISTS

# A merge patch is taken apart below these, since each of their fields may have a transform of its own.
_OPENED = ("spec", "template", "jobTemplate", "metadata", "data")
_WHOLE_LIST = {PATCH: "replace"}


class Edit(NamedTuple):
    """What one part of a patch does to one resource."""

    action: str  # set, insert (into a list, at the path's index), remove or merge
    path: Path
    value: Any = None


def patch_of(step: DraftStep) -> Map | None:
    """The step's merge or strategic patch."""
    options = {"patch": ("merge", "strategic"), "asKustomize": ("patch",)}.get(step.transform, ())
    return next((step.options[option] for option in options if option in step.options), None)


def parts_of(step: DraftStep, resources: Sequence[Map]) -> list[DraftStep]:
    """Steps that each make one of the step's edits to these resources."""
    if "images" in step.options:
        return [step._replace(options={"images": [image]}) for image in step.options["images"]]
    if "json" in step.options:
        return [step._replace(options={"json": part}) for part in _split_operations(step.options["json"])]
    if patch := patch_of(step):
        (option,) = step.options
        return [step._replace(options={option: part}) for part in _split(patch, peek(resources, 0))]
    return [step]


def _split_operations(operations: list[Map]) -> list[list[Map]]:
    """Each stands alone, but for a flag and its value that are appended in turn."""
    parts: list[list[Map]] = []
    for operation in operations:
        if parts and len(parts[-1]) == 1 and _is_flag_and_value(parts[-1][0], operation):
            parts[-1].append(operation)
        else:
            parts.append([operation])
    return parts


def _is_flag_and_value(first: Map, second: Map) -> bool:
    flag, value = first.get("value"), second.get("value")
    if first["path"] != second["path"] or not first["path"].endswith(("/args/-", "/command/-")):
        return False
    return isinstance(flag, str) and isinstance(value, str) and bool(re.fullmatch("-[^=]+", flag)) and value[:1] != "-"


def _split(patch: Map, old: Any) -> Iterator[Map]:
    if PATCH in patch:
        yield patch
        return
    for key, value in patch.items():
        if key in _OPENED and isinstance(value, dict) and value:
            yield from ({key: part} for part in _split(value, peek(old, key)))
        elif key in CONTAINER_LISTS and _only_edits(value, peek(old, key)):
            yield from ({key: [part]} for entry in value for part in _split_container(entry))
        else:
            yield {key: value}


def _only_edits(patch: Any, old: Any) -> bool:
    """Whether a patch's list adds no entry. The place of a new one would depend on the others."""
    return _is_named_list(patch) and _is_named_list(old) and {entry["name"] for entry in patch} <= set(_names(old))


def _split_container(entry: Map) -> list[Map]:
    if PATCH in entry:
        return [entry]
    return [{"name": entry["name"], field: value} for field, value in entry.items() if field != "name"]


def _is_named_list(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(peek(entry, "name"), str) for entry in value)


def _names(entries: list[Map]) -> list[str]:
    return [entry["name"] for entry in entries if entry.get(PATCH) != "delete"]


def edit_of(part: DraftStep, resource: Map) -> Edit | None:
    """None for a part that is no such edit."""
    if "json" in part.options:
        first, *others = part.options["json"]
        flag_and_value = {"value": f"{first['value']} {others[0]['value']}"} if others else {}
        return _json_edit(first | flag_and_value, resource)
    value: Any = patch_of(part)
    if value is None:
        return None
    path: Path = ()
    while isinstance(value, dict) and len(value) == 1 and PATCH not in value and (not path or path[-1] in _OPENED):
        ((key, value),) = value.items()
        path = (*path, key)
    if not path:
        return None
    old = peek(resource, *path)
    if _only_edits(value, old) and len(value) == 1:
        entry_path = (*path, _names(old).index(value[0]["name"]))
        if value[0].get(PATCH) == "delete":
            return Edit("remove", entry_path)
        if path[-1] in CONTAINER_LISTS and len(value[0]) == 2:
            key = next(key for key in value[0] if key != "name")
            path, value = (*entry_path, key), value[0][key]
    return _merge_edit(path, value)


def _merge_edit(path: Path, value: Any) -> Edit:
    if value is None or peek(value, PATCH) == "delete":
        return Edit("remove", path)
    if peek(value, PATCH) == "replace":
        return Edit("set", path, {key: inner for key, inner in value.items() if key != PATCH})
    if isinstance(value, list) and _WHOLE_LIST in value:
        return Edit("set", path, [entry for entry in value if entry != _WHOLE_LIST])
    return Edit("merge", path, value)


def _json_edit(operation: Map, resource: Map) -> Edit | None:
    path: Path = ()
    for key in operation["path"].split("/")[1:]:
        parent = peek(resource, *path)
        if isinstance(parent, list) and re.fullmatch("-|[0-9]+", key):
            path = (*path, len(parent) if key == "-" else int(key))
        else:
            path = (*path, key.replace("~1", "/").replace("~0", "~"))
    if not path or operation["op"] not in ("add", "replace", "remove"):
        return None
    if operation["op"] == "remove":
        return Edit("remove", path)
    inserts = operation["op"] == "add" and isinstance(path[-1], int)
    return Edit("insert" if inserts else "set", path, operation["value"])


def joined(steps: list[DraftStep], new: DraftStep) -> Iterator[list[DraftStep]]:
    """The steps, with the new one's edit in the last that is of its sort. That may change the result."""
    for index, step in reversed(list(enumerate(steps))):
        if _sort(step) == _sort(new):
            # Operations keep their order, since a `test` speaks of what the steps before it did.
            if "json" not in new.options or index == len(steps) - 1:
                yield [*steps[:index], step._replace(options=_join(step.options, new.options)), *steps[index + 1 :]]
            return


def _sort(step: DraftStep) -> tuple[Any, ...]:
    patch_type = list(step.options) if step.transform == "patch" else None
    return step.transform, patch_type, step.expect, step.options.get("container"), step.options.get("at")


def _join(first: Any, second: Any) -> Any:
    if isinstance(first, dict) and isinstance(second, dict):
        return first | {key: _join(first.get(key), value) for key, value in second.items()}
    if not (isinstance(first, list) and isinstance(second, list)):
        return second
    if first and second and (name := peek(first[-1], "name")) and name == peek(second[0], "name"):
        return [*first[:-1], _join(first[-1], second[0]), *second[1:]]
    return first + second
