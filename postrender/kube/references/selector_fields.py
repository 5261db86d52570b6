"""Finds the label selectors in a resource, and what each is aimed at, from the table in reference_fields.yaml."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from postrender.data.access import Map, get_map, get_texts, peek
from postrender.kube import kinds
from postrender.kube.pod_templates import Pod
from postrender.kube.references.reference_table import POD_SPEC, SelectorRow, selector_rows
from postrender.kube.resource import Resource
from postrender.kube.selectors import Term, read_selector

POD = "Pod"


class NamespaceScope(NamedTuple):
    """Where a selector looks: the namespaces named (None is the unknown one), and those that `terms` select."""

    names: tuple[str | None, ...] = ()
    terms: tuple[Term, ...] | None = None


EVERYWHERE = NamespaceScope(terms=())


class SelectorField(NamedTuple):
    """The selector at `parent[key]`, which picks objects of the kind `target`."""

    parent: Map | list[Map]
    key: str | int
    target: str
    scope: NamespaceScope
    owns: Pod | None = None  # for a workload's selector, its template


def find_selectors(resource: Resource) -> Iterator[SelectorField]:
    """Yields the selectors that are set, except those of webhooks and for nodes, which aim outside the release."""
    for field in _candidates(resource):
        if isinstance(peek(field.parent, field.key), dict):
            yield field


def pod_terms(pod: Pod) -> Iterator[Map]:
    """A pod's affinity terms and spread constraints, each of which has a `labelSelector`."""
    for row in selector_rows("", POD_SPEC):
        if row.target == POD:
            yield from _maps_at(pod.template["spec"], row.keys[:-1])


def _candidates(resource: Resource) -> Iterator[SelectorField]:
    """Yields every field where the resource may have a selector."""
    for pod in resource.pods():
        yield SelectorField(pod.owner_spec, "selector", POD, NamespaceScope((resource.namespace,)), owns=pod)
        for row in selector_rows("", POD_SPEC):
            yield from _fields_of(row, pod.template["spec"], resource.namespace)
    for row in selector_rows(resource.group, resource.kind):
        yield from _fields_of(row, resource.data, resource.namespace)


def _fields_of(row: SelectorRow, root: Map, home: str | None) -> Iterator[SelectorField]:
    """The selectors at the row's path, and those beside them that pick their namespaces."""
    key = row.keys[-1]
    for parent in _maps_at(root, row.keys[:-1]):
        scope = _scope(row, parent, home)
        if isinstance(selectors := parent.get(key), list):
            yield from (SelectorField(selectors, index, row.target, scope) for index in range(len(selectors)))
        else:
            yield SelectorField(parent, key, row.target, scope)
        if row.namespace_selector_field:
            yield SelectorField(parent, row.namespace_selector_field, "Namespace", EVERYWHERE)


def _scope(row: SelectorRow, parent: Map, home: str | None) -> NamespaceScope:
    if home in row.root_namespaces or kinds.is_known_cluster_scoped(row.target, None):
        return EVERYWHERE
    if row.any_namespace_if and peek(parent, *row.any_namespace_if):
        return EVERYWHERE
    names: tuple[str, ...] = ()
    if row.namespaces_field:
        *outer, key = row.namespaces_field
        names = tuple(get_texts(get_map(parent, *outer), key))
    if parent.get(row.namespace_selector_field) is not None:
        return NamespaceScope(names, tuple(read_selector(parent, row.namespace_selector_field)))
    return NamespaceScope(names or (home,))


def _maps_at(parent: Map, keys: Sequence[str]) -> Iterator[Map]:
    """The maps at a path that leaves out the indexes of its lists."""
    if not keys:
        yield parent
    elif isinstance(entries := parent.get(keys[0]), list):
        for entry in entries:
            if isinstance(entry, dict):
                yield from _maps_at(entry, keys[1:])
    elif entries is not None:
        yield from _maps_at(get_map(parent, keys[0]), keys[1:])
