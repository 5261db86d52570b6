"""What the rules look at: the objects that matter to them, from the stream and from the context."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from postrender.data.access import ShapeError, get_map, path_of
from postrender.data.paths import format_path
from postrender.edits.kubeadm import is_kubeadm
from postrender.edits.opt_outs import PodSelectors
from postrender.engine.document import Document
from postrender.engine.entry import Entry
from postrender.errors import Error, StepError
from postrender.kube.admission import Namespaces, Webhook, is_configuration, webhooks_in
from postrender.kube.resource import Resource
from postrender.kube.taints import TaintPattern, node_taints

IGNORE = "postrender.dev/ignore"
CILIUM_CONFIG = "cilium-config"


class Manifest(Resource):
    """A resource and where it came from, without its document's text."""

    def __init__(self, entry: Entry, is_context: bool) -> None:
        super().__init__(entry.api_version, entry.kind, entry.data, entry.context)
        self.is_context = is_context
        self.line = entry.line
        self.place = entry.document.place(self.line)

    @property
    def ignored_rules(self) -> list[str]:
        return self.annotations.get(IGNORE, "").replace(",", " ").split()


class Manifests:
    """`stream` is reported on. `context` is only read. `cluster` is both, once the stream is applied."""

    def __init__(self, stream: Iterable[Document], context: Iterable[Document], taints: Sequence[TaintPattern]) -> None:
        self.taints = taints
        self.context = list(_relevant(context, is_context=True))
        self.stream = list(_relevant(stream, is_context=False))
        self._namesakes: dict[tuple[str, str], Counter[str | None]] = defaultdict(Counter)
        for manifest in self.stream:
            self._namesakes[manifest.kind, manifest.name][manifest.namespace] += 1
        self._in_context = _Index(self.context)
        replaced = {old.serial for new in self.stream for old in self.previous(new)}
        self.cluster = [*self.stream, *(old for old in self.context if old.serial not in replaced)]
        self._in_cluster = _Index(self.cluster)
        self._current: Manifest | None = None

    def each(self, manifests: Iterable[Manifest]) -> Iterator[Manifest]:
        """Inside `locating`, a fault that is met in the loop's body is reported at that manifest."""
        outer = self._current
        for self._current in manifests:
            yield self._current
        self._current = outer

    @contextmanager
    def locating(self) -> Iterator[None]:
        self._current = None
        try:
            yield
        except StepError as error:
            if isinstance(error, ShapeError):
                owners = (m for m in (*self.stream, *self.context) if path_of(error.parent, m.data) is not None)
                self._current = next(owners, self._current)
            raise _located(error, self._current, self._current.place) if self._current else error from None

    def find(self, kind: str, name: str, namespace: str | None) -> list[Manifest]:
        """The objects of the core group that are, or for want of a namespace may be, the one named."""
        return self._in_cluster.find(("", kind, name), namespace)

    def previous(self, manifest: Manifest) -> list[Manifest]:
        """What applying it would, or for want of a namespace might, replace."""
        return self._in_context.find(_key(manifest), manifest.namespace)

    def namesakes(self, manifest: Manifest) -> Counter[str | None]:
        """How often the stream has its kind and name, in each namespace."""
        return self._namesakes[manifest.kind, manifest.name]

    @cached_property
    def has_several_namespaces(self) -> bool:
        """Whether the stream's resources state their namespaces, and not all the same."""
        stated = {manifest.stated_namespace for manifest in self.stream if not manifest.is_cluster_scoped}
        return len(stated) > 1 and "" not in stated

    @cached_property
    def namespaces(self) -> Namespaces:
        return Namespaces(self.each((*self.context, *self.stream)))

    @cached_property
    def nodes(self) -> dict[tuple[TaintPattern, ...], list[Manifest]]:
        """The Nodes by their taints, of which even a large cluster has few combinations."""
        groups = defaultdict(list)
        for manifest in self.each(self.cluster):
            if (manifest.group, manifest.kind) == ("", "Node"):
                groups[tuple(node_taints(get_map(manifest.data, "spec")))].append(manifest)
        return dict(groups)

    @cached_property
    def closed_webhooks(self) -> list[tuple[Manifest, Webhook]]:
        """Those that refuse a request when they cannot be reached, each with its configuration."""
        return [(owner, hook) for owner in self.each(self.cluster) for hook in webhooks_in(owner) if hook.fails_closed]

    @cached_property
    def pod_selectors(self) -> PodSelectors:
        return PodSelectors(self.each(self.cluster))


class _Index:
    def __init__(self, manifests: Iterable[Manifest]) -> None:
        self._by_name: dict[tuple[str, str, str], dict[str | None, list[Manifest]]] = defaultdict(dict)
        for manifest in manifests:
            if manifest.name:
                self._by_name[_key(manifest)].setdefault(manifest.namespace, []).append(manifest)

    def find(self, key: tuple[str, str, str], namespace: str | None) -> list[Manifest]:
        found = self._by_name.get(key, {})
        if namespace in found:
            return found[namespace]
        return found.get(None, []) if namespace is not None else [one for twins in found.values() for one in twins]


def _key(manifest: Manifest) -> tuple[str, str, str]:
    return manifest.group, manifest.kind, manifest.name


def _relevant(documents: Iterable[Document], is_context: bool) -> Iterator[Manifest]:
    for document in documents:
        for entry in document.entries:
            try:
                if not entry.dropped and _matters(entry):
                    entry.name, entry.namespace  # noqa: B018 (malformed metadata fails here, where its place is known)
                    yield Manifest(entry, is_context)
            except StepError as error:
                raise _located(error, entry, document.place(entry.line)) from None


def _matters(resource: Resource) -> bool:
    """Most of a chart's bytes are in definitions and ConfigMaps, which this leaves unparsed."""
    if resource.kind == "ConfigMap":
        return resource.name == CILIUM_CONFIG
    kinds = ("Namespace", "Node", "Service", "NetworkPolicy", "PodDisruptionBudget", "PodMonitor")
    return resource.kind in kinds or is_configuration(resource) or is_kubeadm(resource) or bool(resource.pods())


def _located(error: StepError, resource: Resource, place: str) -> Error:
    if not isinstance(error, ShapeError):
        return Error(f"{resource}: {error.message}", *error.hints, where=place)
    path = format_path((*(path_of(error.parent, resource.data) or ()), error.key))
    return Error(f"{resource}: {path} {error.fault}", "fix the manifest", where=place)
