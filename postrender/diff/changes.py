"""What a run did to each resource of a document, for diffs and exports."""

from collections.abc import Iterator
from typing import NamedTuple

from postrender.data.access import Map
from postrender.data.delta import Operation, operations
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
    steps: list[StepScope]  # those that changed it

    def json_patch(self) -> list[Map]:
        """Returns the RFC 6902 operations that turn `before` into `after`."""
        if self.before is None:
            return [Operation("add", (), self.after).as_patch()]
        if self.after is None:
            return [Operation("remove", ()).as_patch()]
        return [operation.as_patch() for operation in operations(self.before, self.after)]


def find_changes(document: Document, profile: Profile) -> Iterator[Change]:
    """Yields a change for each resource whose data differs. The run must have finished with the document."""
    if not document.is_changed:
        return
    for entry in document.entries:
        if not entry.changes:
            continue
        before = entry.original
        after = None if entry.dropped else entry.data
        if not same(before, after):
            steps = [step.scope for step in profile.steps if step.scope.number in entry.changes]
            yield Change(entry, before, after, steps)
