"""Shares the work on a large input with a second process."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from postrender.engine.document import Document

# Work is weighed in bytes of text. Starting on a document costs about as much as this many.
_DOCUMENT_WEIGHT = 2_000
_USUAL_BYTES = 32_000  # a larger document is mostly a CRD, which gets only the syntax check
_WINDOW = 6_000_000  # bytes, and the documents' own weight; two are held in memory at once
_WORTH_A_FORK = 1_000_000
_PARENT_SHARE = 0.45  # the parent also reads and writes the whole stream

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


def shares(documents: Iterable[Document]) -> Iterator[tuple[list[Document], list[Document]]]:
    """The stream in pairs of batches, for the parent and a child. The second is empty where sharing would not pay."""
    window: list[Document] = []
    size = 0
    for document in documents:
        window.append(document)
        size += len(document.body) + _DOCUMENT_WEIGHT
        if size > _WINDOW:
            yield _divide(window, size)
            window, size = [], 0
    yield _divide(window, size)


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
    size = len(document.body)
    return _DOCUMENT_WEIGHT + min(size, _USUAL_BYTES) + size // 8


def _divide(window: list[Document], size: int) -> tuple[list[Document], list[Document]]:
    """Moves the child's share out of the window, since no other list may keep the documents alive."""
    second = []
    remaining = sum(map(_weight, window)) * (1 - _PARENT_SHARE) if size >= _WORTH_A_FORK else 0
    while remaining > 0 and len(window) > 1:
        second.append(window.pop())
        remaining -= _weight(second[-1])
    second.reverse()
    return window, second
