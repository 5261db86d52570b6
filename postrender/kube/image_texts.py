"""Finds what may be image references inside one string."""

import re
from typing import NamedTuple

from postrender.kube.image_references import try_image

# What only has the shape of a reference: a taint, a label, a network, a host and its port, a ratio, a picture.
_LOOKALIKE = (
    r"[^@]*:(?:NoSchedule|PreferNoSchedule|NoExecute)|(?:[a-z.-]+\.)?kubernetes\.io/.*"
    r"|[0-9.]+/[0-9:]+|[^/@]+:(?:80|[1-9][0-9]{2,4})|[0-9]+:[0-9]+|.*\.(?:png|jpe?g|gif|svg)"
)
_ITEM = r"""[^\s,;|"'\[\]{}]+"""
_BEFORE_VARIABLE_TAG = r"((?:[\w.-]+:[0-9]+/)?[\w./-]+)[:@][\w.:-]*(?:\$|\{\{)"
# A key and its whole value in YAML or JSON, at the start of a line or of a flow map's entry.
_SETTING = (
    r"""(?m)(?:^[ \t]*(?:- +)?|[{,][ \t]*)["']?(?P<key>[\w.-]{1,63})["']?:[ \t]*"""
    r"""["']?(?P<value>[\w.:/@-]{1,600})["']?(?=[ \t]*(?:[,}#\r]|$))"""
)


class Mention(NamedTuple):
    start: int
    end: int
    name: str = ""  # of the setting, where the string itself gives one
    is_in_pod: bool = False  # an `image:` line of a manifest with containers
    has_variable_tag: bool = False  # which follows it, as in app:$(TAG)


def mentions_in(text: str) -> list[Mention]:
    """The whole text, each item of a list, or the `image:` lines of a document. One among other words is just text."""
    return _list_items(text) or _image_lines(text)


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
    for found in re.finditer(_SETTING, text):
        key, value = found["key"], found["value"]
        before = text[max(0, found.start() - 8) : found.start()]
        if key in ("name", "repository") and before.rstrip().lower().endswith("image:"):
            key = "image.repository"
        is_about_image = "image" in key.lower() or key == "repository"
        if is_about_image and try_image(value) and (key == "image" or not re.fullmatch(_LOOKALIKE, value)):
            mentions.append(Mention(*found.span("value"), key, is_in_pod=has_containers and key == "image"))
    return mentions
