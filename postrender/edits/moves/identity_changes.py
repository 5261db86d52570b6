"""Gives resources new names or namespaces, and points the references to them there."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from postrender.data.access import ensure_map, peek
from postrender.data.paths import format_path
from postrender.data.values import Path
from postrender.kube.identity import ResourceId, UnknownNamespaceError
from postrender.kube.references.reference_search import (
    ANY_NAMESPACE,
    Reference,
    ReferenceTargets,
    Span,
    created_objects,
    find_references,
)
from postrender.kube.resource import Resource


class Change(NamedTuple):
    """The identity of an object before and after the step. Most do not differ."""

    old: ResourceId
    new: ResourceId


class IdentityChanges:
    """Call `add` for every resource of the stream, and then `apply` for every one."""

    def __init__(self) -> None:
        self.changed: dict[Hashable, Change] = {}  # by the serial of the resource
        self.renamed_namespaces: dict[str, str] = {}
        self._resources: ReferenceTargets[Change] = ReferenceTargets()
        self._implied: ReferenceTargets[Change] = ReferenceTargets()  # objects that the cluster will make

    def add(self, resource: Resource, new: ResourceId) -> None:
        old = resource.id
        self._resources.add(old, Change(old, new))
        if new != old:
            self.changed[resource.serial] = Change(old, new)
        for created in created_objects(resource):
            self.add_implied(Change(created.identity(old), created.identity(new)))

    def add_implied(self, change: Change) -> None:
        self._implied.add(change.old, change)

    def apply(self, resource: Resource) -> list[Reference]:
        """Updates the resource's identity and its references. Returns these as they were."""
        if not self.changed:
            return []
        references = find_references(resource)
        change = self.changed.get(resource.serial)
        home = change.new.namespace if change else resource.namespace  # where its references start from
        edits: dict[Path, list[tuple[Span, str]]] = defaultdict(list)
        for reference in references:
            if not (reference.creates and reference.path == ("metadata", "name")):
                self._follow(resource, reference, home, edits)
        for path, replacements in edits.items():
            parent = peek(resource.data, *path[:-1])
            parent[path[-1]] = _replace_spans(peek(parent, path[-1]), replacements)
        if change:
            _set_identity(resource, change)
            _check_seal(resource, change)
            if change.old.kind == "CSIDriver" and change.old.name != change.new.name:
                resource.warn(f"the driver still registers as {change.old.name}, so this no longer applies", "leftover")
        return references

    def meant_by(self, reference: Reference) -> tuple[list[Change], bool]:
        """What becomes of the objects that a reference means, and whether it is certain to mean them."""
        lookups = [self._resources.resolve(reference), self._implied.resolve(reference)]
        for lookup in lookups:
            if lookup.certain:
                return lookup.certain, True
        return [change for lookup in lookups for change in lookup.possible], False

    def _follow(
        self, resource: Resource, reference: Reference, home: str | None, edits: dict[Path, list[tuple[Span, str]]]
    ) -> None:
        changes, is_certain = self.meant_by(reference)
        # A hook that stands beside an ordinary resource of its name is there for the other hooks.
        changes = [change for change in changes if change.old.is_hook == resource.is_hook] or changes
        spellings = {_spelling(reference, change, home) for change in changes}
        if not changes and reference.is_namespace_stated and reference.namespace in self.renamed_namespaces:
            spellings, is_certain = {(reference.name, self.renamed_namespaces[reference.namespace])}, True
        if spellings <= {(reference.name, None)}:
            return

        place = format_path(reference.path)
        if not is_certain:
            if reference.namespace is None and all(name == reference.name for name, _ in spellings):
                return  # it states no namespace, and no new name is at stake
            raise UnknownNamespaceError(
                f"{place} may name the {changes[0].old}, but only one of the two states a namespace"
            )
        if len(spellings) == 1:
            _write(resource, reference, *spellings.pop(), edits)
        elif reference.plurals:  # a rule of RBAC can list them all
            names = peek(resource.data, *reference.path[:-1])
            names += sorted({name for name, _ in spellings}.difference(names))
        else:
            resource.warn(f"{place} names several objects, of which only some change; it stays", "leftover")


def _spelling(reference: Reference, change: Change, home: str | None) -> tuple[str, str | None]:
    """The name to write, and the namespace if one must be written. `home` is where the referrer ends up."""
    namespace = change.new.namespace
    can_state = reference.namespace_span or reference.namespace_path
    meant = reference.namespace if reference.is_namespace_stated else home
    has_moved = namespace != change.old.namespace or (meant != reference.namespace and meant != "")
    if not (can_state and has_moved and namespace) or meant == namespace or reference.namespace == ANY_NAMESPACE:
        return change.new.name, None
    return change.new.name, namespace


def _write(
    resource: Resource,
    reference: Reference,
    name: str,
    namespace: str | None,
    edits: dict[Path, list[tuple[Span, str]]],
) -> None:
    edits[reference.path].append((reference.name_span, name))
    if namespace and reference.namespace_span:
        edits[reference.path].append((reference.namespace_span, namespace))
    elif namespace and reference.namespace_path:
        peek(resource.data, *reference.namespace_path[:-1])[reference.namespace_path[-1]] = namespace


def _replace_spans(text: str, replacements: list[tuple[Span, str]]) -> str:
    limit = len(text)
    for (start, end), new in sorted(replacements, reverse=True):
        if end <= limit:  # of two ways to read one string, only one can be followed
            text, limit = text[:start] + new + text[end:], start
    return text


def _check_seal(resource: Resource, change: Change) -> None:
    """A SealedSecret's namespace and name are part of its encryption, unless an annotation widens that."""
    if (resource.group, resource.kind) != ("bitnami.com", "SealedSecret"):
        return
    scopes = {
        key.removeprefix("sealedsecrets.bitnami.com/") for key, on in resource.annotations.items() if on == "true"
    }
    has_moved = change.old.namespace not in (None, change.new.namespace)
    is_renamed = change.old.name != change.new.name and "namespace-wide" not in scopes
    if (has_moved or is_renamed) and "cluster-wide" not in scopes:
        resource.warn(f"spec.encryptedData was sealed for {change.old}; seal it again", "leftover")


def _set_identity(resource: Resource, change: Change) -> None:
    old, new = change
    metadata = ensure_map(resource.data, "metadata")
    if new.name != old.name:
        metadata["name"] = new.name
    if new.namespace == old.namespace:
        return
    metadata["namespace"] = new.namespace
    spec = resource.data.get("spec")
    templates = [pod.template for pod in resource.pods()] + [peek(spec, "jobTemplate")]
    if isinstance(claims := peek(spec, "volumeClaimTemplates"), list):
        templates += claims
    for template in templates:
        stated = peek(template, "metadata", "namespace")
        if stated and old.namespace in (stated, None):
            template["metadata"]["namespace"] = new.namespace
