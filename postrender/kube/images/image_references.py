"""Image references: their parts, and what a container runtime accepts."""

import re
from functools import lru_cache
from typing import NamedTuple

from postrender.errors import StepError

_HUB, _OFFICIAL = "docker.io", "docker.io/library"
_HUB_ALIASES = ("index.docker.io", "registry-1.docker.io")
_HOST_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?"
_REGISTRY = rf"(?:{_HOST_LABEL}(?:\.{_HOST_LABEL})*|\[[0-9A-Fa-f:]+\])(?::[0-9]+)?"
_COMPONENT = r"[a-z0-9]+(?:(?:\.|__?|-+)[a-z0-9]+)*"
_TAG = r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}"
_DIGEST = r"sha256:[0-9a-f]{64}|sha384:[0-9a-f]{96}|sha512:[0-9a-f]{128}"
_LONGEST_NAME = 255


class Image(NamedTuple):
    """A reference as it was written: `str` gives the text back."""

    registry: str  # empty in a short name, which means Docker Hub
    path: str
    tag: str = ""
    digest: str = ""

    @property
    def name(self) -> str:
        """The repository in full, such as docker.io/library/redis for redis."""
        registry = canonical_registry(self.registry)
        if registry == _HUB and "/" not in self.path:
            return f"{_OFFICIAL}/{self.path}"
        return f"{registry}/{self.path}"

    @property
    def version(self) -> str:
        """What follows the name: `:tag`, `@digest`, both or nothing."""
        tag = f":{self.tag}" if self.tag else ""
        digest = f"@{self.digest}" if self.digest else ""
        return tag + digest

    def __str__(self) -> str:
        if self.registry:
            return f"{self.registry}/{self.path}{self.version}"
        return self.path + self.version


def parse_image(text: str) -> Image:
    """Raises StepError where a container runtime would refuse the reference."""
    rest, at, digest = text.partition("@")
    name, colon, tag = rest.rpartition(":")
    if not colon or "/" in tag:
        name, colon, tag = rest, "", ""
    registry, path = split_registry(name) if "/" in name else ("", name)
    if rule := broken_name_rule(registry, path, needs_path=True):
        raise _malformed(text, rule)
    if colon and not re.fullmatch(_TAG, tag):
        raise _malformed(text, "a tag has 1 to 128 letters, digits, '_', '.' and '-'")
    if at and not re.fullmatch(_DIGEST, digest):
        raise _malformed(text, "a digest is like sha256: and 64 hexadecimal digits")
    return Image(registry, path, tag, digest)


@lru_cache(maxsize=1024)
def try_image(text: str) -> Image | None:
    """Parses a manifest's reference, or returns None. Its digest may be a placeholder, since it is only copied."""
    rest, at, digest = text.partition("@")
    if at and not re.fullmatch(r"sha[0-9]+:\w+", digest):
        return None
    try:
        return parse_image(rest)._replace(digest=digest)
    except StepError:
        return None


def canonical_registry(registry: str) -> str:
    host = registry.lower() if "." in registry else registry  # without a dot, only its capitals make it a host
    return _HUB if host in ("", *_HUB_ALIASES) else host


def split_registry(name: str) -> tuple[str, str]:
    """Docker's rule: the first part is a host if a path could not begin so."""
    first, _, rest = name.partition("/")
    is_host = "." in first or ":" in first or first == "localhost" or first != first.lower()
    return (first, rest) if is_host else ("", name)


def broken_name_rule(registry: str, path: str, needs_path: bool) -> str:
    """The rule for image names that this one breaks, or "" if it is valid."""
    if len(registry) > _LONGEST_NAME or len(path) > _LONGEST_NAME:
        return f"a name has at most {_LONGEST_NAME} characters"
    if registry and not re.fullmatch(_REGISTRY, registry):
        return "a registry is a host with an optional port, and has no scheme"
    if needs_path and not all(re.fullmatch(_COMPONENT, part) for part in path.split("/")):
        return "each part of the path has lower-case letters and digits, joined by '.', '_' or '-'"
    return ""


def _malformed(text: str, rule: str) -> StepError:
    return StepError(f"{text[:400]!r} is not an image reference", rule)
