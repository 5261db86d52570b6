"""ConfigMaps and Secrets. No problem here shows a value."""

from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    DATA_KEY,
)
from postrender.kube.validation.rule import (
    Problems,
    keyed_by,
    reads,
)
from postrender.kube.validation.rules.metadata_rules import text_bytes

_MOST_BYTES = 1024 * 1024
# A Secret of each type needs at least one key of each group.
_KEYS_OF_TYPES: dict[str, list[tuple[str, ...]]] = {
    "kubernetes.io/tls": [("tls.crt",), ("tls.key",)],
    "kubernetes.io/basic-auth": [("username", "password")],
    "kubernetes.io/ssh-auth": [("ssh-privatekey",)],
    "kubernetes.io/dockercfg": [(".dockercfg",)],
    "kubernetes.io/dockerconfigjson": [(".dockerconfigjson",)],
}


def _decoded_bytes(encoded: list[Cursor]) -> int:
    return sum(len("".join(member.text.split()).rstrip("=")) * 3 // 4 for member in encoded)


@reads("data", "binaryData")
def config_map_entries(config_map: Cursor) -> Problems:
    binary = config_map["binaryData"].members()
    for member in binary:
        if config_map["data"].child(str(member.key)).is_set:
            yield member.wrong("is a key of data too")
    if text_bytes(config_map["data"]) + _decoded_bytes(binary) > _MOST_BYTES:
        yield config_map["data"].wrong("must be at most 1 MiB in all")


@reads("data", "stringData")
def secret_size(secret: Cursor) -> Problems:
    kept = [member for member in secret["data"].members() if not secret["stringData"].child(str(member.key)).is_set]
    if text_bytes(secret["stringData"]) + _decoded_bytes(kept) > _MOST_BYTES:
        yield secret["data"].wrong("must be at most 1 MiB in all")


@reads("type", "data", "stringData", "metadata.annotations")
def secret_fits_type(secret: Cursor) -> Problems:
    secret_type = secret["type"].text
    entries = {member.key: member for key in ("data", "stringData") for member in secret[key].members()}
    for keys in _KEYS_OF_TYPES.get(secret_type, ()):
        if not any(key in entries for key in keys):
            yield secret["data"].missing(f"needs the key {' or '.join(keys)} in a Secret of this type")
        elif keys[0].startswith(".docker") and not _is_json_object(entries[keys[0]]):
            yield entries[keys[0]].wrong("must be a JSON object")
        elif keys == ("ssh-privatekey",) and not entries[keys[0]]:
            yield entries[keys[0]].wrong("must not be empty")
    account = secret["metadata.annotations"].child("kubernetes.io/service-account.name")
    if secret_type == "kubernetes.io/service-account-token" and not account:
        yield account.missing("is required in a Secret of this type")


def _is_json_object(entry: Cursor) -> bool:
    import base64
    import json

    try:
        text = base64.b64decode(entry.text) if entry.parent.key == "data" else entry.text
        return isinstance(json.loads(text), (dict, type(None)))
    except (ValueError, RecursionError):
        return False


RULES = {
    "ConfigMap": [keyed_by("data", DATA_KEY), keyed_by("binaryData", DATA_KEY), config_map_entries],
    "Secret": [keyed_by("data", DATA_KEY), keyed_by("stringData", DATA_KEY), secret_size, secret_fits_type],
}
