"""Tells on stderr how a run is going, and what each step did."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from postrender.cli import messages
from postrender.engine.document import Document
from postrender.engine.entry import Entry
from postrender.engine.loader import Profile
from postrender.engine.step import Step

_QUIET_SECONDS = 0.5  # a short run shows nothing
_REDRAW_SECONDS = 0.1


class Progress:
    """Counts files on one line of a terminal. A run reads far ahead of its edits, so it counts at both ends."""

    def __init__(self, files: Sequence[str]) -> None:
        self._numbers = {file: number for number, file in enumerate(files, 1)}
        self._counts = {"read": 0, "done": 0}
        self._due = time.monotonic() + _QUIET_SECONDS
        self._shown = ""

    def around(
        self, run: Callable[[Iterable[Document]], Iterable[Document]], incoming: Iterable[Document]
    ) -> Iterator[Document]:
        try:
            yield from self._count("done", run(self._count("read", incoming)))
        finally:
            if self._shown:
                _draw(" " * len(self._shown))

    def _count(self, stage: str, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            self._counts[stage] = self._numbers.get(document.file, self._counts[stage])
            if time.monotonic() >= self._due:
                self._due = time.monotonic() + _REDRAW_SECONDS
                self._shown = "{read} of {total} files read, {done} done".format(
                    total=len(self._numbers), **self._counts
                )
                _draw(self._shown)
            yield document


def _draw(text: str) -> None:
    # The cursor goes back to the line's start, so that a message overwrites the count.
    with suppress(OSError):
        os.write(2, f"{text}\r".encode())


def report_steps(documents: Iterable[Document], profile: Profile) -> Iterator[Document]:
    """Passes finished documents on, and after the last one says what each step did."""
    outcomes: list[Counter[str]] = [Counter() for _ in profile.steps]
    for document in documents:
        for entry in document.entries:
            for step, counts in zip(profile.steps, outcomes, strict=True):
                counts[_outcome(step, entry)] += 1
        yield document
    for step, counts in zip(profile.steps, outcomes, strict=True):
        counts["matched"], counts["skipped by 'when'"] = (
            step.scope.expectation.stats.count,
            step.scope.expectation.stats.skipped,
        )
        shown = ["matched", "changed", "already right"]
        shown += [word for word in ("changed to follow", "left after a failure", "skipped by 'when'") if counts[word]]
        messages.say(
            f"{step.scope.where}: {step.scope.label}: " + ", ".join(f"{counts[word]} {word}" for word in shown)
        )


def _outcome(step: Step, entry: Entry) -> str:
    matched = step.scope.number in entry.counted_by
    if step.scope.number in entry.changes:
        return "changed" if matched else "changed to follow"
    if not matched:
        return ""
    return "left after a failure" if step.has_failed_on(entry) else "already right"
