"""The stream index: what can be known only from the whole stream."""

from collections.abc import Iterator
from functools import cached_property

from postrender.data.access import Map, peek
from postrender.data.values import freeze, thaw
from postrender.engine.document import Document
from postrender.engine.entry import Entry
from postrender.engine.recording import Recording
from postrender.errors import StepError
from postrender.kube import kinds
from postrender.kube.identity import IdentityIndex, Lookup
from postrender.kube.run_context import RunContext

_CRD = "CustomResourceDefinition"
_Location = tuple[int, int]  # a document's number in the recording, and an entry's index in the document


class _CustomKind:
    def __init__(self, is_cluster_scoped: bool, crd: _Location) -> None:
        self.is_cluster_scoped = is_cluster_scoped
        self.crd = crd


class StreamIndex:
    """The identities, scopes and CRDs of the stream as it enters one pass. No step of that pass changes an answer.

    Each part is built on the first question about it, which reads the stream to its end.
    """

    def __init__(self, recording: Recording, context: RunContext) -> None:
        self._recording = recording
        self.context = context._replace(custom_kinds=self)  # for the resources of the pass
        self._custom_kinds: dict[tuple[str, str], _CustomKind] = {}
        self._last_opened: tuple[int, Document] | None = None
        self._parsed_crds: dict[_Location, bytes] = {}  # frozen, which takes a tenth of the memory

    def resources(self) -> Iterator[Entry]:
        """Copies of the resources that steps can see."""
        for _, entry in self._located_resources():
            yield entry

    def all_entries(self) -> Iterator[Entry]:
        """As `resources`, with the dropped ones."""
        for _, document in self._recording.replay(self.context):
            yield from (entry for entry in document.entries if not entry.is_exempt)

    def find(self, kind: str, name: str, namespace: str | None, group: str | None = None) -> Lookup[Entry]:
        """Copies of the resources that a reference means."""
        found = self.identities.find(kind, name, namespace, group)
        return Lookup(list(map(self.load, found.certain)), list(map(self.load, found.possible)))

    def is_cluster_scoped(self, group: str, kind: str) -> bool:
        custom_kind = self._custom_kind(group, kind)
        return custom_kind is not None and custom_kind.is_cluster_scoped

    def crd(self, group: str, kind: str) -> Map | None:
        """The CRD of a kind, for reading only. None if the stream has none, or if it was dropped."""
        custom_kind = self._custom_kind(group, kind)
        if custom_kind is None:
            return None
        if custom_kind.crd not in self._parsed_crds:
            entry = self.load(custom_kind.crd)
            self._parsed_crds[custom_kind.crd] = b"" if entry.dropped else freeze(entry.data)
        frozen = self._parsed_crds[custom_kind.crd]
        return thaw(frozen) if frozen else None

    @cached_property
    def identities(self) -> IdentityIndex[_Location]:
        identities: IdentityIndex[_Location] = IdentityIndex()
        for location, entry in self._located_resources():
            try:
                identities.add(entry.id, location)
            except StepError:
                continue  # with malformed metadata it has no identity
        return identities

    @cached_property
    def _unread_crds(self) -> dict[str, dict[str, _Location]]:
        """By group and plural, which the name tells. CRDs are most of a chart, so each is parsed only if it must be.

        A dropped one counts too: a kind keeps its scope when its CRD is installed by other means.
        """
        unread: dict[str, dict[str, _Location]] = {}
        for number, document in self._recording.replay(self.context, containing=_CRD.encode()):
            for place, entry in enumerate(document.entries):
                if entry.kind != _CRD:
                    continue
                if entry.path:  # the items of a List have been parsed anyway
                    self._read_crd(entry, (number, place))
                else:
                    plural, _, group = entry.name.partition(".")
                    unread.setdefault(group, {})[plural] = (number, place)
        return unread

    def _custom_kind(self, group: str, kind: str) -> _CustomKind | None:
        unread = self._unread_crds.get(group, {})
        likely_plurals = kinds.likely_plurals(kind)
        while (group, kind) not in self._custom_kinds and unread:
            plural = next((plural for plural in likely_plurals if plural in unread), None) or next(iter(unread))
            location = unread.pop(plural)
            self._read_crd(self.load(location), location)
        return self._custom_kinds.get((group, kind))

    def _read_crd(self, crd: Entry, location: _Location) -> None:
        data = crd.original if crd.dropped and crd.path else crd.data  # a dropped item has left its List's text
        name, kind = peek(data, "metadata", "name"), peek(data, "spec", "names", "kind")
        if isinstance(name, str) and isinstance(kind, str):
            is_cluster_scoped = peek(data, "spec", "scope") == "Cluster"
            self._custom_kinds.setdefault((name.partition(".")[2], kind), _CustomKind(is_cluster_scoped, location))

    def _located_resources(self) -> Iterator[tuple[_Location, Entry]]:
        for number, document in self._recording.replay(self.context):
            for place, entry in enumerate(document.entries):
                if not (entry.dropped or entry.is_exempt):
                    yield (number, place), entry

    def load(self, location: _Location) -> Entry:
        """The resource at a place that `identities` gives, for reading only."""
        number, place = location
        # The last document stays open, since the items of a List share one.
        if self._last_opened is None or self._last_opened[0] != number:
            self._last_opened = number, self._recording.open_document(number, self.context)
        return self._last_opened[1].entries[place]
