"""Finds what may be image references inside one string."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from postrender.kube.images.image_references import Image, split_registry, try_image

# What only has the shape of a reference.
_LOOKALIKE = "|".join(
    (
        r"[^@]*:(?:NoSchedule|PreferNoSchedule|NoExecute)",  # a taint
        r"(?:[a-z.-]+\.)?(?:kubernetes|x-k8s)\.io/.*",  # a label
        r"[0-9.]+/[0-9:]+",  # a network
        r"[^/@]+:(?:80|[1-9][0-9]{2,4})|[^/]+:[0-9]+/[0-9]+",  # a host and its port, perhaps with a database's number
        r"[0-9]+:[0-9]+",  # a ratio
        r".*\.(?:png|jpe?g|gif|svg|jar)",  # a file
        r"(?:github\.com|gitlab\.com|bitbucket\.org|golang\.org)/.*",  # source code
        r"(?:nvidia|amd|(?:[a-z]+\.)?intel)\.com/.*|prometheus\.io/.*",  # a device or an annotation, and its value
    )
)
_REGISTRY_HOST = r"localhost|.*(?:registry|docker|quay|harbor|artifactory|jfrog|mirror|cr\b|:[0-9]).*"
_RELEASE_TAG = r"(?i).*(?:[0-9]|latest|stable|main|master|edge|nightly|dev|debug|alpine|slim).*"
_ITEM = r"""[^\s,;|"'\[\]{}]+"""
_BEFORE_VARIABLE_TAG = r"((?:[\w.-]+:[0-9]+/)?[\w./-]+)[:@][\w.:-]*(?:\$|\{\{)"
# A key and its whole value in YAML or JSON, at the start of a line or of a flow map's entry.
_SETTING = (
    r"""(?:^[ \t]*(?:- +)?|[{,][ \t]*)["']?(?P<key>[\w.-]{1,63})["']?:[ \t]*(?:&[\w-]+ +)?"""
    r"""["']?(?P<value>[\w.:/@-]{1,600})(?:(?P<variable>(?<=[:@v])(?:\$|\{\{))|["']?(?=[ \t]*(?:[,}#\r]|$)))"""
)
_IMAGE_MAP = r"""(?i)(?P<indent>[ \t]*(?:- +)?)["']?[\w.-]{0,63}image["']?:[ \t]*(?:\{[ \t]*)?(?:#.*)?\r?"""


class Mention(NamedTuple):
    start: int
    end: int
    name: str = ""  # of the setting, where the string itself gives one
    is_in_pod: bool = False  # an `image:` line of a manifest with containers
    has_variable_tag: bool = False  # which follows it, as in app:$(TAG)
    rest: str = ""  # of the name, where this is a registry and another line has the repository


def mentions_in(text: str) -> list[Mention]:
    """The whole text, each item of a list, or the `image:` lines of a document. One among other words is just text."""
    return _list_items(text) or _image_lines(text)


def is_plausible(image: Image) -> bool:
    """Whether its own text makes it likelier an image than a label with a value, such as example.com/team:web."""
    if image.digest or re.fullmatch(_REGISTRY_HOST, image.registry):
        return True
    return "." in image.registry and re.fullmatch(_RELEASE_TAG, image.tag) is not None


def repository_before_variable(text: str) -> str | None:
    """The start of a text such as `quay.io/app:$(TAG)`, whose version is filled in later."""
    found = re.match(_BEFORE_VARIABLE_TAG, text)
    return found[1] if found and try_image(found[1]) else None


def _list_items(text: str) -> list[Mention]:
    """Each item may follow `NAME=`. Where blanks set items apart, each needs a registry or a version."""
    mentions = []
    is_one_word = len(text.split(maxsplit=1)) == 1
    for item in re.finditer(_ITEM, text):
        if item[0] == "-":  # of a list in YAML
            continue
        name, equals, value = item[0].rpartition("=")
        image = None if re.fullmatch(_LOOKALIKE, value) else try_image(value)
        if not (is_one_word or (image and (image.version or image.registry))):
            return []
        start = item.start() + len(name + equals)
        if image:
            key = re.search(r'([\w.-]+)":"\Z', text[max(0, item.start() - 66) : item.start()])  # in compact JSON
            mentions.append(Mention(start, item.end(), key[1] if key else name))
        elif "/" in (repository := repository_before_variable(value) or ""):
            mentions.append(Mention(start, start + len(repository), name, has_variable_tag=True))
    return mentions


def _image_lines(text: str) -> list[Mention]:
    if not re.search("(?i)image|repository", text):
        return []
    has_containers = "containers:" in text
    mentions = []
    for setting in _settings(text):
        key, value = setting.name, text[setting.start : setting.end] + setting.rest
        is_about_image = "image" in key.lower() or key == "repository"
        if is_about_image and try_image(value) and (key == "image" or not re.fullmatch(_LOOKALIKE, value)):
            mentions.append(setting._replace(is_in_pod=has_containers and key == "image"))
    return sorted(mentions)


def _settings(text: str) -> Iterator[Mention]:
    """The values of a document, outside its comments. Of a map under `image:`, only the one that has the registry."""
    image_map: dict[str, Mention] = {}
    image_indent = None  # of the `image:` line that is open
    for line in re.finditer(r"(?m)^([ \t]*)[^\s#].*", text):
        opening = re.fullmatch(_IMAGE_MAP, line[0])
        if opening or (image_indent is not None and len(line[1]) <= image_indent):
            yield from _start_of_name(image_map, text)
            image_map, image_indent = {}, len(opening["indent"]) if opening else None
        for setting in _line_settings(line[0], line.start()):
            if image_indent is not None and setting.name in ("registry", "repository", "name"):
                image_map.setdefault(setting.name, setting)
            else:
                yield setting
    yield from _start_of_name(image_map, text)


def _line_settings(line: str, offset: int) -> Iterator[Mention]:
    for found in re.finditer(_SETTING, line):
        key, value = found["key"], found["value"]
        before = line[max(0, found.start() - 10) : found.start()]
        if key in ("name", "repository") and re.search("(?i)image[\"']?: *$", before):
            key = "image.repository"
        if found["variable"]:
            value = repository_before_variable(f"{value}$") or ""
        start = offset + found.start("value")
        yield Mention(start, start + len(value), key, has_variable_tag=bool(found["variable"]))


def _start_of_name(image_map: dict[str, Mention], text: str) -> Iterator[Mention]:
    """The part that a mirror replaces."""
    name = image_map.get("repository") or image_map.get("name")
    if name is None:
        return
    repository = text[name.start : name.end]
    if "registry" in image_map and not split_registry(repository)[0]:
        name = image_map["registry"]._replace(rest=f"/{repository}")
    yield name._replace(name="image.repository")
