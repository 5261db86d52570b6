"""The globs that say what a regular expression in kustomize's `target` says."""

import re

_MOST_GLOBS = 32
_ATOM = r"\\[^\w\s]|\\d|\[\^?[\w.-]+\]|[^\\\[\]()|*+?{}^$]"


class _NoGlobError(Exception):
    pass


def as_globs(pattern: str, dots_are_literal: bool = False) -> list[str] | None:
    """Globs of which one matches wherever the pattern matches a whole name, or None if there are none."""
    # In a domain name, nobody means a dot to match another character.
    dots_are_literal = dots_are_literal or re.fullmatch(r"[\w-]+(\.[\w-]+){2,}", pattern) is not None
    reader = _Reader(pattern, dots_are_literal)
    try:
        found = reader.alternatives()
    except (_NoGlobError, RecursionError):
        return None
    return None if reader.rest else list(dict.fromkeys(re.sub(r"\*+", "*", glob) for glob in found))


class _Reader:
    def __init__(self, pattern: str, dots_are_literal: bool) -> None:
        self.rest = pattern
        self._dot = "." if dots_are_literal else "?"

    def alternatives(self) -> list[str]:
        globs = self._sequence()
        while self._take(r"\|"):
            globs += self._sequence()
        return globs

    def _sequence(self) -> list[str]:
        globs = [""]
        self._take(r"\^")
        while not re.match(r"\$?(\||\)|\Z)", self.rest):
            endings = self._term()
            globs = [glob + ending for glob in globs for ending in endings]
            if len(globs) > _MOST_GLOBS:
                raise _NoGlobError
        self._take(r"\$")
        return globs

    def _term(self) -> list[str]:
        if self._take(r"\.\*\??"):
            return ["*"]
        if self._take(r"\.\+\??"):
            return ["?*"]
        if self._take(r"\((\?:)?"):
            globs = self.alternatives()
            if not self._take(r"\)"):
                raise _NoGlobError
        else:
            globs = [self._atom()]
        return ["", *globs] if self._take(r"\?") else globs

    def _atom(self) -> str:
        atom = self._take(_ATOM)
        if not atom:
            raise _NoGlobError
        if atom.startswith("["):
            return atom.replace("[^", "[!")
        special = {".": self._dot, r"\d": "[0-9]", r"\*": "[*]", r"\?": "[?]", r"\[": "[[]"}
        return special.get(atom, atom[-1])

    def _take(self, pattern: str) -> str:
        found = re.match(pattern, self.rest)
        taken = found[0] if found else ""
        self.rest = self.rest[len(taken) :]
        return taken
