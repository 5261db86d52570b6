"""Turns finished documents into the changes of their resources, with Secrets masked. Every format starts here."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from postrender.data.access import peek
from postrender.diff.changes import Change, changes
from postrender.diff.masked_document import MaskedDocument
from postrender.diff.masking import Place, mask_secrets
from postrender.engine.document import Document
from postrender.engine.loader import Profile
from postrender.kube.resource import Resource, type_of


class Difference(NamedTuple):
    """The change's data is masked. `old` is None for an added resource, and `new` for a dropped one."""

    change: Change
    old: Place | None
    new: Place | None

    @property
    def verb(self) -> str:
        return "added" if self.old is None else "dropped" if self.new is None else "changed"

    @property
    def resource(self) -> Resource:
        """As it came, or else as it was added."""
        entry, data = self.change.entry, self.change.before or self.change.after
        api_version, kind = type_of(data, (entry.api_version, entry.kind)) or ("", "")
        return Resource(api_version, kind, data)


class Comparison:
    """Iterate over it once. After that, `counts` has the resources that were changed, added, dropped and unchanged."""

    def __init__(self, documents: Iterable[Document], profile: Profile) -> None:
        self._documents = documents
        self._profile = profile
        self.counts: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Difference]:
        file, line = "", 1  # of the output
        for document in self._documents:
            if document.file != file:
                file, line = document.file, 1
            line += 0 if document.dropped else document.prefix.count(b"\n")
            found = _differences(document, line, list(changes(document, self._profile)))
            line += 0 if document.dropped else document.body.count(b"\n")
            self.counts.update(difference.verb for difference in found)
            if document.original is not None:
                self.counts["unchanged"] += len(document.entries) - len(found)
            yield from found

    @property
    def has_changes(self) -> bool:
        return self.counts.total() > self.counts["unchanged"]


def _differences(document: Document, output_line: int, found: list[Change]) -> list[Difference]:
    if not found:
        return []
    old = None if document.original is None else MaskedDocument(document.original, document.line)
    new = None if document.dropped else MaskedDocument(document.body, output_line)
    places = {
        entry: (
            Place(old, entry.original_path) if old else None,
            Place(new, entry.path) if new and not entry.dropped else None,
        )
        for entry in document.entries
    }
    mask_secrets(list(filter(None, (old, new))), [list(filter(None, pair)) for pair in places.values()])
    differences = []
    for change in found:
        pair = places[change.entry]
        before, after = (peek(place.version.data, *place.path) if place else None for place in pair)
        differences.append(Difference(change._replace(before=before, after=after), *pair))
    return differences
