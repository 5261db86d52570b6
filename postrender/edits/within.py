"""What an edit of paths works on: a resource itself, or the YAML or JSON in one of its strings."""

import binascii
import re
from collections.abc import Callable
from typing import Any

from postrender.data.access import peek
from postrender.data.paths import FieldPath, format_path
from postrender.data.values import copy, describe, same
from postrender.errors import StepError
from postrender.kube import field_types
from postrender.kube.resource import Resource
from postrender.kube.secrets import is_secret
from postrender.yamltext.embedded import Embedded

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
    for path in paths:
        parent, what = peek(resource.data, *path[:-1]), format_path(path)
        text = parent[path[-1]]
        if not isinstance(text, str):
            raise StepError(f"{what} is {describe(text)}, but 'within' needs a string", "make it part of the paths")
        is_encoded = root.at(path).type == "base64"
        edited = _edit_text(_decode(text, what) if is_encoded else text, what, edit, is_secret(resource.kind))
        if edited is not None:
            parent[path[-1]] = binascii.b2a_base64(edited.encode(), newline=False).decode() if is_encoded else edited
    if not paths:
        note_neighbours(resource, within, resource.data, "string")
    return bool(paths)


def note_neighbours(resource: Resource, path: FieldPath, data: Any, what: str) -> None:
    """Reports what stands where a path found nothing, so that the miss can name the nearest."""
    for spelling in path.neighbours(data):
        resource.record_found(what, spelling)


def _decode(text: str, what: str) -> str:
    try:
        if re.fullmatch(r"[A-Za-z0-9+/=\s]*", text):
            return binascii.a2b_base64(text).decode()
    except ValueError:
        pass
    raise StepError(f"{what} is not base64 of UTF-8 text", "only YAML or JSON can be edited with 'within'")


def _edit_text(text: str, what: str, edit: Edit, is_private: bool) -> str | None:
    """None if the edit changes nothing."""
    try:
        embedded = Embedded(text, what)
    except StepError as error:
        if not is_private:
            raise
        # A parser's message may quote a part of the text, which would not be recognised as the Secret's value.
        place = re.match(rf"{re.escape(what)}(, line \d+)?", error.message)
        raise StepError(f"{place[0] if place else what}: it is not one document of YAML or JSON") from None
    # Almost any text reads as one long YAML string, and a patch would replace all of it.
    if isinstance(embedded.data, str) and not re.search(r"""(?m)\A(\s|^#.*\n|^---)*["']""", text):
        raise StepError(f"{what} holds plain text, not YAML or JSON", "replace it whole with fields: {set: ...}")
    before = copy(embedded.data)
    try:
        embedded.data = edit(embedded.data, field_types.ANY)
    except StepError as error:
        # A hint may name the nearest key, which here is a part of the Secret's value.
        raise StepError(f"in {what}: {error.message}", *(() if is_private else error.hints[:1])) from None
    return None if same(before, embedded.data) else embedded.text()
