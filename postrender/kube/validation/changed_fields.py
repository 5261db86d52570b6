"""Finds what a run made invalid in a resource. What the input already had wrong is not reported."""

from collections.abc import Iterator
from typing import Any

from postrender.data.access import Map, path_of, peek
from postrender.data.align import align
from postrender.data.values import Path, same
from postrender.kube import field_types
from postrender.kube.field_types import CUSTOM_RESOURCE, Field
from postrender.kube.resource import Resource
from postrender.kube.validation.problem import Problem
from postrender.kube.validation.single_fields import check_name, check_value


def find_new_problems(resource: Resource, before: Map | None) -> Iterator[Problem]:
    """`before` is the resource as it was read, or None if it was added or has become another kind."""
    root = field_types.of_kind(resource.group, resource.kind)
    yield from _in_value(resource.data, before, root, ())
    if root != CUSTOM_RESOURCE:
        return
    for pod in resource.pods():
        spec = pod.template["spec"]
        if path := path_of(spec, resource.data):
            # A custom kind may keep fields of its own among those of the pod.
            yield from _in_map(spec, peek(before, *path), Field("PodSpec"), path, only_misspelt=True)


def _in_value(value: Any, before: Any, field: Field, path: Path) -> Iterator[Problem]:
    if value is None or same(value, before):
        return
    if problem := check_value(value, field, path):
        if before is None or check_value(before, field, path) != problem:
            yield problem
    elif isinstance(value, dict):
        yield from _in_map(value, before, field, path)
    elif isinstance(value, list):
        old_entries = before if isinstance(before, list) else []
        for old, new in align(old_entries, value):
            if new is not None:
                old_entry = None if old is None else old_entries[old]
                yield from _in_value(value[new], old_entry, field.child(new), (*path, new))


def _in_map(value: Map, before: Any, field: Field, path: Path, only_misspelt: bool = False) -> Iterator[Problem]:
    for key, inner in value.items():
        old = peek(before, key)
        if old is None and inner is not None and (problem := check_name(field, (*path, key), only_misspelt)):
            yield problem
        yield from _in_value(inner, old, field.child(key), (*path, key))
