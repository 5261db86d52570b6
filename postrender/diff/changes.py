"""What a run did to each resource of a document, for diffs and exports."""

from collections.abc import Iterator
from typing import NamedTuple

from postrender.data.access import Map
from postrender.data.values import same
from postrender.engine.document import Document
from postrender.engine.entry import Entry
from postrender.engine.loader import Profile
from postrender.engine.scope import StepScope


class Change(NamedTuple):
    """`before` is None for an added resource, and `after` for a dropped one. Both are for reading only."""

    entry: Entry
    before: Map | None
    after: Map | None
    steps: list[StepScope]


def changes(document: Document, profile: Profile) -> Iterator[Change]:
    """For a document that a run has finished with."""
    if not document.is_changed:
        return
    for entry in document.entries:
        if not entry.changes:
            continue
        before = entry.original
        after = None if entry.dropped else entry.data
        if not same(before, after):
            yield Change(
                entry, before, after, [step.scope for step in profile.steps if step.scope.number in entry.changes]
            )
