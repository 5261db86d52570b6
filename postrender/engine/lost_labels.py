"""Finds the selectors that pick nothing because a step removed or changed a label of pods or of a Service."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from postrender.data.access import path_of
from postrender.data.paths import format_path
from postrender.engine.entry import Entry
from postrender.engine.index import StreamIndex
from postrender.errors import StepError
from postrender.kube.identity import ResourceId
from postrender.kube.references.reference_search import ANY_NAMESPACE
from postrender.kube.references.selector_fields import POD, find_selectors
from postrender.kube.references.selector_targets import SelectorTargets
from postrender.kube.resource import Resource
from postrender.kube.selectors import read_selector


class _Owner(NamedTuple):
    """A resource that has lost labels, and the step that took them."""

    step: int
    identity: ResourceId


def find_emptied_selectors(index: StreamIndex) -> Iterator[tuple[int, Entry, str]]:
    """Yields the step to blame, the resource with the selector, and a message."""
    before: SelectorTargets[_Owner] = SelectorTargets()
    now: SelectorTargets[bool] = SelectorTargets()
    for entry in index.resources():
        with suppress(StepError):  # the input was malformed in a way that no step cared about
            now.add(entry, entry.name, entry.namespace, True)
            if entry.labels_lost_by is not None:
                as_read = Resource(entry.api_version, entry.kind, entry.original or {}, entry.context)
                before.add(as_read, entry.name, entry.namespace, _Owner(entry.labels_lost_by, entry.id))
    for entry in index.resources():
        with suppress(StepError):
            yield from _in_resource(entry, before, now)


def _in_resource(
    entry: Entry, before: SelectorTargets[_Owner], now: SelectorTargets[bool]
) -> Iterator[tuple[int, Entry, str]]:
    for field in find_selectors(entry):
        if field.owns or field.target not in (POD, "Service") or not isinstance(field.parent, dict):
            continue
        terms = read_selector(field.parent, str(field.key))
        namespaces = field.scope.names if field.scope.terms is None else [ANY_NAMESPACE]
        if any(any(now.selected(field.target, namespace, terms)) for namespace in namespaces):
            continue
        owners = (owner for namespace in namespaces for owner in before.selected(field.target, namespace, terms))
        if owner := next(owners, None):
            place = format_path((*(path_of(field.parent, entry.data) or ()), field.key))
            yield owner.step, entry, f"{place} selects nothing, since labels of {owner.identity} have changed"
