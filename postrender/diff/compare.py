"""Turns finished documents into the changes of their resources, with Secrets masked. Every format starts here."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from postrender.data.access import peek
from postrender.diff.changes import Change, find_changes
from postrender.diff.masking import mask_secrets
from postrender.diff.side import Location, Side
from postrender.engine.document import Document
from postrender.engine.entry import Entry
from postrender.engine.loader import Profile
from postrender.kube.resource import Resource, type_of


class Difference(NamedTuple):
    """A change whose data is masked, and where the resource is in the old and the new text."""

    change: Change
    old: Location | None  # None for an added resource
    new: Location | None  # None for a dropped one

    @property
    def verb(self) -> str:
        if self.old is None:
            return "added"
        if self.new is None:
            return "dropped"
        return "changed"

    @property
    def resource(self) -> Resource:
        """The resource as it was read, or as a step added it."""
        entry = self.change.entry
        data = self.change.before or self.change.after
        api_version, kind = type_of(data, (entry.api_version, entry.kind)) or ("", "")
        return Resource(api_version, kind, data)


class Comparison:
    """The differences between a run's input and its output. It can be read only once.

    After that, `counts` has the numbers of resources that were "changed", "added", "dropped" and "unchanged".
    """

    def __init__(self, documents: Iterable[Document], profile: Profile) -> None:
        self._documents = documents
        self._profile = profile
        self.counts: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Difference]:
        for _, differences in self.by_document():
            yield from differences

    def by_document(self) -> Iterator[tuple[Document, list[Difference]]]:
        """Yields every document with its differences, for a format that needs the unchanged documents too."""
        for document, output_line in _with_output_lines(self._documents):
            changes = list(find_changes(document, self._profile))
            differences = _mask_changes(document, output_line, changes)
            self.counts.update(difference.verb for difference in differences)
            if document.original is not None:
                self.counts["unchanged"] += len(document.entries) - len(differences)
            yield document, differences

    @property
    def has_changes(self) -> bool:
        return self.counts.total() > self.counts["unchanged"]


def _with_output_lines(documents: Iterable[Document]) -> Iterator[tuple[Document, int]]:
    """Yields each document with the line at which its body starts in the edited file."""
    file, line = "", 1
    for document in documents:
        if document.file != file:
            file, line = document.file, 1
        if document.dropped:
            yield document, line
            continue
        line += document.prefix.count(b"\n")
        yield document, line
        line += document.body.count(b"\n")


def _mask_changes(document: Document, output_line: int, changes: list[Change]) -> list[Difference]:
    """Masks the document's Secrets, and reads each change's data again from the masked text."""
    if not changes:
        return []
    sides = []
    old_locations: dict[Entry, Location] = {}
    new_locations: dict[Entry, Location] = {}
    if document.original is not None:
        old_side = Side(document.original, document.line)
        sides.append(old_side)
        old_locations = {entry: Location(old_side, entry.original_path) for entry in document.entries}
    if not document.dropped:
        new_side = Side(document.body, output_line)
        sides.append(new_side)
        new_locations = {entry: Location(new_side, entry.path) for entry in document.entries if not entry.dropped}

    resources = []
    for entry in document.entries:
        resources.append([locations[entry] for locations in (old_locations, new_locations) if entry in locations])
    mask_secrets(sides, resources)

    differences = []
    for change in changes:
        old, new = old_locations.get(change.entry), new_locations.get(change.entry)
        masked = change._replace(before=_masked_data(old), after=_masked_data(new))
        differences.append(Difference(masked, old, new))
    return differences


def _masked_data(location: Location | None) -> Any:
    if location is None:
        return None
    return peek(location.side.data, *location.path)
