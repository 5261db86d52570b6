"""The whole resources that a step adds to the stream, or puts in the place of others."""

from typing import Any

from postrender.data.access import Map, get_map, get_text, peek
from postrender.data.values import copy
from postrender.edits.coercion import Coercion
from postrender.errors import StepError
from postrender.kube import field_types
from postrender.kube.identity import IdentityIndex, ResourceId, UnknownNamespaceError
from postrender.kube.resource import Resource, members
from postrender.kube.run_context import RunContext


class NewResources:
    """Pairs new resources with those of the stream that have their identities."""

    def __init__(self, resources: list[Resource]) -> None:
        self._resources = resources
        self._present: set[int] = set()  # the positions of those that have a counterpart in the stream
        self._by_name: dict[tuple[str, str], list[int]] = {}
        self._indexes: dict[tuple[str, str], IdentityIndex[int]] = {}
        for position, new in enumerate(resources):
            self._by_name.setdefault((new.kind, name_or_prefix(new)), []).append(position)

    def set_context(self, context: RunContext) -> None:
        """Tells them -n and the stream's CRDs, on which their namespaces depend."""
        for new in self._resources:
            new.context = context
        self._indexes.clear()

    def refuse_repeats(self) -> None:
        for positions in self._by_name.values():
            if len(positions) == 1:
                continue  # the identity of a custom resource can take a look at the whole stream
            seen = set()
            for position in positions:
                identity = identity_of(self._resources[position])
                if identity in seen:
                    raise StepError(f"{identity} is given twice", "keep one")
                seen.add(identity)

    def replace(self, resource: Resource) -> bool:
        """Puts the new resource of the same identity in this one's place. Returns whether there is one."""
        position = self._counterpart(resource)
        if position is not None:
            resource.replace(copy(self._resources[position].data))
        return position is not None

    def note_present(self, resource: Resource) -> None:
        """Keeps the new resource of this one's identity from being added."""
        position = self._counterpart(resource)
        if position is not None:
            self._present.add(position)

    def absent(self) -> list[Map]:
        return [copy(new.data) for position, new in enumerate(self._resources) if position not in self._present]

    def _counterpart(self, resource: Resource) -> int | None:
        name = (resource.kind, name_or_prefix(resource))
        if name not in self._by_name:
            return None
        if name not in self._indexes:
            self._indexes[name] = IdentityIndex()
            for position in self._by_name[name]:
                self._indexes[name].add(identity_of(self._resources[position]), position)
        found = self._indexes[name].find_id(identity_of(resource))
        if found.possible:
            new = self._resources[max(found.possible)]
            raise UnknownNamespaceError(
                f"it may be the {new} that the step adds, but only one of them states a namespace"
            )
        return min(found.certain, default=None)


def read_resources(raw: Any, what: str) -> list[Resource]:
    """The resource in a raw value, or the items if it is a List. `what` names the value in errors."""
    resources = []
    for path, resource_type in members(raw):
        if resource_type is None:
            raise StepError(f"{what} has no apiVersion and kind", "only whole resources can be added")
        api_version, kind = resource_type
        group = api_version.rpartition("/")[0]
        fields = Coercion(field_types.of_kind(group, kind)).coerce(peek(raw, *path))
        data: Map = {"apiVersion": api_version, "kind": kind, **fields}
        resource = Resource(api_version, kind, data)
        if not name_or_prefix(resource):
            raise StepError(f"{what} has no metadata.name")
        resources.append(resource)
    return resources


def identity_of(resource: Resource) -> ResourceId:
    """Its id, in which a generateName counts as the name, so that a second run does not add it again."""
    return resource.id._replace(name=name_or_prefix(resource))


def name_or_prefix(resource: Resource) -> str:
    """Its name, or else the generateName from which the API server makes one."""
    return resource.name or get_text(get_map(resource.data, "metadata"), "generateName")
