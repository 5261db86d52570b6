"""Writes the `target` of a kustomize patch so that it selects one resource of the stream and no other."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from postrender.data.access import Map, get_map, get_maps, get_text
from postrender.engine.document import Document
from postrender.errors import Error
from postrender.kube.resource import Resource


class Identity(NamedTuple):
    group: str
    kind: str
    name: str
    namespace: str  # as stated, since kustomize knows no other
    is_hook: bool

    @classmethod
    def of(cls, data: Map) -> Identity:
        return cls.of_resource(Resource(get_text(data, "apiVersion"), get_text(data, "kind"), data))

    @classmethod
    def of_resource(cls, resource: Resource) -> Identity:
        namespace = get_text(get_map(resource.data, "metadata"), "namespace")
        return cls(resource.group, resource.kind, resource.name, namespace, resource.is_hook)

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}{'/' * bool(self.namespace)}{self.name or '(unnamed)'}"


class Roster:
    """The identities that each resource had and has. A target selects by either."""

    def __init__(self) -> None:
        self._namesakes: dict[tuple[str, str], list[tuple[Hashable, Identity]]] = {}
        self.bare_subjects: set[str] = set()  # the names that a RoleBinding gives without a namespace

    def note(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            for entry in document.entries:
                # A definition's name is unique by rule, and parsing them all would take most of the run.
                if entry.kind != "CustomResourceDefinition":
                    self.add(entry, Identity.of_resource(entry))
                for subject in get_maps(entry.data, "subjects") if entry.kind == "RoleBinding" else ():
                    if not subject.get("namespace"):
                        self.bare_subjects.add(get_text(subject, "name"))
            yield document

    def add(self, resource: Resource, identity: Identity) -> None:
        self._namesakes.setdefault((identity.kind, identity.name), []).append((resource.serial, identity))

    def target(self, serial: Hashable, identity: Identity) -> dict[str, str]:
        """It names no version, so that it still selects the resource after a chart has moved to a newer one."""
        if not (identity.name and identity.kind):
            raise Error(f"cannot export {identity}: a patch needs a kind and a name", "exclude it from the steps")
        others = [other for owner, other in self._namesakes[identity.kind, identity.name] if owner != serial]
        # An empty field selects anything. To kustomize, a resource that states no namespace is in 'default'.
        group = identity.group or ("^$" if any(other.group for other in others) else "")
        others = [other for other in others if other.group == identity.group]
        namespace = identity.namespace or ("default" if any(other.namespace for other in others) else "")
        if any((other.namespace or "default") == (identity.namespace or "default") for other in others):
            raise Error(
                f"cannot export {identity}: another resource has or gets the same kind, namespace and name",
                "kustomize cannot tell them apart; if one is a Helm hook, render with --no-hooks",
            )
        name = re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", identity.name)  # kustomize reads a regular expression
        fields = {"group": group, "kind": identity.kind, "name": name, "namespace": namespace}
        return {key: value for key, value in fields.items() if value}
