"""Reads the lists and numbers that annotations hold as text."""

import re
from collections.abc import Mapping


def listed_words(annotations: Mapping[str, str], key: str, default: str = "") -> list[str]:
    """The words of a list with commas or spaces."""
    return annotations.get(key, default).replace(",", " ").split()


def order_number(annotations: Mapping[str, str], key: str) -> int:
    """A hook's weight or a sync wave. Helm and Argo CD take one that is missing or no whole number for 0."""
    text = annotations.get(key, "")
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,18}", text) else 0
