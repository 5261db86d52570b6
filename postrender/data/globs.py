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


class GlobSet:
    """Patterns for many tests with `in`. The literal ones cost nothing each, however many there are."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = set(patterns)
        self._wildcards = [pattern for pattern in self._patterns if not is_literal(pattern)]

    def __contains__(self, text: str) -> bool:
        return text in self._patterns or matches(self._wildcards, text)
