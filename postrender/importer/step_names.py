"""Names for steps. They say what is edited and where, and never quote a value that a patch sets."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from postrender.data.access import peek
from postrender.edits.patches.strategic_merge import ORDER
from postrender.importer.draft import DraftStep
from postrender.importer.target_matches import as_list
from postrender.kube.pod_templates import CONTAINER_LISTS

_MOST_WORDS = 3
# These only lead to what is edited.
_ON_THE_WAY = ("spec", "template", "jobTemplate", "metadata", *CONTAINER_LISTS)
_TITLES = {
    "followRenames": "references follow the new names",
    "namespace": "move to the namespace",
    "namePrefix": "prefix the names",
    "nameSuffix": "suffix the names",
    "rename": "new names",
    "templateLabels": "labels, also in templates",
    "commonLabels": "labels, also in templates and selectors",
}


def name_of(steps: Sequence[DraftStep], with_target: bool = True) -> str:
    """The name of a step, or of a group of steps with one match."""
    first = steps[0]
    if first.title and with_target and all(step.title == first.title for step in steps):
        return first.title
    edits = _some([word for step in steps for word in _subjects(step)]) or "patch"
    names = as_list(peek(first.match, "name") or [])
    kinds = [kind for kind in as_list(peek(first.match, "kind") or []) if kind != "*"]
    if len(kinds) > _MOST_WORDS:
        kinds = [] if names else ["workloads"]
    target = " ".join(filter(None, [_some(kinds), _some(names)]))
    if not with_target:
        target = first.options.get("container", "")
    if not target:
        return edits
    return f"drop {target}" if edits == "drop" else f"{edits} of {target}"


def _some(words: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(words))
    if len(distinct) > _MOST_WORDS:
        distinct[_MOST_WORDS - 1 :] = ["more"]
    return " and ".join(filter(None, [", ".join(distinct[:-1]), *distinct[-1:]]))


def _subjects(step: DraftStep) -> Iterator[str]:
    options = step.options
    transform = next(iter(options)) if step.transform == "asKustomize" else step.transform
    if "json" in options:
        yield from (_subject(operation["path"].split("/")) for operation in options["json"])
    elif transform in ("patch", "pod", "containers"):
        yield from _fields_in(next(value for key, value in options.items() if key != "container"))
    elif transform == "fields":
        for paths in options.values():
            yield from (_subject(re.sub(r"\[.*?\]", "", path).split(".")) for path in paths)
    elif transform == "add":
        yield "add " + _some([str(peek(resource, "kind")) for resource in options["resources"]])
    elif options.get("at") == "pod":
        yield f"pod {transform}"
    else:
        yield _TITLES.get(transform, transform)


def _subject(keys: Sequence[str]) -> str:
    words = [key for key in keys if re.search("[A-Za-z]", key)]
    return next((word for word in words if word not in _ON_THE_WAY), words[-1] if words else "all")


def _fields_in(patch: Any, parent: str = "") -> Iterator[str]:
    for entry in patch if isinstance(patch, list) else [patch]:
        if parent in CONTAINER_LISTS and peek(entry, "name") and peek(entry, "image"):
            yield f"container {entry['name']}"
            continue
        for key, value in entry.items() if isinstance(entry, dict) else ():
            if key.startswith(ORDER):
                yield "list order"
            elif key in _ON_THE_WAY and isinstance(value, (dict, list)):
                yield from _fields_in(value, key)
            elif key == "$patch":
                yield parent or "all"
            elif key != "name" or parent == "metadata":
                yield key
