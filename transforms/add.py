from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from postrender.api import (
    File,
    IdentityIndex,
    RawValue,
    Resource,
    ResourceId,
    StepError,
    Transform,
    UnknownNamespaceError,
    deep_copy,
    read_raw_values,
)
from postrender.edits.new_resources import name_or_prefix, read_resources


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
        self._new = self._read_all()
        self._positions: IdentityIndex[int] = IdentityIndex()  # in self._new
        self._has_counterpart: set[int] = set()
        for position, new in enumerate(self._new):
            if self._positions.find_id(_identity(new)).certain:
                raise StepError(f"{new} is given twice", "keep one")
            self._positions.add(_identity(new), position)

    def apply(self, resource: Resource) -> bool:
        position = self._find_new(resource)
        if position is None:
            return False
        resource.replace(deep_copy(self._new[position].data))
        return True

    def update_references(self, resource: Resource) -> None:
        # Unlike apply, this also sees the resources that the step does not select.
        position = self._find_new(resource)
        if position is not None:
            self._has_counterpart.add(position)

    def finish(self) -> Iterable[dict[str, Any]]:
        return [deep_copy(new.data) for position, new in enumerate(self._new) if position not in self._has_counterpart]

    def _read_all(self) -> list[Resource]:
        resources = []
        for number, raw in enumerate(self.resources, 1):
            resources += read_resources(raw, f"resource {number}")
        for file in self.file:
            documents = read_raw_values(file.content, file.name)
            if not documents:
                raise StepError(f"{file.name} contains no resources", "check that it was written")
            for number, raw in enumerate(documents, 1):
                resources += read_resources(raw, f"document {number} of {file.name}")
        return resources

    def _find_new(self, resource: Resource) -> int | None:
        """The position of the new resource that has the identity of this one."""
        same_name = [position for _, position in self._positions.with_name(resource.kind, name_or_prefix(resource))]
        if not same_name:
            return None
        # A namespace depends on -n and on the stream's CRDs, which validate did not know.
        candidates: IdentityIndex[int] = IdentityIndex()
        for position in same_name:
            new = self._new[position]
            new.context = resource.context
            candidates.add(_identity(new), position)
        found = candidates.find_id(_identity(resource))
        if found.possible:
            new = self._new[max(found.possible)]
            raise UnknownNamespaceError(
                f"it may be the {new} that the step adds, but only one of them states a namespace"
            )
        return min(found.certain, default=None)


def _identity(resource: Resource) -> ResourceId:
    """Its id, in which a generateName counts as the name, so that a second run does not add it again."""
    return resource.id._replace(name=name_or_prefix(resource))
