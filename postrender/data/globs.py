"""Shell-style patterns for names and keys. `*` also matches `/` and `.`."""

from collections.abc import Iterable


def is_literal(pattern: str) -> bool:
    """Whether the pattern has no wildcard, and so matches only itself."""
    return "*" not in pattern and "?" not in pattern and "[" not in pattern


def matches(patterns: Iterable[str], text: str) -> bool:
    """Whether any of the patterns matches the whole text."""
    for pattern in patterns:
        if pattern == text:
            return True
        if not is_literal(pattern):
            from fnmatch import fnmatchcase

            if fnmatchcase(text, pattern):
                return True
    return False
