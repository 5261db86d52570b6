"""Judges a changed custom resource by the schema of its CRD."""

from collections.abc import Iterator
from typing import Any

from postrender.data.access import Map, get_map, get_maps, peek
from postrender.data.paths import format_path
from postrender.data.values import Path
from postrender.kube.resource import Resource
from postrender.kube.validation.problem import Problem


def find_schema_problems(resource: Resource, before: Map | None, crd: Map) -> Iterator[Problem]:
    """`before` is the resource as it was read, or None if it was added or has become another kind."""
    for version in get_maps(get_map(crd, "spec"), "versions"):
        if version.get("name") == resource.api_version.rpartition("/")[2]:
            schema = peek(version, "schema", "openAPIV3Schema", "properties", "spec")
            yield from _unknown_fields(resource.data.get("spec"), peek(before, "spec"), schema, ("spec",))


def _unknown_fields(value: Any, before: Any, schema: Any, path: Path) -> Iterator[Problem]:
    properties = peek(schema, "properties")
    if not (isinstance(value, dict) and isinstance(properties, dict)):
        return
    for key, inner in value.items():
        if key in properties:
            yield from _unknown_fields(inner, peek(before, key), properties[key], (*path, key))
        elif peek(before, key) is None and not schema.get("x-kubernetes-preserve-unknown-fields"):
            yield Problem((*path, key), f"its CRD has no field {format_path((*path, key))}", code="unknown-field")
