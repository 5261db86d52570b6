"""Finds where a registry or a label still stands after a step has replaced it."""

import re
from collections.abc import Iterator

from postrender.data import globs
from postrender.data.access import path_of, peek
from postrender.data.values import Path
from postrender.kube import kinds
from postrender.kube.references.selector_fields import find_selectors
from postrender.kube.resource import Resource
from postrender.kube.texts import Text, swept_texts

# These aim at nodes, or at objects outside the release.
_OTHER_SELECTORS = r"(?i)node_?(selector|affinity)|^webhooks$|^match(Resources|Constraints)$|^tolerations$"


def find_replaced(resource: Resource, what: str, old: str, ignore: tuple[str, ...]) -> list[Path]:
    """The paths of the strings that still have the old value. See `Resource.record_replaced`."""
    paths = _find_label(resource, *old.split("=", 1)) if what == "label" else _find_registry(resource, old, ignore)
    return list(dict.fromkeys(paths))


def _find_registry(resource: Resource, prefix: str, ignore: tuple[str, ...]) -> Iterator[Path]:
    # After one slash it is part of a path, as in a mirror. After two it is the host of docker:// or oci://.
    pattern = rf"(?<![\w.@-])(?<![^/]/){re.escape(prefix)}(?:/[\w./:@+-]*|(?![\w-]|[.:]\w))"
    if "/" in prefix:  # it may be a whole repository, which a tag follows
        pattern = rf"(?<![\w.@-])(?<![^/]/){re.escape(prefix)}(?:[/:@][\w./:@+-]*|(?![\w-]|\.\w))"
    for text in swept_texts(resource):
        if prefix not in text.value:
            continue
        for found in re.finditer(pattern, text.value):
            is_link = text.value.endswith(("http://", "https://"), 0, found.start()) and "/" in found[0].rstrip("/")
            if not is_link and not globs.matches(ignore, found[0].rstrip(".:")):
                yield text.path
                break


def _find_label(resource: Resource, key: str, value: str) -> Iterator[Path]:
    # app=shop, app == 'shop', "app": "shop", app in (web, shop), app=~"web|shop"
    quoted = r"""\\?["']?"""
    pattern = (
        rf"(?<![\w./-]){re.escape(key)}{quoted}\]?[ \t]*"
        rf"(?:(?:[=!]=?|:)[ \t]*{quoted}|(?:=~|!~|(?:not ?)?in\b)[ \t]*[({{\[\"'](?:[^)}}\]\n]{{0,200}}?[\s,|\"'])??)"
        rf"{re.escape(value)}(?![\w-]|\.\w)"
    )
    known: set[Path] | None = None
    for text in swept_texts(resource):
        if value not in text.value:
            continue
        if _is_label_entry(text, key, value):
            if known is None:
                known = _known_places(resource)
            is_known = any(text.path[:length] in known for length in range(1, len(text.path)))
            if not is_known and not any(re.search(_OTHER_SELECTORS, str(step)) for step in text.path):
                yield text.path
        elif key in text.value and re.search(pattern, text.value):
            yield text.path


def _is_label_entry(text: Text, key: str, value: str) -> bool:
    """Whether it is the value in a map of labels, or in an expression on the key."""
    spellings = (key, f"k8s:{key}", f"any:{key}")  # Cilium puts a label's source before it
    return text.value == value and (text.path[-1] in spellings or text.holder.get("key") in spellings)


def _known_places(resource: Resource) -> set[Path]:
    """Where relabel has decided, so that an old label is there on purpose."""
    places: list[Path | None] = [("metadata",)]
    places += [path_of(pod.template["metadata"], resource.data) for pod in resource.pods()]
    places += [path_of(peek(field.parent, field.key), resource.data) for field in find_selectors(resource)]
    if kinds.is_built_in(resource.group):
        places.append(("spec",))
    return {place for place in places if place}
