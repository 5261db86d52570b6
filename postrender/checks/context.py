"""What the rules read: the resources that they asked for, from the stream and from the saved objects."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from postrender.checks.crd_scopes import CrdScopes
from postrender.checks.inputs import KindFilter, KindTest
from postrender.checks.manifest import Location, Manifest
from postrender.data.access import ShapeError, get_map, path_of
from postrender.data.paths import format_path
from postrender.edits.webhooks.opt_outs import PodSelectors
from postrender.errors import Error, StepError
from postrender.kube.identity import IdentityIndex
from postrender.kube.resource import Resource
from postrender.kube.taints import TaintPattern, node_taints
from postrender.kube.webhooks.admission import Namespaces, Webhook, webhooks_in

AnyResource = TypeVar("AnyResource", bound=Resource)
Result = TypeVar("Result")


class Definition(NamedTuple):
    """A CRD that has not been parsed, since they are large."""

    resource: Resource
    location: Location
    is_saved: bool


def _no_location(resource: Resource) -> Location:
    return Location("<input>", 0)


class CheckContext:
    """Three lists of manifests, and the look-ups that rules share.

    stream   what is about to be applied; only these get findings
    saved    what --context gave: objects saved from the cluster, or the previous release
    cluster  both, without the saved objects that the stream replaces
    """

    def __init__(
        self,
        stream: Iterable[AnyResource],
        saved: Iterable[AnyResource] = (),
        *,
        kinds: Iterable[KindTest],
        taints: Sequence[TaintPattern] = (),
        locate: Callable[[AnyResource], Location] = _no_location,
    ) -> None:
        """Keeps the resources that `kinds` asks for. `taints` are those that every node has at start-up."""
        self.taints = taints
        self.notes: list[str] = []  # what the rules could not see; for stderr, and never a reason to fail
        self._current: Manifest | None = None
        self._results: dict[object, Any] = {}

        kind_filter = KindFilter(kinds)
        scopes = CrdScopes()
        self.definitions: dict[str, Definition] = {}  # by name; a saved one outranks that of the stream
        self.saved = _load(saved, kind_filter, scopes, self.definitions, locate, is_saved=True)
        self.stream = _load(stream, kind_filter, scopes, self.definitions, locate, is_saved=False)

        # An identity depends on the kind's scope, so none is asked for until all CRDs have been seen.
        with self.locate_errors():
            self._saved_index = self._index(self.saved)
            self._stream_index = self._index(self.stream)
        replaced = {old for new in self.stream for old in self.previous_versions(new)}
        self.cluster = self.stream + [old for old in self.saved if old not in replaced]
        self._cluster_index = self._index(self.cluster)

    def each(self, manifests: Iterable[Manifest]) -> Iterator[Manifest]:
        """Yields the manifests. An error in the body of a loop over this is reported at the current one."""
        outer = self._current
        for manifest in manifests:
            self._current = manifest
            yield manifest
        self._current = outer

    @contextmanager
    def reading(self, manifest: Manifest | None) -> Iterator[None]:
        """As `each`, for one manifest."""
        outer, self._current = self._current, manifest
        yield
        self._current = outer

    def once(self, compute: Callable[["CheckContext"], Result]) -> Result:
        """What `compute` gives for this context, such as an index that several rules share."""
        if compute not in self._results:
            self._results[compute] = compute(self)
        result: Result = self._results[compute]
        return result

    @contextmanager
    def locate_errors(self) -> Iterator[None]:
        """Adds the manifest and its place to an error about a malformed field."""
        self._current = None
        try:
            yield
        except StepError as error:
            manifest = self._manifest_with(error)
            if manifest is None:
                raise
            raise _located(error, manifest, manifest.place) from None

    def find(self, kind: str, name: str, namespace: str | None, group: str = "") -> list[Manifest]:
        """The cluster's objects that a reference means, or may mean where a namespace is unknown."""
        return _matches(self._cluster_index, kind, name, namespace, group)

    def previous_versions(self, manifest: Manifest) -> list[Manifest]:
        """The saved objects that applying it replaces, or may replace where a namespace is unknown."""
        return _matches(self._saved_index, manifest.kind, manifest.name, manifest.namespace, manifest.group)

    def namespaces_with_same_name(self, manifest: Manifest) -> Collection[str | None]:
        """The namespaces in which the stream has a resource of its kind and name."""
        return self._stream_index.namespaces_of(manifest.kind, manifest.name)

    def has_duplicate(self, manifest: Manifest) -> bool:
        """Whether another resource of the stream has its kind, name and namespace."""
        return len(self._stream_index.find(manifest.kind, manifest.name, manifest.namespace).certain) > 1

    @cached_property
    def has_several_namespaces(self) -> bool:
        """Whether the stream's resources all state a namespace, and not the same one."""
        stated = {manifest.stated_namespace for manifest in self.stream if not manifest.is_cluster_scoped}
        return len(stated) > 1 and "" not in stated

    @cached_property
    def namespaces(self) -> Namespaces:
        return Namespaces(self.each(self.saved + self.stream))

    @cached_property
    def nodes_by_taints(self) -> dict[tuple[TaintPattern, ...], list[Manifest]]:
        """Even a large cluster has few combinations of taints. A rule that uses this declares "Node"."""
        groups = defaultdict(list)
        for manifest in self.each(self.cluster):
            if (manifest.group, manifest.kind) == ("", "Node"):
                taints = node_taints(get_map(manifest.data, "spec"))
                groups[tuple(taints)].append(manifest)
        return dict(groups)

    @cached_property
    def fail_closed_webhooks(self) -> list[tuple[Manifest, Webhook]]:
        """The webhooks that refuse a request when they cannot be reached, each with its configuration."""
        found = []
        for configuration in self.each(self.cluster):
            for webhook in webhooks_in(configuration):
                if webhook.fails_closed:
                    found.append((configuration, webhook))
        return found

    @cached_property
    def pod_selectors(self) -> PodSelectors:
        return PodSelectors(self.each(self.cluster))

    def _index(self, manifests: list[Manifest]) -> IdentityIndex[Manifest]:
        index: IdentityIndex[Manifest] = IdentityIndex()
        for manifest in self.each(manifests):
            index.add(manifest.id, manifest)
        return index

    def _manifest_with(self, error: StepError) -> Manifest | None:
        """The manifest that contains the malformed field, or else the one that is being read."""
        if isinstance(error, ShapeError):
            for manifest in self.stream + self.saved:
                if path_of(error.parent, manifest.data) is not None:
                    return manifest
        return self._current


def _load(
    resources: Iterable[AnyResource],
    kind_filter: KindFilter,
    scopes: CrdScopes,
    definitions: dict[str, Definition],
    locate: Callable[[AnyResource], Location],
    is_saved: bool,
) -> list[Manifest]:
    manifests = []
    for resource in resources:
        scopes.add(resource)
        try:
            if not resource.dropped and resource.kind == "CustomResourceDefinition":
                with suppress(StepError):  # with malformed metadata it defines nothing
                    definitions.setdefault(resource.name, Definition(resource, locate(resource), is_saved))
            if not resource.dropped and kind_filter.accepts(resource):
                context = resource.context._replace(custom_kinds=scopes)
                manifests.append(Manifest(resource, context, locate(resource), is_saved))
        except StepError as error:
            raise _located(error, resource, locate(resource).place) from None
    return manifests


def _matches(index: IdentityIndex[Manifest], kind: str, name: str, namespace: str | None, group: str) -> list[Manifest]:
    if not name:
        return []  # two resources with a generateName are never the same object
    found = index.find(kind, name, namespace, group)
    return found.certain or found.possible


def _located(error: StepError, resource: Resource, place: str) -> Error:
    if not isinstance(error, ShapeError):
        return Error(f"{resource}: {error.message}", *error.hints, where=place)
    parent_path = path_of(error.parent, resource.data) or ()
    path = format_path((*parent_path, error.key))
    return Error(f"{resource}: {path} {error.problem}", "fix the manifest", where=place)
