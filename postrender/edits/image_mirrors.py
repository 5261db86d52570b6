"""Moves an image from under one prefix of names to under another."""

from collections.abc import Mapping
from typing import NamedTuple

from postrender.errors import StepError
from postrender.kube.image_references import Image, broken_name_rule, canonical_registry, parse_image, split_registry


class Prefix(NamedTuple):
    """A registry, perhaps with the start of a path."""

    text: str
    names: tuple[str, ...]  # in full; docker.io/nginx is both an organisation and an official image

    def match(self, image: Image) -> str | None:
        """The start of the image's full name that this prefix stands for, if the image lies under it."""
        for name in self.names:
            if f"{image.name}/".startswith(f"{name}/"):
                return name
        return None


Mirrors = Mapping[Prefix, Prefix]  # from source to target


def parse_prefix(text: str) -> Prefix:
    text = text.removesuffix("/")
    registry, path = split_registry(text)
    if rule := broken_name_rule(registry, path, needs_path=not registry or "/" in text):
        raise StepError(f"{text[:400]!r} is not a prefix of image names", rule)
    if not path:
        return Prefix(text, (canonical_registry(registry),))
    as_directory = f"{canonical_registry(registry)}/{path}"
    as_image = Image(registry, path).name
    if as_image == as_directory:
        return Prefix(text, (as_directory,))
    return Prefix(text, (as_directory, as_image))


def mirrored(image: Image, mirrors: Mirrors) -> Image:
    """The image under the target of the longest prefix that it has."""
    matches = []
    for source, target in mirrors.items():
        if start := source.match(image):
            matches.append((len(start), target.text))
    if not matches or is_mirrored(image, mirrors):
        return image
    length, new_start = max(matches)
    rest = image.name[length:]
    if not rest and "/" not in new_start:
        raise StepError(f"{image} would have no name in {new_start}", "end the target with a repository's name")
    return parse_image(new_start + rest)._replace(tag=image.tag, digest=image.digest)


def mirrored_directory(directory: str, mirrors: Mirrors) -> str | None:
    """Where a registry, or a path in one, lies among the targets. None if it is outside the mirrors."""
    sample = "/any/image"
    image = mirrored(parse_image(directory + sample), mirrors)
    return str(image).removesuffix(sample) if is_mirrored(image, mirrors) else None


def is_mirrored(image: Image, mirrors: Mirrors) -> bool:
    return any(target.match(image) for target in mirrors.values())
