"""Fragments of pod specs and containers, as the `pod` and `containers` transforms take them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from postrender.data.access import Map, get_text, peek
from postrender.data.paths import format_path
from postrender.data.values import Path, copy
from postrender.edits.coercion import Coercion
from postrender.edits.merge import check_fragment, merge
from postrender.errors import StepError
from postrender.kube import quantities
from postrender.kube.field_types import Field
from postrender.kube.resource import Resource

POD_SPEC, CONTAINER = Field("PodSpec"), Field("Container")
CONTAINER_LISTS = ("initContainers", "containers")


class Fragment(NamedTuple):
    """A checked fragment of a record."""

    data: Map
    field: Field
    doubts: list[str]


def read_fragment(draft: Mapping[str, Any], field: Field) -> Fragment:
    if wrapper := next((key for key in ("spec", "template", "metadata") if key in draft), None):
        level = "a pod's spec" if field == POD_SPEC else "a container"
        fix = "use labels or annotations with 'at: pod'" if wrapper == "metadata" else f"leave out {wrapper}"
        raise StepError(f"{wrapper} is no field of {level}, where the fragment starts", fix)
    coercion = Coercion(field, strict=True)
    data = coercion.coerce(dict(draft))
    check_fragment(data, field)
    return Fragment(data, field, coercion.warnings)


def apply_fragments(resource: Resource, target: Map, overriding: Fragment | None, default: Fragment | None) -> None:
    """Merges, then fills in defaults. A default gives way where the API server would refuse it beside what is set."""
    for piece in filter(None, (overriding, default)):
        known = {_key(conflict) for conflict in _conflicts(target, piece.field)}
        before = copy(target) if piece is default else {}
        merge(target, piece.data, piece.field, overwrite=piece is overriding)
        for conflict in [found for found in _conflicts(target, piece.field) if _key(found) not in known]:
            filled = [path for path in conflict.paths if peek(before, *conflict.owner, *path) is None]
            if piece is overriding:
                raise StepError(conflict.message, "set both in this step, or remove one with null")
            _unfill(target, before, (*conflict.owner, *filled[0]))
            resource.warn(f"the default for {format_path(filled[0])} is left out, since {conflict.message}")
        for doubt in piece.doubts:
            if doubt not in resource.warnings:
                resource.warn(doubt)


class _Conflict(NamedTuple):
    """Two fields of a container that the API server refuses together."""

    owner: Path
    paths: tuple[Path, Path]
    message: str


def _key(conflict: _Conflict) -> object:
    return conflict.owner, conflict.paths


def _conflicts(target: Map, field: Field) -> Iterator[_Conflict]:
    owners: list[Path] = [()]
    if field == POD_SPEC:
        owners += [(key, index) for key in CONTAINER_LISTS for index in range(len(_listed(target, key)))]
    for owner in owners:
        holder = peek(target, *owner)
        title = f"the container {get_text(holder, 'name')!r}" if owner or field == CONTAINER else "the pod"
        requests = peek(holder, "resources", "requests")
        for name in requests if isinstance(requests, dict) else ():
            paths = (("resources", "limits", name), ("resources", "requests", name))
            limit, request = (quantities.amount(peek(holder, *path)) for path in paths)
            if limit is not None and request is not None and request > limit:
                yield _Conflict(owner, paths, f"{title} would request more {name} than its limit")
        escalation, privileged = ("securityContext", "allowPrivilegeEscalation"), ("securityContext", "privileged")
        if peek(holder, *escalation) is False and peek(holder, *privileged) is True:
            message = f"{title} cannot be privileged and have allowPrivilegeEscalation: false"
            yield _Conflict(owner, (escalation, privileged), message)


def _listed(target: Map, key: str) -> list[Map]:
    found = target.get(key)
    return found if isinstance(found, list) and all(isinstance(entry, dict) for entry in found) else []


def _unfill(target: Map, before: Map, path: Path) -> None:
    """Takes a default out again, with the maps that were made for it alone."""
    *parents, key = path
    parent, old = peek(target, *parents), peek(before, *parents)
    if isinstance(old, dict) and key in old:
        parent[key] = None
    else:
        del parent[key]
    if not parent and old is None:
        _unfill(target, before, tuple(parents))
