"""Reads the whole resources that a step adds to the stream."""

from typing import Any

from postrender.data.access import Map, get_map, get_text, peek
from postrender.edits.coercion import Coercion
from postrender.errors import StepError
from postrender.kube import field_types
from postrender.kube.resource import Resource, members


def read_resources(raw: Any, what: str) -> list[Resource]:
    """The resource in a raw value, or the items if it is a List. `what` names the value in errors."""
    resources = []
    for path, resource_type in members(raw):
        if resource_type is None:
            raise StepError(f"{what} has no apiVersion and kind", "only whole resources can be added")
        api_version, kind = resource_type
        group = api_version.rpartition("/")[0]
        fields = Coercion(field_types.of_kind(group, kind)).coerce(peek(raw, *path))
        data: Map = {"apiVersion": api_version, "kind": kind, **fields}
        resource = Resource(api_version, kind, data)
        if not name_or_prefix(resource):
            raise StepError(f"{what} has no metadata.name")
        resources.append(resource)
    return resources


def name_or_prefix(resource: Resource) -> str:
    """Its name, or else the generateName from which the API server makes one."""
    return resource.name or get_text(get_map(resource.data, "metadata"), "generateName")
