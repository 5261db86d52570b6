"""The names of the files that `--output-dir` writes."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from postrender.data.access import peek
from postrender.errors import StepError
from postrender.kube import kinds
from postrender.kube.resource import Resource

# Every path that `assign_paths` can return matches this, and no path outside the directory does.
SAFE_PATH = re.compile(r"(?:[a-z0-9_-]+/)?[a-z0-9_][a-z0-9_.-]*\.yaml")
_LONGEST_NAME = 230  # leaves room for a number and the suffix in 255 bytes


class WantedPath(NamedTuple):
    """The path that a resource gets if it is the only one to want it. Of several, the one that sorts first does."""

    stem: str
    is_hook: bool = False
    is_custom: bool = False
    is_respelled: bool = False
    identity: tuple[str, ...] = ()  # keeps the choice the same in any order of the stream; empty without a name


NOT_A_RESOURCE = WantedPath("not-a-resource")


def wanted_path(resource: Resource) -> WantedPath:
    try:
        namespace, name, is_hook = resource.stated_namespace, resource.name, resource.is_hook
    except StepError:  # its metadata is malformed, which is for the API server to refuse
        namespace, name, is_hook = "", "", False
    identity = (resource.group, resource.kind, namespace, name) if name else ()
    name = name or str(peek(resource.data, "metadata", "generateName") or "").rstrip("-") or "unnamed"
    stem = _safe(f"{_safe(resource.kind, 'a-z0-9')}-{name}", "a-z0-9.-")
    is_respelled = not stem.endswith(name)
    if namespace:
        stem = f"{_safe(namespace, 'a-z0-9-')}/{stem}"
    return WantedPath(stem, is_hook, not kinds.is_built_in(resource.group), is_respelled, identity)


def assign_paths(wanted: Sequence[WantedPath]) -> list[str]:
    """Returns a distinct path for each. Where several want one, the later ones end in `__2`, `__3` and so on."""
    paths = [""] * len(wanted)
    uses: Counter[str] = Counter()
    for index in sorted(range(len(wanted)), key=wanted.__getitem__):
        stem = wanted[index].stem
        uses[stem] += 1
        paths[index] = f"{stem}.yaml" if uses[stem] == 1 else f"{stem}__{uses[stem]}.yaml"
    return paths


def _safe(text: str, allowed: str) -> str:
    """Each run of other characters becomes one `_`, so that `__` is free for numbering."""
    return re.sub(f"[^{allowed}]+", "_", text.lower())[:_LONGEST_NAME]
