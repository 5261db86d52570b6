"""What makes two resources the same object, also where one of them states no namespace."""

from collections.abc import Collection, Iterator
from typing import Generic, NamedTuple, TypeVar

from postrender.errors import StepError

Value = TypeVar("Value")


class ResourceId(NamedTuple):
    """The identity of a resource. A Helm hook may stand beside an ordinary resource of its name, so it has another."""

    group: str
    kind: str
    # "" for a cluster-scoped kind. None for the release's namespace, where neither the resource nor -n gives it.
    namespace: str | None
    name: str
    is_hook: bool = False

    def __str__(self) -> str:
        name = self.name or "(unnamed)"
        if self.namespace:
            return f"{self.kind} {self.namespace}/{name}"
        return f"{self.kind} {name}"


class UnknownNamespaceError(StepError):
    """A result depends on the name of the namespace that resources share if they state none."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "give the release's namespace with -n (in Python, namespace=)")


class Lookup(Generic[Value]):
    """What an IdentityIndex has for a name."""

    def __init__(self, certain: list[Value], possible: list[Value]) -> None:
        self.certain = certain
        # Filled only if none is certain: those that would be meant if the unknown namespace were the other one.
        self.possible = possible


class IdentityIndex(Generic[Value]):
    """Values filed under the identities of resources. Several may share one."""

    def __init__(self) -> None:
        self._by_name: dict[tuple[str, str], dict[str | None, list[tuple[ResourceId, Value]]]] = {}

    def add(self, identity: ResourceId, value: Value) -> None:
        by_namespace = self._by_name.setdefault((identity.kind, identity.name), {})
        by_namespace.setdefault(identity.namespace, []).append((identity, value))

    def find(
        self, kind: str, name: str, namespace: str | None, group: str | None = None, is_hook: bool | None = None
    ) -> Lookup[Value]:
        """Looks up a reference. Without `group` or `is_hook`, any will do."""
        by_namespace = self._by_name.get((kind, name), {})

        def values_in(place: str | None) -> list[Value]:
            return [
                value
                for identity, value in by_namespace.get(place, ())
                if group in (None, identity.group) and is_hook in (None, identity.is_hook)
            ]

        if certain := values_in(namespace):
            return Lookup(certain, [])
        if namespace is None:
            return Lookup([], [value for place in by_namespace for value in values_in(place)])
        return Lookup([], values_in(None))

    def find_id(self, identity: ResourceId) -> Lookup[Value]:
        """Looks up a whole identity."""
        return self.find(identity.kind, identity.name, identity.namespace, identity.group, identity.is_hook)

    def namespaces_of(self, kind: str, name: str) -> Collection[str | None]:
        """The namespaces that have something of this kind and name."""
        return self._by_name.get((kind, name), {}).keys()

    def with_name(self, kind: str, name: str) -> Iterator[tuple[ResourceId, Value]]:
        """All of this kind and name, in any group and namespace."""
        for entries in self._by_name.get((kind, name), {}).values():
            yield from entries
