"""Finds the strings of a resource that are free text, and replaces in them."""

import binascii
import re
from collections.abc import Iterator, Sequence

from postrender.data.access import peek
from postrender.data.paths import FieldPath, format_path
from postrender.data.values import Path
from postrender.edits.text_replacement import TextReplacement
from postrender.errors import StepError
from postrender.kube.free_text import free_strings
from postrender.kube.kinds import is_secret
from postrender.kube.resource import Resource


def replace_in_strings(resource: Resource, replacement: TextReplacement, paths: Sequence[FieldPath] | None) -> bool:
    """Replaces in all free text, or in that at or under `paths`. Returns whether any string counts as found."""
    found = False
    for place in dict.fromkeys(_places(resource, paths)):
        parent, key = peek(resource.data, *place[:-1]), place[-1]
        is_encoded = _is_encoded(resource, place)
        text = from_base64(parent[key]) if is_encoded else parent[key]
        if text is None:
            continue
        try:
            result = replacement.apply(text)
        except StepError as error:
            raise StepError(f"in {format_path(place)}: {error.message}", *error.hints) from None
        if result is None:
            found |= paths is not None and replacement.is_done_in(text)
            continue
        found = True
        if result != text:
            parent[key] = to_base64(result) if is_encoded else result
    return found


def from_base64(encoded: str) -> str | None:
    """None unless it is base64 of UTF-8 text."""
    if not re.fullmatch(r"[A-Za-z0-9+/=\s]*", encoded):
        return None
    try:
        return binascii.a2b_base64(encoded).decode()
    except ValueError:
        return None


def to_base64(text: str) -> str:
    return binascii.b2a_base64(text.encode(), newline=False).decode()


def _places(resource: Resource, paths: Sequence[FieldPath] | None) -> Iterator[Path]:
    starts: list[Path] = []
    if paths is not None:
        starts = [place for path in paths for place in path.existing_places(resource.data)]
    elif resource.kind != "CustomResourceDefinition":
        starts = [()]
    for start in starts:
        for place, _ in free_strings(resource.data, start):
            yield place


def _is_encoded(resource: Resource, place: Path) -> bool:
    if place[0] == "data":
        return is_secret(resource.kind) and not resource.group
    return place[0] == "binaryData" or place[-1] == "caBundle"
