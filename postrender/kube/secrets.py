"""Knows which parts of a Secret are secret, and keeps them out of messages."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from postrender.kube.kinds import is_secret

MASK = "***"
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
VALUE_FIELDS = ("data", "stringData")
_PUBLIC_FIELDS = ("apiVersion", "kind", "metadata", "type", "immutable")


def contains_values(field: str, api_version: str | None) -> bool:
    """Whether a Secret's top-level field is secret. In the core kind so is any unknown one, such as `stringdata`.

    `api_version` is None for a map inside another resource, which may be a mere reference with a `name`.
    """
    return field in VALUE_FIELDS or (api_version == "v1" and field not in _PUBLIC_FIELDS)


def contains_secret(data: Any) -> bool:
    """Whether `data` is a Secret or has one inside, as a template or a policy may."""
    if isinstance(data, dict):
        return is_secret(data.get("kind")) or any(map(contains_secret, data.values()))
    return isinstance(data, list) and any(map(contains_secret, data))


class KeysOnly(dict[str, None]):
    """The `data` or `stringData` of a Secret whose values have been left out."""


def without_values(resource: dict[str, Any], kind: str) -> dict[str, Any]:
    """A resource's data without the values of Secrets: its own, those inside it, and kubectl's copy of them."""
    if not (is_secret(kind) or contains_secret(resource)):
        return resource
    return _public_fields(resource, is_secret(kind), resource.get("apiVersion", "v1"))


def _public_fields(fields: dict[str, Any], of_secret: bool, api_version: str | None) -> dict[str, Any]:
    public = {}
    for key, value in fields.items():
        if of_secret and contains_values(key, api_version):
            if key in VALUE_FIELDS and isinstance(value, dict):
                public[key] = KeysOnly.fromkeys(value)
        elif key != LAST_APPLIED:
            public[key] = _public_part(value)
    return public


def _public_part(data: Any) -> Any:
    if isinstance(data, dict):
        return _public_fields(data, is_secret(data.get("kind")), None)
    return [_public_part(child) for child in data] if isinstance(data, list) else data


def scrub(message: str, secret: Any) -> str:
    """`message` without any of the Secret's values, be they encoded, decoded or escaped."""
    if not isinstance(secret, dict):
        return message
    values: list[Any] = []
    for field in VALUE_FIELDS:
        if isinstance(secret.get(field), dict):
            values += secret[field].values()
    for text in sorted(set(revealing_texts(values)), key=len, reverse=True):
        if len(text) > len(message):
            continue
        pattern = re.escape(text)
        if len(text) <= 3:
            # A very short value is part of ordinary words, so it counts only between quotes.
            pattern = rf"""(?<=['"]){pattern}(?=['"])"""
        message = re.sub(pattern, MASK, message, flags=re.IGNORECASE)
    return message


def revealing_texts(values: Iterable[Any]) -> Iterator[str]:
    """Yields the texts that would give these values away: as written, base64-encoded, decoded, and escaped."""
    import base64
    from contextlib import suppress

    for value in values:
        written = str(value)
        texts = [written, base64.b64encode(written.encode(errors="replace")).decode()]
        with suppress(ValueError):
            texts.append(base64.b64decode(written).decode())
        for text in texts:
            escaped = repr(text)[1:-1]
            for form in (text.strip(), escaped):
                if form:
                    yield form
