from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from postrender.api import File, RawValue, Resource, StepError, Transform, get_map, get_text
from postrender.config.raw_values import read_raw_values
from postrender.data.access import Map, peek
from postrender.data.values import copy
from postrender.edits.coercion import Coercion
from postrender.kube import field_types
from postrender.kube.resource import members


class Add(Transform):
    """Add resources at the end of the stream, or replace those of the same identity where they stand.

    The identity is the group, kind, namespace and name, and whether it is a Helm hook. A replaced resource keeps
    Helm's and kustomize's bookkeeping annotations. One that match or exclude keeps from the step stays as it is, and
    its counterpart is not added.

    Options:
        resources: Whole resources.
        file: Files of manifests. Their text is never treated as a template. Only their data is added: comments and
            layout are dropped.

    Example:
        add: {resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: extra}, data: {mode: fast}}]}
        ---
        apiVersion: v1
        kind: ServiceAccount
        metadata: {name: web}
    """

    needs_any = ("resources", "file")
    miss_reason = "another identity than those to add"

    resources: Sequence[Mapping[str, RawValue]] = ()
    file: Sequence[File] = ()

    def validate(self) -> None:
        self._pending = {id(new): new for new in self._read_all()}  # those that have no counterpart so far
        self._by_name: dict[tuple[str, str], list[Resource]] = {}
        for new in self._pending.values():
            namesakes = self._by_name.setdefault((new.kind, _name(new)), [])
            if any(_identity(other) == _identity(new) for other in namesakes):
                raise StepError(f"{new} is there twice", "keep one")
            namesakes.append(new)

    def apply(self, resource: Resource) -> bool:
        new = self._counterpart(resource)
        if new is None:
            return False
        resource.replace(copy(new.data))
        return True

    def update_references(self, resource: Resource) -> None:
        self._pending.pop(id(self._counterpart(resource)), None)

    def finish(self) -> Iterable[dict[str, Any]]:
        return [copy(new.data) for new in self._pending.values()]

    def _read_all(self) -> list[Resource]:
        found = [new for number, draft in enumerate(self.resources, 1) for new in _read(draft, f"resource {number}")]
        for file in self.file:
            documents = read_raw_values(file.content, file.name)
            if not documents:
                raise StepError(f"{file.name} contains no resources", "check that it was written")
            for number, draft in enumerate(documents, 1):
                found += _read(draft, f"document {number} of {file.name}")
        return found

    def _counterpart(self, resource: Resource) -> Resource | None:
        """The new resource with the identity of this one."""
        unsure = None
        for new in self._by_name.get((resource.kind, _name(resource)), ()):
            new.context = resource.context
            if _identity(new) == _identity(resource):
                return new
            if _identity(new)[:2] == _identity(resource)[:2] and None in (new.namespace, resource.namespace):
                unsure = new
        if unsure:
            raise StepError(
                f"it may be the {unsure} that the step adds, but only one of them states a namespace",
                "give the release's namespace with -n",
            )
        return None


def _name(resource: Resource) -> str:
    return resource.name or get_text(get_map(resource.data, "metadata"), "generateName")


def _identity(resource: Resource) -> tuple[str, bool, str | None]:
    """Among those of one kind and name."""
    return resource.group, resource.is_hook, resource.namespace


def _read(draft: Any, what: str) -> list[Resource]:
    found = []
    for path, kind in members(draft):
        if kind is None:
            raise StepError(f"{what} has no apiVersion and kind", "only whole resources can be added")
        root = field_types.of_kind(kind[0].rpartition("/")[0], kind[1])
        data: Map = {"apiVersion": kind[0], "kind": kind[1], **Coercion(root).coerce(peek(draft, *path))}
        found.append(Resource(*kind, data))
        if not _name(found[-1]):
            raise StepError(f"{what} has no metadata.name")
    return found
