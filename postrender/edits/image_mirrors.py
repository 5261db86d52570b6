"""Moves an image from under one prefix of names to under another."""

from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from postrender.errors import StepError
from postrender.kube.images.image_references import (
    Image,
    broken_name_rule,
    canonical_registry,
    parse_image,
    split_registry,
)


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


def leading_parts(name: str) -> list[str]:
    """For a/b/c, that is a, a/b and a/b/c."""
    return list(accumulate(name.split("/"), "{}/{}".format))


class Mirrors:
    """Sources with their targets. An image is looked up by the parts of its name, however many there are."""

    def __init__(self, targets: Mapping[Prefix, Prefix]) -> None:
        self._targets = targets
        self._target_names = {name for target in targets.values() for name in target.names}
        self._sources: dict[str, list[Prefix]] = {}
        for source in targets:
            for name in source.names:
                self._sources.setdefault(name, []).append(source)

    def __bool__(self) -> bool:
        return bool(self._targets)

    def move(self, image: Image) -> Image:
        """The image under the target of the longest prefix that it has."""
        matches = [
            (len(start), self._targets[source].text)
            for start in leading_parts(image.name)
            for source in self._sources.get(start, ())
            if source.match(image) == start
        ]
        if not matches or self.holds(image):
            return image
        length, new_start = max(matches)
        rest = image.name[length:]
        if not rest and "/" not in new_start:
            raise StepError(f"{image} would have no name in {new_start}", "end the target with a repository's name")
        return parse_image(new_start + rest)._replace(tag=image.tag, digest=image.digest)

    def move_directory(self, directory: str) -> str | None:
        """Where a registry, or a path in one, lies among the targets. None if it is outside the mirrors."""
        sample = "/any/image"
        image = self.move(parse_image(directory + sample))
        return str(image).removesuffix(sample) if self.holds(image) else None

    def holds(self, image: Image) -> bool:
        """Whether the image is under a target."""
        return not self._target_names.isdisjoint(leading_parts(image.name))
