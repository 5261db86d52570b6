"""Fragments of pod specs and containers, as the `pod` and `containers` transforms take them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from postrender.data.access import Map, get_maps, get_text, peek
from postrender.data.paths import format_path
from postrender.data.values import Path, copy
from postrender.edits.coercion import Coercion
from postrender.edits.merge import check_fragment, merge
from postrender.errors import StepError, suggest
from postrender.kube import quantities
from postrender.kube.field_types import Field
from postrender.kube.pod_templates import operator_containers
from postrender.kube.resource import Resource

POD_SPEC = Field("PodSpec")
CONTAINER = Field("Container")
_CONTAINER_LISTS = ("initContainers", "containers")


class Fragment(NamedTuple):
    """A checked part of a pod spec or container."""

    data: Map
    field: Field
    warnings: list[str]  # for each resource that it is applied to


class _Conflict(NamedTuple):
    """Two fields that the API server refuses together."""

    owner: Path  # of the container or pod spec that has them
    paths: tuple[Path, Path]  # from the owner
    message: str


def read_fragment(raw: Mapping[str, Any], field: Field) -> Fragment:
    """The fragment of a POD_SPEC or CONTAINER in a raw value. Refuses what is wrong for any resource."""
    for wrapper in ("spec", "template", "metadata"):
        if wrapper in raw:
            level = "a pod's spec" if field == POD_SPEC else "a container"
            fix = "use labels or annotations with 'at: pod'" if wrapper == "metadata" else f"leave out {wrapper}"
            raise StepError(f"{wrapper} is no field of {level}, where the fragment starts", fix)
    coercion = Coercion(field, strict=True)
    data = coercion.coerce(dict(raw))
    check_fragment(data, field)
    return Fragment(data, field, coercion.warnings)


def check_container_names(resource: Resource, spec: Map, overriding: Fragment | None, default: Fragment | None) -> None:
    """A container that a fragment names must exist or have an image, or a misspelt name would make a broken one."""
    list_by_name = {}
    for key in _CONTAINER_LISTS:
        for container in get_maps(spec, key):
            list_by_name[get_text(container, "name")] = key

    for fragment in (overriding, default):
        if fragment is None:
            continue
        deleted_fields = [key for key, value in fragment.data.items() if value is None]
        list_by_name = {name: key for name, key in list_by_name.items() if key not in deleted_fields}
        for key in _CONTAINER_LISTS:
            for container in get_maps(fragment.data, key):
                _check_container_name(resource, container, key, list_by_name)
                list_by_name[container["name"]] = key


def apply_fragments(resource: Resource, target: Map, overriding: Fragment | None, default: Fragment | None) -> None:
    """Merges, then fills in defaults. A default is left out where the API server would refuse it beside what is set."""
    if overriding is not None:
        conflicts = _merge_fragment(target, overriding, overwrite=True)
        if conflicts:
            raise StepError(conflicts[0].message, "set both in this step, or remove one with null")
        _warn_of_unknown_fields(resource, overriding.warnings)

    if default is not None:
        before = copy(target)
        for conflict in _merge_fragment(target, default, overwrite=False):
            filled = next(path for path in conflict.paths if peek(before, *conflict.owner, *path) is None)
            _undo_default(target, before, (*conflict.owner, *filled))
            message = f"the default for {format_path(filled)} is left out, since {conflict.message}"
            resource.warn(message, "default-left-out")
        _warn_of_unknown_fields(resource, default.warnings)


def _check_container_name(resource: Resource, container: Map, key: str, list_by_name: dict[str, str]) -> None:
    name = container["name"]
    if name in list_by_name:
        if list_by_name[name] != key:
            raise StepError(f"{name!r} is one of its {list_by_name[name]}", f"list it under {list_by_name[name]}")
    elif not container.get("image") and name not in operator_containers(resource):
        fix = "give a new container an image, or narrow the step with 'match'"
        if hint := suggest(name, list_by_name):
            fix += f"; {hint}"
        raise StepError(f"it has no container {name!r}", fix)


def _warn_of_unknown_fields(resource: Resource, warnings: list[str]) -> None:
    for warning in warnings:
        resource.warn(warning, "unknown-field")


def _merge_fragment(target: Map, fragment: Fragment, overwrite: bool) -> list[_Conflict]:
    """Merges, and returns the conflicts that were not there before."""
    old = {(conflict.owner, conflict.paths) for conflict in _conflicts(target, fragment.field)}
    merge(target, fragment.data, fragment.field, overwrite)
    return [conflict for conflict in _conflicts(target, fragment.field) if (conflict.owner, conflict.paths) not in old]


def _conflicts(target: Map, field: Field) -> Iterator[_Conflict]:
    if field == CONTAINER:
        yield from _own_conflicts(target, (), _container_title(target))
        return
    yield from _own_conflicts(target, (), "the pod")
    for key in _CONTAINER_LISTS:
        containers = target.get(key)
        if isinstance(containers, list) and all(isinstance(container, dict) for container in containers):
            for index, container in enumerate(containers):
                yield from _own_conflicts(container, (key, index), _container_title(container))


def _container_title(container: Map) -> str:
    return f"the container {get_text(container, 'name')!r}"


def _own_conflicts(data: Map, owner: Path, title: str) -> Iterator[_Conflict]:
    """The conflicts among the own fields of a container or pod spec."""
    requests = peek(data, "resources", "requests")
    if isinstance(requests, dict):
        for name in requests:
            limit_path = ("resources", "limits", name)
            request_path = ("resources", "requests", name)
            limit = quantities.amount(peek(data, *limit_path))
            request = quantities.amount(peek(data, *request_path))
            if limit is not None and request is not None and request > limit:
                yield _Conflict(owner, (limit_path, request_path), f"{title} would request more {name} than its limit")

    escalation_path = ("securityContext", "allowPrivilegeEscalation")
    privileged_path = ("securityContext", "privileged")
    if peek(data, *escalation_path) is False and peek(data, *privileged_path) is True:
        message = f"{title} cannot be privileged and have allowPrivilegeEscalation: false"
        yield _Conflict(owner, (escalation_path, privileged_path), message)


def _undo_default(target: Map, before: Map, path: Path) -> None:
    """Takes a default out again, with the maps that were made for it alone."""
    parent_path, key = path[:-1], path[-1]
    parent = peek(target, *parent_path)
    old_parent = peek(before, *parent_path)
    if isinstance(old_parent, dict) and key in old_parent:
        parent[key] = None
    else:
        del parent[key]
    if not parent and old_parent is None:
        _undo_default(target, before, parent_path)
