"""Writes the result to stdout or to one file, all or nothing."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from select import select

from postrender.engine.spool import Spool
from postrender.errors import Error
from postrender.io import signals
from postrender.io.reserved_stdout import real_descriptor

_BATCH_BYTES = 1 << 18
_DESCRIPTORS = {"-": 1, "/dev/stdout": 1, "/dev/stderr": 2}


def write_now(content: bytes, descriptor: int = 1) -> None:
    """Writes all of `content` to a descriptor, without buffering."""
    descriptor = real_descriptor(descriptor)
    rest = memoryview(content)
    try:
        while rest:
            try:
                rest = rest[os.write(descriptor, rest) :]
            except BlockingIOError:  # the caller left the pipe non-blocking
                select([], [descriptor], [])
    except BrokenPipeError:
        raise Error("the reader closed the pipe before the output was complete") from None
    except OSError as error:
        raise Error(f"cannot write the output: {error.strerror}") from None


def write_when_complete(parts: Iterable[bytes], descriptor: int = 1) -> None:
    """Collects all `parts` and only then writes them, so that a failed run writes nothing."""
    descriptor = real_descriptor(descriptor)
    with closing(Spool()) as spool:
        for part in parts:
            spool.append(part)
        signals.delay()
        with _truncate_on_failure(descriptor):
            for batch in _in_batches(spool):
                write_now(batch, descriptor)
        signals.ignore()


def _in_batches(parts: Iterable[bytes]) -> Iterator[bytes]:
    """Joins small parts, so that they take few system calls."""
    batch: list[bytes] = []
    size = 0
    for part in parts:
        if size + len(part) > _BATCH_BYTES:
            yield b"".join(batch)
            batch, size = [], 0
        batch.append(part)
        size += len(part)
    yield b"".join(batch)


def write_file(path: str, parts: Iterable[bytes], inputs: Iterable[str] = ()) -> None:
    """Replaces an ordinary file atomically. A device, a pipe or an open descriptor is written to instead.

    If the file is among `inputs`, the files from which `parts` are made, it must not change meanwhile.
    """
    if numbered := re.fullmatch(r"/(?:dev|proc/self)/fd/(\d{1,9})", path):
        write_when_complete(parts, int(numbered[1]))
    elif path in _DESCRIPTORS:
        write_when_complete(parts, _DESCRIPTORS[path])
    elif os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb", buffering=0) as device:
            write_when_complete(parts, device.fileno())
    else:
        from postrender.io.atomic import NewFile, replace_files
        from postrender.io.change_guard import ChangeGuard

        guard = ChangeGuard(file for file in inputs if os.path.realpath(file) == os.path.realpath(path))
        replace_files([NewFile(path, parts)], guard)


@contextmanager
def _truncate_on_failure(descriptor: int) -> Iterator[None]:
    """Cuts a file back to its old size if the block fails, as after `> file` on a full disk."""
    size = None
    with suppress(OSError):
        status = os.fstat(descriptor)
        if stat.S_ISREG(status.st_mode):
            size = status.st_size
    try:
        yield
    except BaseException:
        if size is not None:
            with suppress(OSError):
                os.ftruncate(descriptor, size)
                os.lseek(descriptor, size, os.SEEK_SET)
        raise
