from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated

from postrender.api import Parsed, Resource, StepError, Target, Transform
from postrender.edits.image_mirrors import Prefix, parse_prefix
from postrender.edits.image_rewriting import ImageName, ImageRewriter, parse_image_name

PrefixOption = Annotated[Prefix, Parsed(str, parse_prefix)]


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
    set: Mapping[Annotated[ImageName, Parsed(str, parse_image_name)], str] = {}
    strict: bool = False

    def validate(self) -> None:
        if self.strict and not self.mirror:
            raise StepError("strict needs a mirror")
        _ = self._rewriter  # building it checks the options

    def targets(self) -> Sequence[Target]:
        return [Target("image", name.full) for name in self.set]

    def apply(self, resource: Resource) -> bool:
        return self._rewriter.apply(resource)

    @cached_property
    def _rewriter(self) -> ImageRewriter:
        # Built late, so that `targets` works even where a reference depends on the resource.
        return ImageRewriter(self.set, self.mirror, self.strict)
