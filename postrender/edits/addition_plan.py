"""Works out what `add` with `each` adds for the resources of a stream."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress

from postrender.data.values import same
from postrender.edits.new_resources import NewResources, identity_of
from postrender.errors import Error, StepError
from postrender.kube.identity import ResourceId
from postrender.kube.resource import Resource


class _Source:
    """A resource that the step selects, and its results."""

    def __init__(self, resource: Resource) -> None:
        self.identity = identity_of(resource)
        self.results: dict[ResourceId, Resource] = {}
        self.error: Error | None = None


class AdditionPlan:
    """A source's failure waits until the step comes to that resource, so that `onError: warn` spares the others."""

    def __init__(self, resources_for: Callable[[Resource], list[Resource]]) -> None:
        self._resources_for = resources_for
        self._sources: dict[Hashable, _Source] = {}  # by serial
        self._usual_namespace: str | None = None  # that of most resources, and so probably the release's

    def make(self, stream: Iterable[Resource], selects: Callable[[Resource], bool]) -> NewResources:
        sources = {}
        namespaces: Counter[str | None] = Counter()
        for resource in stream:
            with suppress(StepError):  # malformed metadata is an error only for a step that needs it
                namespaces[resource.namespace] += 1
            if selects(resource):
                sources[resource.serial] = self._evaluate(resource)
        del namespaces[""]  # cluster-scoped
        self._usual_namespace = max(namespaces, key=namespaces.__getitem__, default=None)

        # A second run must not add a Service for the Service that the first one added.
        results = {result for source in sources.values() for result in source.results if result != source.identity}
        self._sources = {serial: source for serial, source in sources.items() if source.identity not in results}

        planned: dict[ResourceId, tuple[Resource, _Source]] = {}
        for source in self._sources.values():
            for identity, new in source.results.items():
                if identity in planned and not same(planned[identity][0].data, new.data):
                    source.error = StepError(
                        f"{identity} is added for {planned[identity][1].identity} too, with other content",
                        "give each its own name or namespace, such as ${{ resource.metadata.name }}",
                    )
            if source.error is None:
                for identity, new in source.results.items():
                    planned.setdefault(identity, (new, source))
        return NewResources([new for new, _ in planned.values()])

    def report(self, resource: Resource) -> bool:
        """Raises or warns of what the plan found for a selected resource. Returns whether that is a source."""
        source = self._sources.get(resource.serial)
        if source is None:
            return False
        if source.error:
            raise source.error
        namespace = resource.namespace
        if namespace and namespace != (resource.context.default_namespace or self._usual_namespace):
            for new in source.results.values():
                if not (new.stated_namespace or new.is_cluster_scoped):
                    resource.warn(
                        f"the {new} that is added for it states no namespace, so it may not end up in {namespace}\n"
                        "  write namespace: ${{ resource.metadata.namespace }} in its metadata",
                        "namespace-left-out",
                    )
        return True

    def _evaluate(self, resource: Resource) -> _Source:
        source = _Source(resource)
        try:
            for new in self._resources_for(resource):
                new.context = resource.context
                if new.data["metadata"].get("namespace", "") is None:
                    del new.data["metadata"]["namespace"]
                if identity_of(new) in source.results:
                    raise StepError(f"{identity_of(new)} is given twice", "keep one")
                source.results[identity_of(new)] = new
        except Error as error:
            if error.aborts_run:
                raise
            source.error, source.results = error, {}
        return source
