"""Fragments of pod specs and containers, as the `pod` and `containers` transforms take them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from postrender.data.access import Map, get_maps, get_text
from postrender.edits.coercion import Coercion
from postrender.edits.merge import check_fragment, merge
from postrender.edits.pod_defaults import fill_defaults
from postrender.errors import StepError, suggest
from postrender.kube.field_types import Field
from postrender.kube.pod_templates import CONTAINER_LISTS, operator_containers
from postrender.kube.resource import Resource
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.rules.compute_rules import requests_above_limits
from postrender.kube.validation.rules.security_rules import escalates_though_forbidden

POD_SPEC = Field("PodSpec")
CONTAINER = Field("Container")


class Fragment(NamedTuple):
    """A checked part of a pod spec or container."""

    data: Map
    field: Field
    removes_unknown_fields: bool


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
    return Fragment(data, field, bool(coercion.warnings))


def check_container_names(resource: Resource, spec: Map, overriding: Fragment | None, default: Fragment | None) -> None:
    """A container that a fragment names must exist or have an image, or a misspelt name would make a broken one."""
    if not any(key in fragment.data for fragment in (overriding, default) if fragment for key in CONTAINER_LISTS):
        return
    list_by_name = {}
    for key in CONTAINER_LISTS:
        for container in get_maps(spec, key):
            list_by_name[get_text(container, "name")] = key

    for fragment in (overriding, default):
        if fragment is None:
            continue
        deleted_fields = [key for key, value in fragment.data.items() if value is None]
        list_by_name = {name: key for name, key in list_by_name.items() if key not in deleted_fields}
        for key in CONTAINER_LISTS:
            for container in get_maps(fragment.data, key):
                _check_container_name(resource, container, key, list_by_name)
                list_by_name[container["name"]] = key


def apply_fragments(
    resource: Resource, targets: Sequence[Map], overriding: Fragment | None, default: Fragment | None
) -> None:
    """Merges into these pod specs or containers of the resource, and then fills in defaults."""
    if not targets:
        return
    if overriding is not None:
        _warn_of_misspelt_removals(resource, targets, overriding)
        for target in targets:
            _merge_overriding(target, overriding)
    if default is not None:
        _warn_of_misspelt_removals(resource, targets, default)
        fill_defaults(resource, targets, default.data, default.field)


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


def _warn_of_misspelt_removals(resource: Resource, targets: Sequence[Map], fragment: Fragment) -> None:
    if fragment.removes_unknown_fields:
        coercion = Coercion(fragment.field, existing=list(targets))
        coercion.coerce(fragment.data)
        for warning in coercion.warnings:
            resource.warn(warning, "unknown-field")


def _merge_overriding(target: Map, fragment: Fragment) -> None:
    old = set(_conflicts(target, fragment.field))
    merge(target, fragment.data, fragment.field)
    for conflict in _conflicts(target, fragment.field):
        if conflict not in old:
            raise StepError(conflict, "set both in this step, or remove one with null")


def _conflicts(target: Map, field: Field) -> Iterator[str]:
    """The pairs of fields for which a merge fails. Whatever else it makes invalid gets a warning after the run."""
    top = Cursor(target)
    containers = [top] if field == CONTAINER else [entry for key in CONTAINER_LISTS for entry in top[key]]
    owners = [(container, f"the container {container['name'].text!r}") for container in containers]
    if field == POD_SPEC:
        owners.append((top, "the pod"))
    for owner, title in owners:
        for request in requests_above_limits(owner["resources"]):
            yield f"{title} would request more {request.key} than its limit"
        if escalates_though_forbidden(owner["securityContext"]):
            yield f"{title} cannot be privileged and have allowPrivilegeEscalation: false"
