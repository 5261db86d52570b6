"""Answers `find` in expressions, from the stream index."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

from postrender.config.expressions import FindError, expression_view
from postrender.engine.index import StreamIndex
from postrender.errors import StepError, nearest
from postrender.kube.identity import ResourceId
from postrender.kube.secrets import without_values

_REMEMBERED = 32
_SHOWN = 5
_EXPLAINED = 50  # each search for the nearest name reads all names, and `onError: warn` allows any number of misses


class Finder:
    """Finds resources in the stream as it enters one pass."""

    def __init__(self, index: StreamIndex) -> None:
        self._index = index
        self._misses = 0
        self.find = lru_cache(maxsize=_REMEMBERED)(self._find)

    def _find(self, kind: str, name: str, namespace: str | None, in_any_namespace: bool) -> Any:
        """The data of the one such resource, for reading only. A `namespace` of None is the unknown one."""
        identities = self._index.identities
        if not identities.namespaces_of(kind, name):
            kind = self._kinds.get(kind.lower(), kind)
        namespaces = identities.namespaces_of(kind, name)
        # As in kubectl, a namespace means nothing to a cluster-scoped kind.
        places = namespaces if in_any_namespace else dict.fromkeys([namespace, ""])
        found = [location for place in places for location in identities.find(kind, name, place).certain]
        if len(found) == 1:
            entry = self._index.load(found[0])
            return without_values(expression_view(entry), entry.kind)

        wanted = ResourceId("", kind, namespace, name)
        if found:
            raise _several_error(wanted, len(found), [self._index.load(location).id for location in found[:_SHOWN]])
        if namespaces and (namespace is None or None in namespaces):
            raise FindError(
                f"find cannot tell whether the stream's {kind} {name} is in that namespace",
                "leave the namespace out, or give the release's with -n (in Python, namespace=)",
            )
        raise FindError(f"find has no answer: the stream has no {wanted}", self._nearest_hint(kind, name))

    @cached_property
    def _titles(self) -> dict[str, dict[str, str]]:
        """By kind and name."""
        titles: dict[str, dict[str, str]] = {}
        for entry in self._index.resources():
            with suppress(StepError):  # with malformed metadata it has no name
                name = entry.name
                titles.setdefault(entry.kind, {}).setdefault(name, str(entry))
        return titles

    @cached_property
    def _kinds(self) -> dict[str, str]:
        return {kind.lower(): kind for kind in self._titles}

    def _nearest_hint(self, kind: str, name: str) -> str:
        self._misses += 1
        similar_kind = nearest(kind, self._titles, cutoff=0.8)
        if similar_kind is None:
            return f"it has no {kind} at all; find sees what is rendered, not the cluster"
        if self._misses > _EXPLAINED:
            return ""
        titles = self._titles[similar_kind]
        return f"nearest: {titles[nearest(name, titles, cutoff=0) or '']}"


def _several_error(wanted: ResourceId, count: int, first: Sequence[ResourceId]) -> FindError:
    has_groups = len({identity.group for identity in first}) > 1
    titles = [_title(identity, has_groups) for identity in first]
    if count > len(first):
        titles.append("...")
    hint = "drop or rename all but one in an earlier step"
    if len({identity.namespace for identity in first}) > 1:
        hint = "name the namespace: find(KIND, NAME, NAMESPACE)"
    return FindError(f"find has {count} answers for {wanted}: {', '.join(titles)}", hint)


def _title(identity: ResourceId, with_group: bool) -> str:
    title = str(identity)
    if with_group:
        title += f" (group {identity.group!r})"
    return f"{title} (a hook)" if identity.is_hook else title
