from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from postrender.api import File, RawValue, Resource, StepError, Stream, Transform, read_raw_values
from postrender.edits.addition_plan import AdditionPlan
from postrender.edits.new_resources import NewResources, read_resources


class Add(Transform):
    """Add resources at the end of the stream, or replace those of the same identity where they stand.

    The identity is the group, kind, namespace and name, and whether it is a Helm hook. A replaced resource keeps
    Helm's and kustomize's bookkeeping annotations. One that match or exclude keeps from the step stays as it is, and
    its counterpart is not added.

    With each, match and expect are about the resources to add something for, and any resource can be replaced. Equal
    results are added once, and nothing is added for a resource that is itself a result, so a second run changes
    nothing. A result does not inherit a namespace: write `${{ resource.metadata.namespace | default(none) }}`.

    Options:
        resources: Whole resources.
        file: Files of manifests. Their text is never treated as a template. Only their data is added: comments and
            layout are dropped.
        each: Add them once for each matched resource, which their expressions can read as `resource` and `pod`.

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
    each: bool = False

    def validate(self) -> None:
        self._new = NewResources(self._read_all())
        self._new.refuse_repeats()

    def apply(self, resource: Resource) -> bool:
        return self._new.replace(resource)

    def update_references(self, resource: Resource) -> None:
        # Unlike apply, this also sees the resources that the step does not select.
        self._new.note_present(resource)

    def finish(self) -> Iterable[dict[str, Any]]:
        return self._new.absent()

    def _check_in_run(self, context: Any) -> None:
        self._new.set_context(context)
        self._new.refuse_repeats()

    def _once_for_each(self, options_for: Callable[[Resource], Any]) -> Transform | None:
        return _AddForEach(lambda source: options_for(source)._read_all()) if self.each else None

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


class _AddForEach(Transform):
    """Runs in the place of an Add that has `each`."""

    miss_reason = "the identity of a resource that the step adds"

    def __init__(self, resources_for: Callable[[Resource], list[Resource]]) -> None:
        super().__init__()
        self._plan = AdditionPlan(resources_for)

    def prepare(self, stream: Stream) -> None:
        self._new = self._plan.make(stream, stream.selects)

    def apply(self, resource: Resource) -> bool:
        return self._plan.report(resource)

    def update_references(self, resource: Resource) -> None:
        self._new.note_present(resource)
        self._new.replace(resource)

    def finish(self) -> Iterable[dict[str, Any]]:
        return self._new.absent()
