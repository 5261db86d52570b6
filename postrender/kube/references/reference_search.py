"""Answers "what does this resource name?", from the table in reference_fields.yaml."""

import re
from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple

from postrender.data.access import Map, path_of, peek
from postrender.data.values import Path
from postrender.kube import kinds
from postrender.kube.identity import Lookup, ResourceId, Value
from postrender.kube.references.reference_table import (
    POD_SPEC,
    Row,
    conventional_rows,
    label_rows,
    may_create,
    rows_for,
    table,
)
from postrender.kube.resource import Resource
from postrender.kube.texts import texts_in

ANY_NAMESPACE = "*"
Span = tuple[int, int]
# Maps that may have a name and a namespace without pointing to anything.
_NO_REFERENCES = ("metadata", "labels", "annotations", "matchLabels", "data", "stringData")


class Reference(NamedTuple):
    """One object that a string names. Whether that object exists is not known here."""

    path: Path  # of the string
    kind: str  # "" where the field does not tell
    name: str
    # "" for a cluster-scoped kind, None for the release's where that is unknown, or ANY_NAMESPACE.
    namespace: str | None
    group: str | None  # None where any will do
    is_optional: bool  # it says `optional: true`
    creates: bool  # the object is made for the resource, as a Certificate's Secret is
    is_read_by_pod: bool  # its contents reach the containers, as variables or files
    plurals: tuple[str, ...]  # in place of a kind, the `resources` of an RBAC rule

    # Where it is written.
    name_span: Span
    namespace_span: Span | None  # if the namespace is in the same string
    namespace_path: Path | None  # if the namespace is in a field of its own, or may be put there
    is_namespace_stated: bool  # otherwise it is that of the resource

    def accepts(self, identity: ResourceId) -> bool:
        """Whether the identity has a kind that this can name."""
        if self.plurals:
            return "*" in self.plurals or any(plural in self.plurals for plural in kinds.likely_plurals(identity.kind))
        if not self.kind:  # the parameters of an admission policy
            return identity.kind == "ConfigMap" or not kinds.is_built_in(identity.group)
        return identity.kind == self.kind and self.group in (None, identity.group)


class CreatedObject(NamedTuple):
    """An object that a controller makes beside a resource, as cert-manager makes a Certificate's Secret."""

    kind: str
    name: str  # "" if it is named after the resource

    def identity(self, owner: ResourceId) -> ResourceId:
        return owner._replace(group="", kind=self.kind, name=self.name or owner.name)


class ReferenceTargets(Generic[Value]):
    """Values filed under identities, for looking up what references mean."""

    def __init__(self) -> None:
        self._by_name: dict[str, dict[str | None, list[tuple[ResourceId, Value]]]] = {}

    def add(self, identity: ResourceId, value: Value) -> None:
        self._by_name.setdefault(identity.name, {}).setdefault(identity.namespace, []).append((identity, value))

    def resolve(self, reference: Reference) -> Lookup[Value]:
        return self.find(reference.name, reference.namespace, reference.accepts)

    def find(self, name: str, namespace: str | None, accepts: Callable[[ResourceId], bool]) -> Lookup[Value]:
        by_namespace = self._by_name.get(name, {})

        def values_in(*places: str | None) -> list[Value]:
            entries = (entry for place in places for entry in by_namespace.get(place, ()))
            return [value for identity, value in entries if accepts(identity)]

        if namespace == ANY_NAMESPACE:
            return Lookup(values_in(*by_namespace), [])
        # Only its CRD tells that a custom kind has no namespace.
        if certain := values_in(namespace) or values_in(""):
            return Lookup(certain, [])
        return Lookup([], values_in(*by_namespace) if namespace is None else values_in(None))


def find_references(resource: Resource) -> list[Reference]:
    """All that the resource names, in the order of its fields. A field of the wrong type names nothing."""
    home = resource.namespace or resource.context.default_namespace or None
    pod_paths = [path_of(pod.template["spec"], resource.data) for pod in resource.pods()]
    is_custom = not kinds.is_built_in(resource.group)
    references: list[Reference] = []
    for path, text, _, holder in texts_in(_searched_part(resource)):
        keys = tuple([key for key in path if isinstance(key, str)])
        rows = _pod_rows(path, pod_paths) or rows_for(resource.group, resource.kind, keys)
        if not rows and is_custom and _is_conventional(keys, holder):
            rows = conventional_rows(keys)
        for row in rows or label_rows(_selected_label(keys, holder)):
            applies = all(holder.get(key) == value for key, value in row.when.items())
            if applies and not (row.unless and peek(resource.data, *row.unless)):
                references += _read(row, path, holder, text, home)
    return references


def created_objects(resource: Resource) -> list[CreatedObject]:
    if not may_create(resource.group, resource.kind):
        return []
    return [
        CreatedObject(reference.kind, "" if reference.path == ("metadata", "name") else reference.name)
        for reference in find_references(resource)
        if reference.creates
    ]


def pod_references(resource: Resource, spec: Map) -> list[Reference]:
    """Those that the resource has in one pod spec."""
    start = path_of(spec, resource.data)
    if start is None:
        return []
    return [reference for reference in find_references(resource) if reference.path[: len(start)] == start]


def _searched_part(resource: Resource) -> Map:
    if resource.kind == "CustomResourceDefinition":  # most are large and name nothing, so they are not parsed
        has_webhook = resource.may_contain("clientConfig") or resource.may_contain("webhookClientConfig")
        conversion = peek(resource.data, "spec", "conversion") if has_webhook else None
        return {"metadata": {"annotations": resource.annotations}, "spec": {"conversion": conversion}}
    skipped = ("status",) if resource.group else ("status", "data", "stringData", "binaryData")
    return {key: value for key, value in resource.data.items() if key not in skipped}


def _pod_rows(path: Path, pod_paths: list[Path | None]) -> tuple[Row, ...]:
    for start in pod_paths:
        if start is not None and path[: len(start)] == start:
            return rows_for("", POD_SPEC, tuple(key for key in path[len(start) :] if isinstance(key, str)))
    return ()


def _is_conventional(keys: tuple[str, ...], holder: Map) -> bool:
    return keys[-1] == "name" and len(keys) > 1 and keys[-2] not in _NO_REFERENCES and bool(_text(holder, "namespace"))


def _selected_label(keys: tuple[str, ...], holder: Map) -> object:
    """The key of the label for which a selector, in whatever kind, gives a value here."""
    if keys[-2:] == ("matchExpressions", "values"):
        return holder.get("key")
    return keys[-1] if keys[-2:-1] in (("matchLabels",), ("selector",)) else None


def _read(row: Row, path: Path, holder: Map, text: str, home: str | None) -> Iterator[Reference]:
    namespace_key = row.namespace_field.replace("+", str(path[-1]))
    for found in row.form.finditer(text):
        kind, group = _type_of(row, holder, found)
        plurals = _texts(holder, row.plurals_field)
        if not kind and (row.kind_field or (row.plurals_field and not plurals)):
            continue
        for name_span, namespace_span in _spans(found):
            stated = text[slice(*namespace_span)] if namespace_span else _text(holder, namespace_key)
            has_field = not namespace_span and bool(stated or row.adds_namespace)
            if kinds.is_known_cluster_scoped(kind, group):
                namespace: str | None = ""
            else:
                namespace = stated or (ANY_NAMESPACE if row.any_namespace else home)
            yield Reference(
                path=path,
                kind=kind,
                name=text[slice(*name_span)],
                namespace=namespace,
                group=group,
                is_optional=holder.get("optional") is True,
                creates=row.creates,
                is_read_by_pod=row.is_read_by_pod,
                plurals=tuple(plural.partition("/")[0] for plural in plurals),
                name_span=name_span,
                namespace_span=namespace_span,
                namespace_path=(*path[:-1], namespace_key) if has_field else None,
                is_namespace_stated=bool(stated),
            )


def _spans(found: re.Match[str]) -> list[tuple[Span, Span | None]]:
    """Where the name and the namespace are, for each way to read the match."""
    groups = found.groupdict()
    if "joined" in groups:
        start, end = found.span("joined")
        dashes = [position for position in range(start, end) if found.string[position] == "-"]
        return [((dash + 1, end), (start, dash)) for dash in dashes]
    return [(found.span("name"), found.span("namespace") if groups.get("namespace") else None)]


def _type_of(row: Row, holder: Map, found: re.Match[str]) -> tuple[str, str | None]:
    kind, group = row.kind, row.group
    if "kind" in found.groupdict():
        kind, group = found["kind"], found["group"]
    elif row.kind_field:
        kind = _text(holder, row.kind_field) or kind
        stated_group = _text(holder, "group") or _text(holder, "apiGroup")
        stated_group = stated_group or _text(holder, "apiVersion").rpartition("/")[0]
        group = stated_group or (group if kind == row.kind else None)
    # Built-in kinds have moved between groups, and some fields write "core".
    if not group or group == "core" or kinds.is_built_in(group):
        return kind, "" if kind in table()["coreKinds"] else None
    return kind, group


def _text(holder: Map, key: str) -> str:
    value = holder.get(key) if key else None
    return value if isinstance(value, str) else ""


def _texts(holder: Map, key: str) -> list[str]:
    values = holder.get(key) if key else None
    return [value for value in values if isinstance(value, str)] if isinstance(values, list) else []
