"""The API server's rules for keys, label values and names. A check that raises returns what it was given."""

import re
from functools import lru_cache

from postrender.errors import StepError

_WORD = r"[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
_DNS_LABEL = r"[a-z0-9](?:[-a-z0-9]*[a-z0-9])?"
WORD_RULE = "at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end"

KEY_RULE = f"an optional lower-case domain and '/', then {WORD_RULE}"
DNS_LABEL_RULE = "at most 63 lower-case letters, digits and '-'"
MAX_ANNOTATION_BYTES = 256 * 1024  # of all keys and values of one object

Label = tuple[str, str]
NAME_LABEL = "kubernetes.io/metadata.name"  # the API server puts it on every Namespace


def qualified_name(key: str) -> str:
    """The key of a label or a taint."""
    if not is_qualified_name(key):
        raise StepError(f"{key!r} is not a valid key", f"use {KEY_RULE}")
    return key


def annotation_key(key: str) -> str:
    """Like a label's key, but its prefix may have capitals."""
    qualified_name(key.lower() if key.isascii() else key)
    return key


def label_value(value: str) -> str:
    if not is_label_value(value):
        raise StepError(f"{value!r} is not a valid label value", f"use {WORD_RULE}")
    return value


def namespace_name(name: str) -> str:
    if not is_dns_label(name):
        raise StepError(f"{name!r} is not a valid namespace", f"use {DNS_LABEL_RULE}")
    return name


@lru_cache(maxsize=1024)
def is_qualified_name(key: str) -> bool:
    prefix, slash, name = key.rpartition("/")
    return (not slash or is_dns_subdomain(prefix)) and re.fullmatch(_WORD, name) is not None


@lru_cache(maxsize=1024)
def is_label_value(value: str) -> bool:
    return not value or re.fullmatch(_WORD, value) is not None


def is_dns_label(text: str) -> bool:
    return len(text) <= 63 and re.fullmatch(_DNS_LABEL, text) is not None


def is_dns_subdomain(text: str) -> bool:
    return len(text) <= 253 and all(re.fullmatch(_DNS_LABEL, part) for part in text.split("."))
