"""What a run did to each resource of a document, for diffs and exports."""

from collections.abc import Iterator
from typing import NamedTuple

from postrender.data.access import Map, peek
from postrender.data.values import same
from postrender.engine.document import Document, read_tree
from postrender.engine.entry import Entry
from postrender.engine.guard import Guard
from postrender.engine.loader import Profile


class Change(NamedTuple):
    """`before` is None for an added resource, and `after` for a dropped one. Both are for reading only."""

    entry: Entry
    before: Map | None
    after: Map | None
    steps: list[Guard]


def changes(document: Document, profile: Profile) -> Iterator[Change]:
    """For a document that a run has finished with."""
    if not document.is_changed:
        return
    original = None if document.original is None else read_tree(document.original).value
    for entry in document.entries:
        before = peek(original, *entry.original_path)
        after = None if entry.dropped else entry.data
        if not same(before, after):
            yield Change(entry, before, after, [step.own for step in profile.steps if step.own.bit in entry.changed_by])
