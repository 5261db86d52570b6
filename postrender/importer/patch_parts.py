"""Takes a patch apart into single edits, and joins steps again."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from postrender.data.access import Map, peek
from postrender.data.values import Path
from postrender.edits.strategic_merge import PATCH
from postrender.importer.draft import DraftStep

CONTAINER_LISTS = ("containers", "initContainers")
# A merge patch is taken apart below these, since each of their fields may have a transform of its own.
_OPENED = ("spec", "template", "jobTemplate", "metadata")


class Edit(NamedTuple):
    """What one part of a patch does to one resource."""

    action: str  # set, insert (into a list, at the path's index), remove or merge
    path: Path
    value: Any = None


def patch_of(step: DraftStep) -> Map | None:
    """The step's merge or strategic patch."""
    option = {"patch": "merge", "asKustomize": "patch"}.get(step.transform, "")
    return step.options.get(option)


def parts_of(step: DraftStep, resources: Sequence[Map]) -> list[DraftStep]:
    """Steps that each make one of the step's edits to these resources. A new container stays whole."""
    for option in ("json", "images"):
        if option in step.options:
            return [step._replace(options={option: [entry]}) for entry in step.options[option]]
    if patch := patch_of(step):
        (option,) = step.options
        return [step._replace(options={option: part}) for part in _split(patch, peek(resources, 0))]
    return [step]


def _split(patch: Map, old: Any) -> Iterator[Map]:
    if PATCH in patch:
        yield patch
        return
    for key, value in patch.items():
        if key in _OPENED and isinstance(value, dict) and value:
            yield from ({key: part} for part in _split(value, peek(old, key)))
        elif key in CONTAINER_LISTS and _edited_container(value, peek(old, key)) is not None:
            name = {"name": value[0]["name"]}
            yield from ({key: [name | {field: inner}]} for field, inner in value[0].items() if field != "name")
        else:
            yield {key: value}


def _edited_container(patch: Any, containers: Any) -> int | None:
    """The index of the container whose fields the list in a patch edits, if it does only that."""
    if not (isinstance(patch, list) and len(patch) == 1 and isinstance(containers, list)):
        return None
    name = peek(patch, 0, "name")
    names = [peek(container, "name") for container in containers]
    return names.index(name) if name and name in names and len(patch[0]) > 1 and PATCH not in patch[0] else None


def edit_of(part: DraftStep, resource: Map) -> Edit | None:
    """None for a part that is no such edit."""
    if "json" in part.options:
        return _json_edit(part.options["json"][0], resource)
    value: Any = patch_of(part)
    if value is None:
        return None
    path: Path = ()
    while isinstance(value, dict) and len(value) == 1 and PATCH not in value and (not path or path[-1] in _OPENED):
        ((key, value),) = value.items()
        path = (*path, key)
    if not path:
        return None
    if path[-1] in CONTAINER_LISTS and (index := _edited_container(value, peek(resource, *path))) is not None:
        key = next(key for key in value[0] if key != "name")
        path, value = (*path, index, key), value[0][key]
    return Edit("remove", path) if value is None else Edit("merge", path, value)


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


def joined(first: DraftStep, second: DraftStep) -> Sequence[DraftStep]:
    """One step that may do what both do, or none."""
    if first.transform != second.transform:
        return []
    if any(first.options.get(key) != second.options.get(key) for key in ("container", "at")):
        return []
    return [first._replace(options=_join(first.options, second.options))]


def _join(first: Any, second: Any) -> Any:
    if isinstance(first, dict) and isinstance(second, dict):
        return first | {key: _join(first.get(key), value) for key, value in second.items()}
    if not (isinstance(first, list) and isinstance(second, list)):
        return second
    if first and second and (name := peek(first[-1], "name")) and name == peek(second[0], "name"):
        return [*first[:-1], _join(first[-1], second[0]), *second[1:]]
    return first + second
