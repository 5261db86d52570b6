"""The filters that turn text or data into another form. Their errors quote nothing, since that may be a Secret's."""

import re
from collections.abc import Callable
from typing import Any

from postrender.config.expressions import expression_data
from postrender.config.nodes import SpelledNumber, from_data
from postrender.config.reader import TreeConverter
from postrender.data.values import describe
from postrender.errors import StepError
from postrender.kube.secrets import KeysOnly
from postrender.yamltext.embedded import trees
from postrender.yamltext.limits import TextError


class _TextWithoutValues(str):
    """The text of data that holds a Secret from `find`."""


def _as_text_of(value: Any, text: str) -> str:
    return _TextWithoutValues(text) if _lacks_values(value) else text


def _lacks_values(value: Any) -> bool:
    if isinstance(value, dict):
        return isinstance(value, KeysOnly) or any(map(_lacks_values, value.values()))
    return isinstance(value, (list, tuple)) and any(map(_lacks_values, value))


def to_string(value: Any) -> str:
    """The value as text, with YAML's `true` rather than Python's `True`."""
    return str(value).lower() if isinstance(value, bool) else _as_text_of(value, str(value))


def to_json(value: Any) -> str:
    import json

    # `default` is called for a missing field. In a condition that gives null, and elsewhere str() raises.
    return _as_text_of(value, json.dumps(value, ensure_ascii=False, default=lambda missing: str(missing) or None))


def b64encode(text: Any) -> str:
    import base64

    return base64.b64encode(_as_bytes(text, "b64encode")).decode()


def b64decode(text: Any) -> str:
    import base64

    try:
        decoded = base64.b64decode(re.sub(rb"\s", b"", _as_bytes(text, "b64decode")), validate=True)
    except ValueError:
        raise StepError("b64decode was given text that is not base64") from None
    try:
        return decoded.decode()
    except UnicodeError:
        raise StepError("b64decode gives bytes that are not UTF-8 text", "leave binary data encoded") from None


def sha256(text: Any) -> str:
    import hashlib

    if isinstance(text, _TextWithoutValues):
        raise StepError(
            "find gives a Secret without its values, so this hash would not change with them",
            "use the 'checksum' transform, which reads them",
        )
    return hashlib.sha256(_as_bytes(text, "sha256")).hexdigest()


def from_yaml(text: Any) -> Any:
    """The data of one YAML or JSON document, read as Kubernetes would. Its numbers keep their spelling."""
    try:
        documents = [tree for _, tree, _ in trees(_as_bytes(text, "fromyaml")) if tree.value is not None]
    except TextError as error:
        raise StepError(f"fromyaml cannot read line {error.line} of its text", "check that it is YAML") from None
    if len(documents) > 1:
        raise StepError(f"fromyaml reads one document, but its text has {len(documents)}")
    for tree in documents:
        return expression_data(TreeConverter(tree, "fromyaml", is_manifest=True).convert(tree.root))
    return None


def to_yaml(value: Any) -> str:
    """A YAML document. Keys are sorted, so that it is the same whether or not kustomize has sorted the profile."""
    from postrender.yamltext import emit

    data = _for_writing(value)
    if emit.has_entries(data):
        return _as_text_of(value, emit.Style().block(data))
    return emit.Style().flow(data, in_flow=False) + "\n"


class _Spelling:
    """A number for the writer, which prints its repr."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __repr__(self) -> str:
        return self._text


def _for_writing(value: Any) -> Any:
    from jinja2 import Undefined

    if isinstance(value, dict):
        entries = {to_string(key): _for_writing(child) for key, child in value.items()}
        return dict(sorted(entries.items()))
    if isinstance(value, (list, tuple)):
        return [_for_writing(child) for child in value]
    if isinstance(value, Undefined):
        return str(value) or None  # in a condition that gives null, and elsewhere str() raises
    if isinstance(value, SpelledNumber) and value.node.value.text:
        return _Spelling(value.node.value.text)
    return from_data(value, "toyaml").scalar


def _as_bytes(text: Any, name: str) -> bytes:
    if text is None or isinstance(text, (dict, list, tuple)):
        given = "a list" if isinstance(text, tuple) else describe(text)
        raise StepError(f"{name} needs text, but was given {given}", "convert data with '| toyaml' or '| tojson' first")
    return to_string(text).encode(errors="surrogatepass")


CONVERSIONS: dict[str, Callable[..., Any]] = {
    "b64decode": b64decode,
    "b64encode": b64encode,
    "fromyaml": from_yaml,
    "sha256": sha256,
    "string": to_string,
    "tojson": to_json,  # Jinja2's own has an option that can take unbounded time
    "toyaml": to_yaml,
}
