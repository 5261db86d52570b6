"""What an edit of paths works on: a resource itself, or the YAML or JSON in one of its strings."""

from collections.abc import Callable
from typing import Any

from postrender.data.access import peek
from postrender.data.paths import FieldPath
from postrender.data.values import describe
from postrender.errors import StepError
from postrender.kube import field_types
from postrender.kube.resource import Resource

# Takes data and its type, may change the data, and returns the result.
Edit = Callable[[Any, field_types.Field], Any]


def edit_resource(resource: Resource, within: FieldPath | None, edit: Edit) -> bool:
    """Returns whether there was anything to edit."""
    root = field_types.of_kind(resource.group, resource.kind)
    if within is None:
        result = edit(resource.data, root)
        if not isinstance(result, dict):
            raise StepError(f"the step would turn it into {describe(result)}", "use the drop transform to remove it")
        resource.data = result
        return True
    paths = [path for path in within.locate(resource.data) if peek(resource.data, *path) is not None]
    if not paths:
        record_neighbours(resource, within, resource.data, "string")
        return False
    from postrender.edits.embedded_edits import edit_embedded

    for path in paths:
        edit_embedded(
            resource, path, lambda data: edit(data, field_types.ANY), is_encoded=root.at(path).type == "base64"
        )
    return True


def record_neighbours(resource: Resource, path: FieldPath, data: Any, what: str) -> None:
    """Records what exists where a path found nothing, so that the message about the miss can name the nearest."""
    for neighbour in path.neighbours(data):
        resource.record_found(what, neighbour)
