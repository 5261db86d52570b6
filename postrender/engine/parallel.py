"""Shares the work on a large input with a second process."""

import os
import signal
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate

from postrender.engine.document import Document

# Work is weighed in bytes of text. Starting on a document costs about as much as checking this many.
_DOCUMENT_WEIGHT = 2_000
_WINDOW = 12_000_000  # held in memory at once
_WORTH_A_FORK = 1_000_000


_in_child = False


class _LeftToParent(BaseException):
    """No `except Exception` in a transform may catch it."""


def refuse_in_child() -> None:
    """Ends a child without a result, so that the parent does its work. Does nothing in the parent."""
    if _in_child:
        raise _LeftToParent


def is_possible() -> bool:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return cores > 1 and hasattr(os, "fork")


def halves(documents: Iterable[Document]) -> Iterator[tuple[list[Document], list[Document]]]:
    """The stream in pairs of batches of equal weight. The second is empty where sharing would not pay."""
    window: list[Document] = []
    weight = 0
    for document in documents:
        window.append(document)
        weight += _weight(document)
        if weight > _WINDOW:
            yield _halve(window, weight)
            window, weight = [], 0
    yield _halve(window, weight)


@contextmanager
def forked(work: Callable[[], bytes]) -> Iterator[Callable[[], bytes | None]]:
    """Does `work` in a child, and gives a function that waits for the result.

    That is None if the child failed in any way. The caller then does the work itself, and so meets the same error.
    """
    global _in_child
    reader, writer = os.pipe()
    try:
        child = os.fork()
    except OSError:
        child = -1
    if child == 0:
        try:
            _in_child = True
            os.close(reader)
            result = work()
            with open(writer, "wb") as pipe:
                pipe.writelines([len(result).to_bytes(8, "big"), result])
        finally:
            os._exit(0)  # the buffers and temporary files are the parent's to finish
    os.close(writer)

    def wait() -> bytes | None:
        size = int.from_bytes(received.read(8), "big")
        result = received.read(size)
        return result if size and len(result) == size else None

    with open(reader, "rb") as received:
        try:
            yield wait
        finally:
            if child > 0:
                _reap(child)


def _reap(child: int) -> None:
    try:
        if os.waitpid(child, os.WNOHANG)[0] == 0:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
    except (ChildProcessError, ProcessLookupError):
        pass  # where SIGCHLD is ignored, the system has done it


def _weight(document: Document) -> int:
    return len(document.body) + _DOCUMENT_WEIGHT


def _halve(window: list[Document], weight: int) -> tuple[list[Document], list[Document]]:
    if weight < _WORTH_A_FORK:
        return window, []
    middle = bisect_left(list(accumulate(map(_weight, window))), weight / 2) + 1
    second = window[middle:]
    del window[middle:]  # no other list may keep the documents alive
    return window, second
