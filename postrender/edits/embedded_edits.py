"""Edits the YAML or JSON in one string of a resource."""

import re
from collections.abc import Callable
from typing import Any

from postrender.data.access import peek
from postrender.data.paths import format_path
from postrender.data.values import Path, copy, describe, same
from postrender.edits.dotted_keys import new_twins
from postrender.edits.string_edits import from_base64, to_base64
from postrender.errors import StepError
from postrender.kube.kinds import is_secret
from postrender.kube.resource import Resource
from postrender.yamltext.embedded import Embedded, EmbeddedTextError

_STARTS_WITH_QUOTE = r"""(?m)\A(\s|^#.*\n|^---)*["']"""  # after any comments and document markers
_SECTION_AND_SETTING = r"(?m)^\[[^\n]+\]\r?\n(?:[ \t]*(?:[#;].*)?\r?\n)*[ \t]*[\w.-]+[ \t]*="  # as in INI and TOML


def edit_embedded(resource: Resource, path: Path, edit: Callable[[Any], Any], is_encoded: bool) -> None:
    """`edit` may change the data in the string at `path`, and returns the result."""
    parent = peek(resource.data, *path[:-1])
    text = parent[path[-1]]
    what = format_path(path)
    if not isinstance(text, str):
        raise StepError(f"{what} is {describe(text)}, but 'within' needs a string", "make it part of the paths")
    if is_encoded:
        text = from_base64(text)
        if text is None:
            raise StepError(f"{what} is not base64 of UTF-8 text", "only YAML or JSON can be edited with 'within'")
    edited = _edit_text(resource, text, what, edit)
    if edited is not None:
        parent[path[-1]] = to_base64(edited) if is_encoded else edited


def _edit_text(resource: Resource, text: str, what: str, edit: Callable[[Any], Any]) -> str | None:
    """The edited text, or None if the edit changes nothing."""
    is_secret_value = is_secret(resource.kind)
    try:
        embedded = Embedded(text, what)
    except EmbeddedTextError as error:
        if re.search(_SECTION_AND_SETTING, text):
            raise _plain_text_error(what) from None
        if not is_secret_value:
            raise
        # A parser's message may quote a part of the text, which would not be recognised as the Secret's value.
        where = error.what if error.line is None else f"{error.what}, line {error.line}"
        raise StepError(f"{where}: it is not one document of YAML or JSON") from None
    # Almost any text reads as one long YAML string, and a patch would replace all of it.
    if isinstance(embedded.data, str) and not re.search(_STARTS_WITH_QUOTE, text):
        raise _plain_text_error(what)
    before = copy(embedded.data)
    try:
        embedded.data = edit(embedded.data)
    except StepError as error:
        # A hint may name the nearest key, which here is a part of the Secret's value.
        hints = [] if is_secret_value else error.hints[:1]
        raise StepError(f"in {what}: {error.message}", *hints) from None
    if same(before, embedded.data):
        return None
    for place, twin in new_twins(before, embedded.data):
        other = "another spelling of it" if is_secret_value else format_path(twin)
        message = f"in {what}, {format_path(place)} is new, and {other} stays; name the key as it is written there"
        resource.warn(message, "dotted-key")
    return embedded.text()


def _plain_text_error(what: str) -> StepError:
    return StepError(f"{what} contains plain text, not YAML or JSON", "edit it with the replace transform")
