"""The count of files that a long run shows on a terminal."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from postrender.engine.document import Document

_QUIET_SECONDS = 0.5  # a short run shows nothing
_REDRAW_SECONDS = 0.1


class Progress:
    """Counts files on one line of stderr. A run reads far ahead of its edits, so both are counted."""

    def __init__(self, files: Sequence[str]) -> None:
        self._file_numbers = {file: number for number, file in enumerate(files, 1)}
        self._counts = {"read": 0, "done": 0}
        self._next_draw = time.monotonic() + _QUIET_SECONDS
        self._line = ""

    def track(
        self, edit: Callable[[Iterable[Document]], Iterable[Document]], incoming: Iterable[Document]
    ) -> Iterator[Document]:
        """Yields `edit(incoming)` while it counts what goes in and what comes out. The line is erased at the end."""
        try:
            edited = edit(self._count("read", incoming))
            yield from self._count("done", edited)
        finally:
            if self._line:
                _draw(" " * len(self._line))

    def _count(self, stage: str, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            if document.file in self._file_numbers:
                self._counts[stage] = self._file_numbers[document.file]
            if time.monotonic() >= self._next_draw:
                self._redraw()
            yield document

    def _redraw(self) -> None:
        self._next_draw = time.monotonic() + _REDRAW_SECONDS
        total = len(self._file_numbers)
        self._line = f"{self._counts['read']} of {total} files read, {self._counts['done']} done"
        _draw(self._line)


def _draw(text: str) -> None:
    # The cursor goes back to the line's start, so that a message overwrites the count.
    with suppress(OSError):
        os.write(2, f"{text}\r".encode())
