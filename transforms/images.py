import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated

from postrender.api import Parsed, Resource, StepError, Target, Transform
from postrender.kube.image_fields import ImagePlace, apparent_images, image_places
from postrender.kube.image_references import Image, Prefix, is_mirrored, mirrored, parse_image, parse_prefix, try_image

PrefixOption = Annotated[Prefix, Parsed(str, parse_prefix)]


def _name(text: str) -> Image:
    image = parse_image(text)
    if image.version:
        raise StepError(f"{text!r} is more than an image's name", f"write {image._replace(tag='', digest='')}")
    return image


def _reference(text: str) -> Image:
    if re.fullmatch(r"[:@].*|sha256:.*|latest|v?[0-9]+(?:[.-][\w.-]*)?", text):
        raise StepError(f"{text!r} is only a tag or digest", "write the whole reference, such as nginx:1.27")
    return parse_image(text)


def _fits(image: Image, wanted: Image) -> bool:
    return image.name == wanted.name and wanted.version in ("", image.version)


class Images(Transform):
    """Move images to a mirror, or replace them by name.

    It reaches all containers and image volumes, the image fields of known custom resources, and flags and env values
    that hold a full reference or a list of them. A full one has a registry, and a tag or digest unless the setting's
    name says "image". References inside scripts and ConfigMaps are not seen, even by strict. A short name such as
    redis means docker.io/library/redis.

    Options:
        mirror: Prefixes of names, and what replaces each. A prefix ends at a `/`, the longest wins, and an image that
            is already under a target stays.
        set: Names, and the reference that replaces each, tag and digest together. One without either keeps the old
            ones. Runs before mirror.
        strict: Fail if an image is left outside the targets of mirror.

    Example:
        images: {mirror: {docker.io: registry.example.com/hub}, set: {redis: "redis:7.4"}}
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: cache}
        spec:
          containers:
          - name: redis
            image: redis:7.2
    """

    needs_any = ("mirror", "set")
    miss_reason = "no such image"

    mirror: Mapping[PrefixOption, PrefixOption] = {}
    set: Mapping[Annotated[Image, Parsed(str, _name)], str] = {}
    strict: bool = False

    def validate(self) -> None:
        if self.strict and not self.mirror:
            raise StepError("strict needs a mirror")
        for what, names in ("prefix", [p.names[0] for p in self.mirror]), ("image", [i.name for i in self.set]):
            if repeated := next((name for name in names if names.count(name) > 1), None):
                raise StepError(f"the {what} {repeated} is given twice, in two spellings", "keep one")
        for old, new in self.set.items():
            result = self._rewritten(old)
            if self._rewritten(result) != result:
                raise StepError(f"{old} becomes {new}, which 'set' would replace again", "give the final reference")

    def targets(self) -> Sequence[Target]:
        return [Target("image", image.name) for image in self.set]

    def apply(self, resource: Resource) -> bool:
        found = False
        for place in image_places(resource):
            if image := self._read(place, resource):
                new = self._rewritten(image)
                if self._replacements.get(new.name):  # it has reached its name only through the mirror
                    new = self._rewritten(new)
                if new != image:
                    place.write(str(new))
                # One that is already right counts as found.
                named = [name for name, made in self._results.items() if _fits(new, made)]
                for name in (image.name, *named):
                    resource.record_found("image", name)
                found |= bool(self.mirror or named)
                self._check(place, new, "add its registry to 'mirror'")
        for place in apparent_images(resource) if self.strict else ():
            if image := try_image(place.text):
                self._check(place, image, "declare podPaths, set it with fields, or exclude the resource")
        return found

    @cached_property
    def _mirrors(self) -> list[tuple[Prefix, Prefix]]:
        return list(self.mirror.items())

    @cached_property
    def _replacements(self) -> dict[str, Image]:
        # Parsed late, so that the names can be sought even where a reference depends on the resource.
        return {old.name: _reference(new) for old, new in self.set.items()}

    @cached_property
    def _results(self) -> dict[str, Image]:
        return {old.name: self._rewritten(old) for old in self.set}

    def _rewritten(self, image: Image) -> Image:
        if new := self._replacements.get(image.name):
            image = new if new.version else new._replace(tag=image.tag, digest=image.digest)
        return mirrored(image, self._mirrors)

    def _read(self, place: ImagePlace, resource: Resource) -> Image | None:
        image = try_image(place.text)
        if place.setting is None:
            # A workflow's parameter is filled in when it runs, so only `strict` has anything to say of it.
            if image is None and (self.strict or not place.text.startswith(("$(", "{{"))):
                message = f"the image of {place.title}, {place.text[:300]!r}, is not a valid reference"
                self._complain(resource, message, "set it with containers or fields in a step before")
            return image
        says_image = "image" in place.setting.lower()
        if image is None or (image.registry and (image.version or says_image)):
            return image
        if says_image and image.version and (self.strict or self._rewritten(image) != image):
            message = f"{place.title} looks like an image, but {image} has no registry"
            self._complain(resource, message, "set it in full with args or env in a step before")
        return None

    def _complain(self, resource: Resource, message: str, fix: str) -> None:
        if self.strict:
            raise StepError(message, fix)
        resource.warn(f"{message}, so it stays; {fix}")

    def _check(self, place: ImagePlace, image: Image, fix: str) -> None:
        if self.strict and not is_mirrored(image, self._mirrors):
            raise StepError(f"the image {image}, in {place.title}, is outside the mirrors", fix)
