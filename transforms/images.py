from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated

from postrender.api import Parsed, Resource, StepError, Target, Transform
from postrender.edits.image_mirrors import Prefix, parse_prefix
from postrender.edits.image_rewriting import ImageName, ImageRewriter, parse_image_name

PrefixOption = Annotated[Prefix, Parsed(str, parse_prefix)]


class Images(Transform):
    """Move images to a mirror, or replace them by name.

    It reaches all containers, also those of custom resources, image volumes, and the image fields of known operators.
    There a short name such as redis means docker.io/library/redis.

    In any other string outside CRDs and Secrets it reaches a reference with a registry that is the whole value, an item
    of a list, or an `image:` line of embedded YAML or JSON. Such a reference needs a tag or digest, unless its setting
    is named like an image, a repository or a registry. A registry, tag or digest in a setting beside it belongs to it.
    A short name there stays, with a warning, since its reader may put another registry in front.

    Any other mention of a mirrored prefix may be no pull: in a script, a URL or a Secret, as a repository of charts, or
    as the name by which kustomize finds an image. It stays with a `leftover` warning, also under strict.

    Options:
        mirror: Prefixes of names, and what replaces each. A prefix ends at a `/`, the longest wins, and an image that
            is already under a target stays.
        set: Names, and the reference that replaces each, tag and digest together. One without either keeps the old
            ones. Where only a repository stands, the tag goes into the setting beside it, or is left out with a
            warning. Runs before mirror.
        strict: Fail with every image that is left outside the targets of mirror. Where no name says that a text is an
            image, it counts as one if its host looks like a registry or its tag like a release.
        ignore: Globs on references to leave alone, as written or in full, with or without the tag.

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
    reports_all = True
    miss_reason = "no such image"

    mirror: Mapping[PrefixOption, PrefixOption] = {}
    set: Mapping[Annotated[ImageName, Parsed(str, parse_image_name)], str] = {}
    strict: bool = False
    ignore: Sequence[str] = ()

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
        return ImageRewriter(self.set, self.mirror, self.strict, self.ignore)
