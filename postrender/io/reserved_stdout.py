"""Keeps stdout for postrender's own output, so that nothing a plugin prints can land in the manifests.

While stdout is reserved, descriptor 1 and `sys.stdout` lead to stderr, also in every child process. The real stdout
lives on under another number, which `real_descriptor` gives.
"""

import fcntl
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

_LOWEST_PRIVATE_DESCRIPTOR = 10  # shells leave 0 to 9 to the user, who may name them as /dev/fd/N
_MAX_SYMLINKS = 40

_saved_descriptor: int | None = None
_saved_stream: TextIO | None = None


def real_descriptor(descriptor: int) -> int:
    """Returns the number of the real stdout in place of 1, and any other descriptor as it is."""
    if descriptor == 1 and _saved_descriptor is not None:
        return _saved_descriptor
    return descriptor


def is_stdout_path(path: str) -> bool:
    """Returns whether `path` is /dev/stdout under any name. Opening it while stdout is reserved would give stderr."""
    for _ in range(_MAX_SYMLINKS):
        directory, name = os.path.split(path)
        if name == "1" and os.path.realpath(directory) == os.path.realpath("/dev/fd"):
            return True
        if not os.path.islink(path):
            break
        path = os.path.join(directory, os.readlink(path))
    return False


def reserve() -> None:
    """Sends to stderr whatever is written to descriptor 1 or `sys.stdout` from now on."""
    global _saved_descriptor, _saved_stream
    if _saved_descriptor is not None:
        return
    _flush(sys.stdout)
    _saved_stream = sys.stdout
    _saved_descriptor = fcntl.fcntl(1, fcntl.F_DUPFD_CLOEXEC, _LOWEST_PRIVATE_DESCRIPTOR)
    os.dup2(2, 1)
    sys.stdout = _unbuffered_stream()


def release() -> None:
    """Undoes `reserve`, if it was called."""
    global _saved_descriptor, _saved_stream
    if _saved_descriptor is None:
        return
    _flush(_saved_stream)  # a plugin can reach it as sys.__stdout__
    sys.stdout = _saved_stream
    os.dup2(_saved_descriptor, 1)
    os.close(_saved_descriptor)
    _saved_descriptor = _saved_stream = None


def _unbuffered_stream() -> TextIO | None:
    """Returns a text stream on descriptor 1. A forked worker would lose or repeat what waits in a buffer."""
    if sys.stderr is None:  # stderr was closed at the start, and print() does nothing where there is no stream
        return None
    file = io.FileIO(1, "w", closefd=False)
    return io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", write_through=True)


def _flush(stream: TextIO | None) -> None:
    if stream is not None:
        with suppress(OSError, ValueError):
            stream.flush()
