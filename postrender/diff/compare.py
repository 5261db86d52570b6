"""Finds what a run did to each resource, with Secrets masked. Every format starts here."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from postrender.data.access import peek
from postrender.data.values import same
from postrender.diff.difference import Difference, StepChange, Version
from postrender.diff.masking import mask_secrets
from postrender.diff.side import Location, Side
from postrender.engine.document import Document
from postrender.engine.entry import Entry
from postrender.engine.loader import Profile
from postrender.errors import counted

# A CRD's spec up to its versions, in enough lines for a diff's context. None of them can open a quote or a bracket.
_UP_TO_VERSIONS = rb"spec:\r?\n(?:  [\w .:/-]+\r?\n){3,100}?(?=  versions:\r?\n)"


class Comparison:
    """The differences between a run's input and its output. It can be read only once.

    After that, `counts` has the numbers of resources that were "changed", "added", "dropped" and "unchanged".
    """

    def __init__(self, documents: Iterable[Document], profile: Profile) -> None:
        self._documents = documents
        self.steps = [step.scope for step in profile.steps]  # those to which a difference can be traced
        self.counts: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Difference]:
        """A resource's versions may lack the part in which they agree, where the lines of a diff do not show it."""
        for _, differences in self.by_document(is_whole=False):
            yield from differences.values()

    def by_document(self, is_whole: bool = True) -> Iterator[tuple[Document, dict[Entry, Difference]]]:
        """Yields every document with its differences, for a format that needs the unchanged documents too."""
        for document, output_line in _with_output_lines(self._documents):
            differences = self._compare(document, output_line, is_whole)
            self.counts.update(difference.verb for difference in differences.values())
            if document.original is not None:
                self.counts["unchanged"] += len(document.entries) - len(differences)
            yield document, differences

    @property
    def has_changes(self) -> bool:
        return self.counts.total() > self.counts["unchanged"]

    @property
    def summary(self) -> str:
        parts = [f"{counted(self.counts['changed'], 'resource')} changed"]
        for verb in ("added", "dropped"):
            if self.counts[verb]:
                parts.append(f"{self.counts[verb]} {verb}")
        parts.append(f"{self.counts['unchanged']} unchanged")
        return ", ".join(parts)

    def _compare(self, document: Document, output_line: int, is_whole: bool) -> dict[Entry, Difference]:
        changed = [entry for entry in document.entries if document.is_changed and _has_changed(entry)]
        if not changed:
            return {}
        unseen = 0 if is_whole else _unseen_ending(document)
        old, new = _masked_locations(document, output_line, unseen)
        differences = {}
        for entry in changed:
            differences[entry] = Difference(
                _version(entry, old.get(entry)),
                _version(entry, new.get(entry)),
                (entry.api_version, entry.kind),
                document.template,
                list(self._step_changes(entry)),
            )
        return differences

    def _step_changes(self, entry: Entry) -> Iterator[StepChange]:
        for scope in self.steps:
            paths = entry.changes.get(scope.number)
            if paths == [()]:
                yield StepChange(scope, "dropped" if entry.dropped else "added", 0)
            elif paths:
                yield StepChange(scope, "changed", len(paths))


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


def _has_changed(entry: Entry) -> bool:
    if len(entry.changes) < 2:  # only a later step can undo a change
        return bool(entry.changes)
    if entry.has_only_head and not entry.dropped:
        return not same(entry.original_head, entry.committed_head)
    return not same(entry.original, None if entry.dropped else entry.committed)


def _unseen_ending(document: Document) -> int:
    """How many bytes at the end of a CRD need no parse, since only its metadata has changed.

    The cut comes before its versions, which have the schemas. Nothing in those makes a Secret of what stands above.
    """
    entry, body = document.entries[0], document.body
    if entry.kind != "CustomResourceDefinition" or not entry.has_only_head or entry.dropped:
        return 0
    head = document.text.head
    assert head
    before_versions = re.compile(_UP_TO_VERSIONS).match(body, len(head.text.encode()))
    return len(body) - before_versions.end() if before_versions else 0


def _masked_locations(
    document: Document, output_line: int, unseen: int
) -> tuple[dict[Entry, Location], dict[Entry, Location]]:
    """Masks the document's Secrets. Returns where its resources are in the old text, and in the new one."""
    sides = []
    old: dict[Entry, Location] = {}
    new: dict[Entry, Location] = {}
    if document.original is not None:
        sides.append(Side(document.original[: len(document.original) - unseen], document.line))
        old = {entry: Location(sides[-1], entry.original_path) for entry in document.entries}
    if not document.dropped:
        sides.append(Side(document.body[: len(document.body) - unseen], output_line))
        new = {entry: Location(sides[-1], entry.path) for entry in document.entries if not entry.dropped}

    resources = []
    for entry in document.entries:
        resources.append([locations[entry] for locations in (old, new) if entry in locations])
    mask_secrets(sides, resources)
    return old, new


def _version(entry: Entry, location: Location | None) -> Version | None:
    if location is None:
        return None
    side, path = location
    return Version(peek(side.data, *path), partial(side.lines, path), entry.document.file, entry.line)
