"""Every string of a resource in which something old may have been left."""

import binascii
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from postrender.data.access import Map
from postrender.data.paths import format_path
from postrender.data.values import Path
from postrender.errors import first_few
from postrender.kube.resource import Resource
from postrender.kube.secrets import LAST_APPLIED

# Tools write these about the resource as it was, and nothing acts on them.
_RECORDS = (LAST_APPLIED, "meta.helm.sh/", "postrenderer.helm.sh/", "internal.config.", "config.kubernetes.io/origin")
_MAX_LISTED = 20


class Text(NamedTuple):
    path: Path
    value: str
    parent: Any  # the map or list that has it
    holder: Map  # the nearest map around it


def texts_in(data: Any, path: Path = (), holder: Map | None = None) -> Iterator[Text]:
    """Yields each string below a map or list."""
    holder = data if isinstance(data, dict) else holder or {}
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, str):
            yield Text((*path, key), value, data, holder)
        elif isinstance(value, (dict, list)):
            yield from texts_in(value, (*path, key), holder)


def swept_texts(resource: Resource) -> Iterator[Text]:
    """Yields the strings outside CRDs and `status`. A Secret's are decoded, and its certificates give their hosts."""
    if resource.kind == "CustomResourceDefinition":
        return
    for text in texts_in(resource.data):
        field = text.path[0]
        if field in ("apiVersion", "kind", "status"):
            continue
        if text.path[-2:-1] == ("annotations",) and str(text.path[-1]).startswith(_RECORDS):
            continue
        if field == "binaryData":
            with suppress(UnicodeDecodeError):
                yield text._replace(value=_decode(text.value).decode())
            continue
        if resource.kind != "Secret" or field not in ("data", "stringData"):
            yield text
            continue
        value = _decode(text.value).decode(errors="replace") if field == "data" else text.value
        if "-----BEGIN CERTIFICATE" in value:
            value = re.sub(r"-----BEGIN CERTIFICATE-----([^-]*)", _certified_hosts, value)
        yield text._replace(value=value)


def list_paths(paths: list[Path]) -> str:
    """The paths for a message, which must have an end."""
    return first_few([format_path(path) for path in paths], _MAX_LISTED)


def _decode(encoded: str) -> bytes:
    with suppress(ValueError):
        return binascii.a2b_base64(encoded)
    return b""


def _certified_hosts(certificate: re.Match[str]) -> str:
    """In DER, a DNS name follows the tag 0x82 and its length."""
    der = _decode(certificate[1])
    candidates = (der[tag.end() + 1 :][: tag[1][0]] for tag in re.finditer(rb"\x82(?=([\x02-\x7f]))", der[:16384]))
    return "".join(f"\nhost: {name.decode()}\n" for name in candidates if re.fullmatch(rb"[a-z0-9*.-]+", name))
