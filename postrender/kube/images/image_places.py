"""Finds the places of a resource that name an image, or may do so, whole or in parts."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from postrender.data.access import get_text, peek
from postrender.data.values import Path
from postrender.kube.free_text import free_strings
from postrender.kube.images.image_fields import image_fields
from postrender.kube.images.image_references import split_registry, try_image
from postrender.kube.images.image_texts import mentions_in, repository_before_variable
from postrender.kube.resource import Resource

# Most strings of a workload are one of these.
_WORD = re.compile(r"[\w-]+")
_FILE_PATH = re.compile(r"/[\w./-]*")
_CONTAINER_LIST = r"(?:.*C|c)ontainers|sidecars"
# Patterns on a setting's name, without its case and punctuation.
_REPOSITORY = r"(?!.*(?:chart|helm|git)).*repo(?:sitory)?|package"  # Crossplane's packages are images
_DIRECTORY = r".*(?:registry|imageprefix)|hub|.*imagehub"
# What a setting about images may hold in place of one, such as the address of a service or a bucket for pictures.
_ADDRESS = (
    r".*(?:url|uri|host|server|endpoint|addr|address|domain|cdn|bucket|path|dir|directory|label|annotation|apiversion)"
    r"|.*image(?:pullsecret|credential).*"
)
_VERSION = r".*(?:tag|digest|sha|sha256|version)"
_NOT_OF_IMAGES = r"(?:helm)?charts?|helm|git"  # keys above a repository
_STEM = r"(.*?)(image)?(?:repository|repo|name)?"


class Slot(NamedTuple):
    parent: Any
    key: str | int

    @property
    def text(self) -> str:
        return get_text(self.parent, self.key)

    def write(self, text: str) -> None:
        self.parent[self.key] = text


class ImagePlace(NamedTuple):
    """A part of a string, with what its surroundings say about it."""

    path: Path
    slot: Slot
    span: tuple[int, int]
    is_field: bool = False  # surely a reference, in which a short name means Docker Hub
    says_image: bool = False
    says_repository: bool = False
    is_directory: bool = False  # a registry, perhaps with a path, to which the names of images are added
    is_whole: bool = False  # a short name without a tag is an image here
    # The parts that stand apart.
    registry: Slot | None = None
    tag: Slot | None = None
    digest: Slot | None = None
    rest: str = ""  # the end of the name, on another line of a document, which is not edited

    @property
    def own_text(self) -> str:
        return self.slot.text[self.span[0] : self.span[1]]

    @property
    def text(self) -> str:
        """The whole name, also where it stands in parts."""
        start = f"{self.registry.text.removesuffix('/')}/" if self.registry else ""
        return start + self.own_text + self.rest

    def write(self, text: str) -> None:
        if self.registry:
            if text.endswith(f"/{self.own_text}"):
                registry, text = text.removesuffix(f"/{self.own_text}"), self.own_text
            else:
                registry, _, text = text.partition("/")
            self.registry.write(registry + ("/" if self.registry.text.endswith("/") else ""))
        whole = self.slot.text
        self.slot.write(whole[: self.span[0]] + text.removesuffix(self.rest) + whole[self.span[1] :])


def image_places(resource: Resource) -> list[ImagePlace]:
    """In the order of the resource."""
    fields = {(id(parent), key) for parent, key in image_fields(resource)}
    siblings = _Siblings()
    places: list[ImagePlace] = []
    for path, parent in free_strings(resource.data):
        key = path[-1]
        is_field, text = (id(parent), key) in fields, parent[key]
        if not text or not (is_field or "/" in text or ":" in text or _may_hold_image(key)):
            continue
        slot = Slot(parent, key)
        if path[0] in ("status", "binaryData") or _selects_image(path, slot):
            continue
        if is_field or _is_container_image(path, slot):
            places.append(_field_place(path, slot))
        elif not _FILE_PATH.fullmatch(text):
            places += _setting_places(path, slot, resource.data, siblings)
    joined = {(id(place.registry.parent), place.registry.key) for place in places if place.registry}
    return [place for place in places if (id(place.slot.parent), place.slot.key) not in joined]


def _field_place(path: Path, slot: Slot) -> ImagePlace:
    repository = repository_before_variable(slot.text)
    lacks_version = repository is not None or slot.key == "baseImage"  # the Prometheus operator adds it to that
    return ImagePlace(path, slot, (0, len(repository or slot.text)), is_field=True, says_repository=lacks_version)


def _is_container_image(path: Path, slot: Slot) -> bool:
    """For the containers of any custom resource. In a policy they may hold patterns, which are no references."""
    if slot.key != "image" or len(path) < 3 or not isinstance(path[-2], int):
        return False
    if not re.fullmatch(_CONTAINER_LIST, str(path[-3])) or not slot.parent.keys().isdisjoint(("tag", "registry")):
        return False
    return slot.text != "auto" and try_image(slot.text) is not None


class _Siblings:
    """Finds a setting beside another: a key of the same map, or an entry of the same list of names and values."""

    def __init__(self) -> None:
        self._by_group: dict[int, dict[str, Slot]] = {}

    def find(self, group: Any, names: list[str]) -> Slot | None:
        if id(group) not in self._by_group:
            self._by_group[id(group)] = {_plain(name): slot for name, slot in _settings(group)}
        settings = self._by_group[id(group)]
        return next((settings[name] for name in names if name in settings), None)


def _settings(group: Any) -> Iterator[tuple[str, Slot]]:
    if isinstance(group, dict):
        slots = [(key, Slot(group, key)) for key in group]
    else:
        slots = [
            (str(entry["name"]), Slot(entry, "value")) for entry in group if peek(entry, "name") and "value" in entry
        ]
    for name, slot in slots:
        if not isinstance(slot.parent[slot.key], (dict, list)):
            yield name, slot


def _setting_places(path: Path, slot: Slot, data: Any, siblings: _Siblings) -> Iterator[ImagePlace]:
    text = slot.text
    setting, group = _setting(path, slot, data)
    above = next((key.lower() for key in reversed(path[:-1]) if isinstance(key, str)), "")
    if _WORD.fullmatch(text):  # only the name of its setting can make it an image
        meaning = _meaning("", setting, above)
        if not (meaning.says_image or meaning.says_repository):
            return
    for mention in mentions_in(text.removesuffix("/")):
        name, says_image, says_repository, is_directory, is_version = _meaning(mention.name, setting, above)
        if is_version and "/" not in text[mention.start : mention.end]:
            continue  # such as 1.2@sha256:..., which reads as an image named 1.2
        place = ImagePlace(
            path,
            slot,
            (mention.start, mention.end),
            says_image=says_image,
            says_repository=says_repository or mention.has_variable_tag,
            is_directory=is_directory,
            is_whole=mention.is_in_pod,
            rest=mention.rest,
        )
        is_whole_value = place.own_text == text
        if is_whole_value and group is not None and (place.says_image or place.says_repository):
            place = _with_parts(place, name, group, siblings)
        yield place


@lru_cache(maxsize=1024)
def _may_hold_image(key: str | int) -> bool:
    return re.search("(?i)image|repo|registry|hub|name|value", str(key)) is not None


class _Meaning(NamedTuple):
    """What the name of a setting says of its value."""

    name: str
    says_image: bool
    says_repository: bool
    is_directory: bool
    is_version: bool


@lru_cache(maxsize=1024)
def _meaning(name_in_text: str, setting: str, above: str) -> _Meaning:
    name = _plain(name_in_text or setting)
    is_among_images = above.endswith("images") and setting not in ("name", "apiVersion")
    has_image_word = above.endswith("image") or "image" in name or "image" in setting.lower()
    is_address = has_image_word and re.fullmatch(_ADDRESS, name) is not None
    is_repository = re.fullmatch(_REPOSITORY, name) is not None and not re.fullmatch(_NOT_OF_IMAGES, above)
    return _Meaning(
        name,
        says_image=(has_image_word or is_among_images) and not is_address,
        says_repository=is_address or is_repository,
        is_directory=bool(re.fullmatch(_DIRECTORY, name)),
        is_version=bool(re.fullmatch(_VERSION, name)),
    )


def _setting(path: Path, slot: Slot, data: Any) -> tuple[str, Any]:
    """The name under which a string is set, and the map or list that has the settings beside it."""
    parent, key = slot
    if isinstance(key, int):
        previous = str(parent[key - 1]) if key else ""
        is_bare_flag = previous.startswith("-") and "=" not in previous
        return previous if is_bare_flag else str(path[-2]), None
    is_in_list = len(path) > 1 and isinstance(path[-2], int)
    if is_in_list and key in ("value", "default") and isinstance(parent.get("name"), str):
        return parent["name"], peek(data, *path[:-2])
    return key, parent


def _selects_image(path: Path, slot: Slot) -> bool:
    """In kustomize's `images`, a name says which image to replace in other manifests, and must stay as it is there."""
    if path[-3:-1] == ("kustomize", "images"):  # Argo CD's spelling, which is OLD=NEW or both in one
        return "=" not in slot.text
    return slot.key == "name" and not slot.parent.keys().isdisjoint(("newName", "newTag"))


def _with_parts(place: ImagePlace, name: str, group: Any, siblings: _Siblings) -> ImagePlace:
    """Adds the settings beside it, such as AGENT_IMAGE_TAG or AGENT_TAG for AGENT_IMAGE_REPOSITORY."""
    found = re.fullmatch(_STEM, name)
    image = try_image(place.own_text)
    if not found or not image or place.is_directory:
        return place

    def part(*endings: str) -> Slot | None:
        starts = (found[1] + (found[2] or ""), found[1])
        other = siblings.find(group, [start + ending for start in starts for ending in endings])
        return None if other is None or other.parent[other.key] is place.slot.parent[place.slot.key] else other

    if not image.registry:
        registry = part("registry") if place.says_repository else part("repository", "hub", "registry")
        if registry and split_registry(registry.text)[0]:
            place = place._replace(registry=registry, says_image=True)
    if image.version:
        return place
    tag = part("tag", "version") if place.says_image else part("tag")
    return place._replace(tag=tag, digest=part("digest"), says_image=place.says_image or tag is not None)


def _plain(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name[-100:].lower())
