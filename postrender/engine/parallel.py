"""Shares the work on a large input with a second process.

The stream is cut into windows, and each window into batches. The parent takes batches from the front and a child from
the back until they meet, so neither waits long for the other, wherever the work lies.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from postrender.engine.document import Document

# Work is weighed in bytes of text. Starting on a document costs about as much as this many.
_DOCUMENT_WEIGHT = 2_000
_BATCH_WEIGHT = 60_000
_WINDOW_WEIGHT = 6_000_000  # two windows are held in memory at once
_WORTH_A_FORK = 1_000_000

Batch = list[Document]
Window = deque[Batch]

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


def windows(documents: Iterable[Document]) -> Iterator[Window]:
    """The stream in windows. The last is a single batch if sharing it would not pay."""
    window: Window = deque()
    weight = batch_end = 0
    for document in documents:
        if weight >= batch_end:
            window.append([])
            batch_end = weight + _BATCH_WEIGHT
        window[-1].append(document)
        weight += len(document.body) + _DOCUMENT_WEIGHT
        if weight > _WINDOW_WEIGHT:
            yield window
            window, weight, batch_end = deque(), 0, 0
    if weight < _WORTH_A_FORK:
        window = deque([[document for batch in window for document in batch]])
    yield window


@contextmanager
def tickets(count: int) -> Iterator[Callable[[], bool]]:
    """Gives a function that is true `count` times in all, for this process and its children together."""
    reader, writer = os.pipe()
    with open(writer, "wb") as pipe:
        pipe.write(bytes(count))
    try:
        yield lambda: bool(os.read(reader, 1))
    finally:
        os.close(reader)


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
            from signal import SIGKILL

            os.kill(child, SIGKILL)
            os.waitpid(child, 0)
    except (ChildProcessError, ProcessLookupError):
        pass  # where SIGCHLD is ignored, the system has done it
