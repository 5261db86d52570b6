"""Image references: their parts, and how prefixes and names apply to them."""

import re
from collections.abc import Sequence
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
        registry = _canonical(self.registry)
        return f"{_OFFICIAL if registry == _HUB and '/' not in self.path else registry}/{self.path}"

    @property
    def version(self) -> str:
        return (self.tag and f":{self.tag}") + (self.digest and f"@{self.digest}")

    def __str__(self) -> str:
        return (self.registry and f"{self.registry}/") + self.path + self.version


class Prefix(NamedTuple):
    """A registry, perhaps with the start of a path."""

    text: str
    names: tuple[str, ...]  # in full; docker.io/nginx is both an organisation and an official image

    def split(self, image: Image) -> tuple[str, str] | None:
        """The image's full name in two parts, if it lies under this prefix."""
        for name in self.names:
            if f"{image.name}/".startswith(f"{name}/"):
                return name, image.name[len(name) :]
        return None


def parse_image(text: str) -> Image:
    """Raises StepError where a container runtime would refuse the reference."""
    rest, at, digest = text.partition("@")
    name, colon, tag = rest.rpartition(":")
    if not colon or "/" in tag:
        name, colon, tag = rest, "", ""
    registry, path = _split_registry(name) if "/" in name else ("", name)
    if fault := _name_fault(registry, path, needs_path=True):
        raise _malformed(text, "an image reference", fault)
    if colon and not re.fullmatch(_TAG, tag):
        raise _malformed(text, "an image reference", "a tag has 1 to 128 letters, digits, '_', '.' and '-'")
    if at and not re.fullmatch(_DIGEST, digest):
        raise _malformed(text, "an image reference", "a digest is like sha256: and 64 hexadecimal digits")
    return Image(registry, path, tag, digest)


def try_image(text: str) -> Image | None:
    """For a manifest, whose digest is carried along or replaced, and so may be a placeholder."""
    rest, at, digest = text.partition("@")
    try:
        return parse_image(rest)._replace(digest=digest) if not at or re.fullmatch(r"sha[0-9]+:\w+", digest) else None
    except StepError:
        return None


def parse_prefix(text: str) -> Prefix:
    text = text.removesuffix("/")
    registry, path = _split_registry(text)
    if fault := _name_fault(registry, path, needs_path=not registry or "/" in text):
        raise _malformed(text, "a prefix of image names", fault)
    name = _canonical(registry) + (path and f"/{path}")
    return Prefix(text, tuple(dict.fromkeys([name, Image(registry, path).name] if path else [name])))


def mirrored(image: Image, mirrors: Sequence[tuple[Prefix, Prefix]]) -> Image:
    """The image under the target of the longest prefix that it has."""
    found = [(parts, target) for source, target in mirrors if (parts := source.split(image))]
    if not found or is_mirrored(image, mirrors):
        return image
    (_, rest), target = max(found, key=lambda match: (len(match[0][0]), match[1].text))
    if not rest and "/" not in target.text:
        raise StepError(f"{image} would have no name in {target.text}", "end the target with a repository's name")
    return parse_image(target.text + rest)._replace(tag=image.tag, digest=image.digest)


def is_mirrored(image: Image, mirrors: Sequence[tuple[Prefix, Prefix]]) -> bool:
    return any(target.split(image) for _, target in mirrors)


def _canonical(registry: str) -> str:
    host = registry.lower() if "." in registry else registry  # without a dot, only its capitals make it a host
    return _HUB if host in ("", *_HUB_ALIASES) else host


def _split_registry(name: str) -> tuple[str, str]:
    """Docker's rule: the first part is a host if a path could not begin so."""
    first, _, rest = name.partition("/")
    is_host = "." in first or ":" in first or first == "localhost" or first != first.lower()
    return (first, rest) if is_host else ("", name)


def _name_fault(registry: str, path: str, needs_path: bool) -> str:
    if len(registry) > _LONGEST_NAME or len(path) > _LONGEST_NAME:
        return f"a name has at most {_LONGEST_NAME} characters"
    if registry and not re.fullmatch(_REGISTRY, registry):
        return "a registry is a host with an optional port, and has no scheme"
    if needs_path and not all(re.fullmatch(_COMPONENT, part) for part in path.split("/")):
        return "each part of the path has lower-case letters and digits, joined by '.', '_' or '-'"
    return ""


def _malformed(text: str, what: str, rule: str) -> StepError:
    return StepError(f"{text[:400]!r} is not {what}", rule)
