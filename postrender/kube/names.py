"""The API server's rules for keys, label values and names. Each check returns what it was given."""

import re

from postrender.errors import StepError

_WORD = r"[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
_DNS_LABEL = r"[a-z0-9](?:[-a-z0-9]*[a-z0-9])?"
_WORD_RULE = "at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end"

Label = tuple[str, str]
NAME_LABEL = "kubernetes.io/metadata.name"  # the API server puts it on every Namespace


def qualified_name(key: str) -> str:
    """The key of a label or a taint."""
    prefix, slash, name = key.rpartition("/")
    has_bad_prefix = bool(slash) and not _is_dns_subdomain(prefix)
    if has_bad_prefix or not re.fullmatch(_WORD, name):
        raise StepError(f"{key!r} is not a valid key", f"use an optional lower-case domain and '/', then {_WORD_RULE}")
    return key


def annotation_key(key: str) -> str:
    """Like a label's key, but its prefix may have capitals."""
    qualified_name(key.lower() if key.isascii() else key)
    return key


def label_value(value: str) -> str:
    if value and not re.fullmatch(_WORD, value):
        raise StepError(f"{value!r} is not a valid label value", f"use {_WORD_RULE}")
    return value


def namespace_name(name: str) -> str:
    if len(name) > 63 or not re.fullmatch(_DNS_LABEL, name):
        raise StepError(f"{name!r} is not a valid namespace", "use at most 63 lower-case letters, digits and '-'")
    return name


def _is_dns_subdomain(text: str) -> bool:
    return len(text) <= 253 and all(re.fullmatch(_DNS_LABEL, part) for part in text.split("."))
