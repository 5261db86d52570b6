"""Replaces and mirrors the images that a resource names."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from postrender.data import globs
from postrender.data.paths import format_path
from postrender.edits.image_mirrors import Mirrors, Prefix, leading_parts
from postrender.errors import StepError
from postrender.kube.images.image_places import ImagePlace, image_places
from postrender.kube.images.image_references import Image, parse_image, split_registry, try_image
from postrender.kube.images.image_texts import is_plausible
from postrender.kube.kinds import is_secret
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


class _Left(NamedTuple):
    """An image that the step could not take care of."""

    message: str
    fix: str


class ImageRewriter:
    """Replaces by name first, then mirrors. With `strict`, an image that ends outside the mirrors is an error."""

    def __init__(
        self,
        replacements: Mapping[ImageName, str],
        mirrors: Mapping[Prefix, Prefix],
        strict: bool,
        ignore: Sequence[str],
    ) -> None:
        _refuse_duplicates("prefix", [prefix.names[0] for prefix in mirrors])
        _refuse_duplicates("image", [name.full for name in replacements])
        self._mirrors = Mirrors(mirrors)
        self._strict = strict
        self._ignored = globs.GlobSet(ignore)
        self._replacements = {name.full: _parse_replacement(text) for name, text in replacements.items()}
        self._sources: dict[tuple[str, str], list[str]] = {}  # the replaced names that end as each name and version
        prefixes = dict.fromkeys(name for prefix in mirrors for name in prefix.names)
        old_prefixes = [name for name in prefixes if prefixes.keys().isdisjoint(leading_parts(name)[:-1])]
        for name, text in replacements.items():
            result = self._rewritten(parse_image(name.text))
            if self._rewritten(result) != result:
                raise StepError(f"{name} becomes {text}, which 'set' would replace again", "give the final reference")
            self._sources.setdefault((result.name, result.version), []).append(name.full)
            if self._replacements[name.full].name != name.full and not mirrors:
                old_prefixes.append(name.full)
        targets = [name for target in mirrors.values() for name in target.names]
        self._may_stay = _what_may_stay(old_prefixes, targets, ignore)
        # Without `strict`, only a resource that has one of these in its text is worth parsing.
        self._signs = {"mage", "MAGE", *(name.partition("/")[0] for name in (*old_prefixes, *self._replacements))}

    def apply(self, resource: Resource) -> bool:
        """Returns whether the resource has an image that the mirrors or replacements are about."""
        if resource.kind == "CustomResourceDefinition":
            return False
        for prefix, may_stay in self._may_stay.items():
            resource.record_replaced("registry", prefix, ignore=may_stay)
        if is_secret(resource.kind) or not (self._strict or any(map(resource.may_contain, self._signs))):
            return False
        found = False
        left: list[_Left] = []
        # From last to first, so that an edit in a string moves none of those to come.
        for place in reversed(image_places(resource)):
            if place.text in self._ignored:
                continue
            if _is_directory(place):
                found |= self._move_directory(place, left)
            elif image := self._read(place, left):
                found |= self._rewrite(place, image, resource, left)
        self._report(left[::-1], resource)
        return found

    def _rewritten(self, image: Image) -> Image:
        if new := self._replacements.get(image.name):
            if not new.version:
                new = new._replace(tag=image.tag, digest=image.digest)
            image = new
        return self._mirrors.move(image)

    def _read(self, place: ImagePlace, left: list[_Left]) -> Image | None:
        """The image at `place`, or None if the text there is to be left alone."""
        image = try_image(place.text)
        if image is None:
            # A workflow's parameter is filled in when it runs, so only `strict` objects to it.
            if place.is_field and (self._strict or not place.text.startswith(("$(", "{{"))):
                message = f"the image {place.text[:300]!r}, in {format_path(place.path)}, is not a valid reference"
                left.append(_Left(message, "set it with containers or fields in a step before, or list it in 'ignore'"))
            return None
        has_version = bool(image.version)
        image = _with_version_beside(image, place)
        spellings = (image.name + image.version, image.name, str(image), str(image._replace(tag="", digest="")))
        if any(spelling in self._ignored for spelling in spellings):
            return None
        if place.is_field or (image.registry and (has_version or place.says_image or place.says_repository)):
            return image
        is_complete = has_version or place.is_whole or place.tag or (place.says_repository and "/" in image.path)
        if place.says_image and is_complete and (self._strict or self._rewritten(image) != image):
            message = f"{format_path(place.path)} looks like an image, but {image} has no registry"
            left.append(_Left(message, "write it in full in a step before, or list it in 'ignore'"))
        return None

    def _rewrite(self, place: ImagePlace, image: Image, resource: Resource, left: list[_Left]) -> bool:
        """Returns whether the step is about this image."""
        is_sure = place.is_field or place.says_image or (bool(image.version) and is_plausible(image))
        new = self._rewritten(image)
        if new.name in self._replacements:  # it has reached its name only through the mirror
            new = self._rewritten(new)
        if new != image:
            _write(place, image, new, resource)
        # One that is already right counts as found.
        sources = [*self._sources.get((new.name, ""), ()), *self._sources.get((new.name, new.version), ())]
        for name in (image.name, *sources):
            resource.record_found("image", name)
        if self._strict and is_sure and not self._mirrors.holds(new):
            left.append(_outside_mirrors(str(new), place))
        return bool(sources) or new != image or (bool(self._mirrors) and is_sure)

    def _move_directory(self, place: ImagePlace, left: list[_Left]) -> bool:
        """A host alone may as well be where to log in or to push, so it moves only if its setting says "image"."""
        if not (place.says_image or "/" in place.text) or not try_image(f"{place.text}/any/image"):
            return False
        new = self._mirrors.move_directory(place.text)
        if new is not None:
            place.write(new)
        elif self._strict and place.says_image:
            left.append(_outside_mirrors(place.text, place))
        return new is not None

    def _report(self, left: list[_Left], resource: Resource) -> None:
        if not self._strict:
            for message, fix in left:
                resource.warn(f"{message}, so it stays; {fix}", "edit-left-out")
        elif left:
            messages = list(dict.fromkeys(message for message, _ in left))
            if len(messages) > 1:
                messages.insert(0, f"{len(messages)} images are left outside the mirrors")
            error = StepError(messages[0])
            error.hints += [*messages[1:], *dict.fromkeys(fix for _, fix in left)]
            raise error


def _is_directory(place: ImagePlace) -> bool:
    host, path = split_registry(place.text)
    if not re.search("[a-z][.:]|^[0-9.]+:", host) or ":" in path or "@" in path:
        return False
    return place.is_directory or (place.says_repository and not path and not place.tag)


def _what_may_stay(old_prefixes: Sequence[str], targets: Sequence[str], ignore: Sequence[str]) -> dict[str, list[str]]:
    """For each old prefix, the globs on references that start with it and yet are no leftovers."""
    known_targets = set(targets)
    targets_under: dict[str, list[str]] = {}
    for target in known_targets:
        for start in leading_parts(target):
            targets_under.setdefault(start, []).append(target)
    may_stay = {}
    for prefix in old_prefixes:
        near = sorted({*targets_under.get(prefix, ()), *known_targets.intersection(leading_parts(prefix))})
        may_stay[prefix] = [pattern + ending for pattern in (*ignore, *near) for ending in ("", ":*", "@*")]
        # A replaced name is one repository, and says nothing of those below it.
        may_stay[prefix] += [f"{name}/*" for name in (near if targets else [prefix])]
    return may_stay


def _outside_mirrors(text: str, place: ImagePlace) -> _Left:
    message = f"the image {text}, in {format_path(place.path)}, is outside the mirrors"
    return _Left(message, "add its registry to 'mirror', or list it in 'ignore'")


def _with_version_beside(image: Image, place: ImagePlace) -> Image:
    if place.tag:
        tag, _, digest = place.tag.text.partition("@")
        image = image._replace(tag=tag, digest=digest)
    if place.digest and place.digest.text:
        image = image._replace(digest=place.digest.text)
    return image


def _write(place: ImagePlace, old: Image, new: Image, resource: Resource) -> None:
    """Where only a repository stood, something else adds the tag, so none is written there."""
    if (place.registry or place.rest) and not new.registry:
        new = parse_image(new.name)._replace(tag=new.tag, digest=new.digest)
    if not f"/{new.path}".endswith(place.rest):
        message = f"{format_path(place.path)} has {old} in parts, so {new} is not written there"
        resource.warn(f"{message}; set the parts with fields and 'within'", "edit-left-out")
        return
    is_apart = place.tag or place.digest or not old.version
    if not is_apart or ((place.is_field or place.is_whole) and not place.says_repository):
        place.write(str(new))
        return
    place.write(str(new._replace(tag="", digest="")))
    if new.version == old.version:
        return
    if place.digest and (place.tag or not new.tag):
        place.digest.write(new.digest)
        if place.tag and new.tag:
            place.tag.write(new.tag)
    elif place.tag and new.tag:
        place.tag.write(new.version.removeprefix(":"))
    else:
        resource.warn(
            f"{format_path(place.path)} is only a repository, so {new.version} is not written there; "
            "set the version where it stands, with env, args or fields",
            "edit-left-out",
        )


def _parse_replacement(text: str) -> Image:
    if re.fullmatch(_TAG_OR_DIGEST, text):
        raise StepError(f"{text!r} is only a tag or digest", "write the whole reference, such as nginx:1.27")
    return parse_image(text)


def _refuse_duplicates(what: str, names: list[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise StepError(f"the {what} {name} is given twice, in two spellings", "keep one")
