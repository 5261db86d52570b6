"""The strings of a resource that may be rewritten without changing which object is which, or what selects it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from postrender.data.access import peek
from postrender.data.values import Path
from postrender.kube.bookkeeping import is_bookkeeping
from postrender.kube.secrets import LAST_APPLIED

_IDENTITY = ("name", "generateName", "namespace", "ownerReferences")
_LABELS_AND_SELECTORS = ("labels", "podlabels", "matchlabels", "matchexpressions", "nodeselectorterms")
_FILE_MAPS = (("data",), ("stringData",), ("binaryData",))  # whose keys the user chose


def free_strings(data: Any, start: Path = ()) -> Iterator[tuple[Path, Any]]:
    """The path of each such string at or under `start`, and the map or list that holds it."""
    value = peek(data, *start)
    if isinstance(value, str):
        yield start, peek(data, *start[:-1])
    elif isinstance(value, (dict, list)):
        found: list[tuple[Path, Any]] = []
        _add_strings(value, start, found)
        yield from found


def _add_strings(parent: Any, path: Path, found: list[tuple[Path, Any]]) -> None:
    for key, value in parent.items() if isinstance(parent, dict) else enumerate(parent):
        if isinstance(key, str) and _is_spared(path, key):
            continue
        if isinstance(value, str):
            found.append(((*path, key), parent))
        elif isinstance(value, (dict, list)):
            _add_strings(value, (*path, key), found)


def _is_spared(path: Path, key: str) -> bool:
    if not path:
        return key in ("apiVersion", "kind")
    if path in _FILE_MAPS:
        return False
    if path[-1] == "annotations":
        return is_bookkeeping(key) or key == LAST_APPLIED
    if path[-1] == "metadata" and key in _IDENTITY:
        return True
    return _is_about_labels(key)


@lru_cache(maxsize=1024)
def _is_about_labels(key: str) -> bool:
    return key.lower() in _LABELS_AND_SELECTORS or key.endswith(("selector", "Selector"))
