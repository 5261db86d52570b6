"""Replaces and mirrors the images that a resource names."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from postrender.edits.image_mirrors import Mirrors, is_mirrored, mirrored
from postrender.errors import StepError
from postrender.kube.image_fields import ImagePlace, apparent_images, image_places
from postrender.kube.image_references import Image, parse_image, try_image
from postrender.kube.resource import Resource

_TAG_OR_DIGEST = r"[:@].*|sha256:.*|latest|v?[0-9]+(?:[.-][\w.-]*)?"


class ImageName(NamedTuple):
    """A repository, without a tag or digest."""

    text: str
    full: str  # such as docker.io/library/redis for redis

    def __str__(self) -> str:
        return self.text


def parse_image_name(text: str) -> ImageName:
    image = parse_image(text)
    if image.version:
        raise StepError(f"{text!r} is more than an image's name", f"write {image._replace(tag='', digest='')}")
    return ImageName(text, image.name)


class ImageRewriter:
    """Replaces by name first, then mirrors. With `strict`, an image that ends outside the mirrors is an error."""

    def __init__(self, replacements: Mapping[ImageName, str], mirrors: Mirrors, strict: bool) -> None:
        _refuse_duplicates("prefix", [prefix.names[0] for prefix in mirrors])
        _refuse_duplicates("image", [name.full for name in replacements])
        self._mirrors = mirrors
        self._strict = strict
        self._replacements = {name.full: _parse_replacement(text) for name, text in replacements.items()}
        self._results: dict[str, Image] = {}  # what each replaced name ends as
        for name, text in replacements.items():
            result = self._rewritten(parse_image(name.text))
            if self._rewritten(result) != result:
                raise StepError(f"{name} becomes {text}, which 'set' would replace again", "give the final reference")
            self._results[name.full] = result

    def apply(self, resource: Resource) -> bool:
        """Returns whether the resource has an image that the mirrors or replacements are about."""
        found = False
        for place in image_places(resource):
            image = self._read(place, resource)
            if image is None:
                continue
            new = self._rewritten(image)
            if new.name in self._replacements:  # it has reached its name only through the mirror
                new = self._rewritten(new)
            if new != image:
                place.write(str(new))
            # One that is already right counts as found.
            replaced_names = [name for name, result in self._results.items() if _matches(new, result)]
            for name in (image.name, *replaced_names):
                resource.record_found("image", name)
            if self._mirrors or replaced_names:
                found = True
            if self._strict:
                self._require_mirrored(place, new, "add its registry to 'mirror'")
        if self._strict:
            for place in apparent_images(resource):
                if image := try_image(place.text):
                    self._require_mirrored(
                        place, image, "declare podPaths, set it with fields, or exclude the resource"
                    )
        return found

    def _rewritten(self, image: Image) -> Image:
        if new := self._replacements.get(image.name):
            if not new.version:
                new = new._replace(tag=image.tag, digest=image.digest)
            image = new
        return mirrored(image, self._mirrors)

    def _read(self, place: ImagePlace, resource: Resource) -> Image | None:
        """The image at `place`, or None if the text there is to be left alone."""
        if place.setting is None:
            return self._read_field(place, resource)
        image = try_image(place.text)
        if image is None:
            return None
        says_image = "image" in place.setting.lower()
        if image.registry and (image.version or says_image):
            return image
        if says_image and image.version and (self._strict or self._rewritten(image) != image):
            message = f"{place.title} looks like an image, but {image} has no registry"
            self._warn_or_fail(resource, message, "set it in full with args or env in a step before")
        return None

    def _read_field(self, place: ImagePlace, resource: Resource) -> Image | None:
        image = try_image(place.text)
        # A workflow's parameter is filled in when it runs, so only `strict` objects to it.
        if image is None and (self._strict or not place.text.startswith(("$(", "{{"))):
            message = f"the image of {place.title}, {place.text[:300]!r}, is not a valid reference"
            self._warn_or_fail(resource, message, "set it with containers or fields in a step before")
        return image

    def _warn_or_fail(self, resource: Resource, message: str, fix: str) -> None:
        if self._strict:
            raise StepError(message, fix)
        resource.warn(f"{message}, so it stays; {fix}", "edit-left-out")

    def _require_mirrored(self, place: ImagePlace, image: Image, fix: str) -> None:
        if not is_mirrored(image, self._mirrors):
            raise StepError(f"the image {image}, in {place.title}, is outside the mirrors", fix)


def _parse_replacement(text: str) -> Image:
    if re.fullmatch(_TAG_OR_DIGEST, text):
        raise StepError(f"{text!r} is only a tag or digest", "write the whole reference, such as nginx:1.27")
    return parse_image(text)


def _refuse_duplicates(what: str, names: list[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise StepError(f"the {what} {name} is given twice, in two spellings", "keep one")


def _matches(image: Image, wanted: Image) -> bool:
    return image.name == wanted.name and wanted.version in ("", image.version)
