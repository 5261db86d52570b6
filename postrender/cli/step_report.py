"""The report of -v: what each step did."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from postrender.cli import messages
from postrender.engine.document import Document
from postrender.engine.entry import Entry
from postrender.engine.loader import Profile
from postrender.engine.step import Step


class _Outcome(Enum):
    """What one step did to one resource."""

    NOT_MATCHED = auto()
    CHANGED = auto()
    ALREADY_RIGHT = auto()
    FAILED = auto()
    REFERENCES_UPDATED = auto()  # it was not matched, but refers to a resource that was


def report_steps(documents: Iterable[Document], profile: Profile) -> Iterator[Document]:
    """Passes finished documents on, and after the last one writes a line for each step."""
    outcomes: dict[int, Counter[_Outcome]] = {step.scope.number: Counter() for step in profile.steps}
    for document in documents:
        for entry in document.entries:
            for step in profile.steps:
                outcomes[step.scope.number][_outcome(step, entry)] += 1
        yield document
    for step in profile.steps:
        messages.say(_summary(step, outcomes[step.scope.number]))


def _outcome(step: Step, entry: Entry) -> _Outcome:
    is_matched = step.scope.number in entry.counted_by
    if step.scope.number in entry.changes:
        return _Outcome.CHANGED if is_matched else _Outcome.REFERENCES_UPDATED
    if not is_matched:
        return _Outcome.NOT_MATCHED
    if step.has_failed_on(entry):
        return _Outcome.FAILED
    return _Outcome.ALREADY_RIGHT


def _summary(step: Step, outcomes: Counter[_Outcome]) -> str:
    stats = step.scope.expectation.stats
    parts = [
        f"{stats.count} matched",
        f"{outcomes[_Outcome.CHANGED]} changed",
        f"{outcomes[_Outcome.ALREADY_RIGHT]} already right",
    ]
    if updated := outcomes[_Outcome.REFERENCES_UPDATED]:
        parts.append(f"{updated} with updated references")
    if failed := outcomes[_Outcome.FAILED]:
        parts.append(f"{failed} left after a failure")
    if stats.skipped:
        parts.append(f"{stats.skipped} skipped by 'when'")
    return f"{step.scope.where}: {step.scope.label}: {', '.join(parts)}"
