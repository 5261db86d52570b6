"""Keeps records until they are needed: in memory at first, then in a file that has no name."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from postrender.errors import Error

_MEMORY_LIMIT = 16 * 1024 * 1024
_BUFFER_BYTES = 256 * 1024


class Spool:
    """A list of byte strings that can grow beyond memory. Several readers may go through it at once."""

    def __init__(self) -> None:
        self._in_memory: list[bytes] = []
        self._file: IO[bytes] | None = None
        self._offsets = [0]  # where each record starts, and where the last one ends

    def append(self, record: bytes) -> None:
        size = self._offsets[-1] + len(record)
        try:
            if self._file is None and size > _MEMORY_LIMIT:
                self._move_to_file()
            if self._file is None:
                self._in_memory.append(record)
            else:
                self._file.write(record)
        except OSError as error:
            raise _no_room(error) from None
        self._offsets.append(size)

    def flush(self) -> None:
        """Call it before a forked process reads, or both processes would write what is buffered."""
        try:
            if self._file:
                self._file.flush()
        except OSError as error:
            raise _no_room(error) from None

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, number: int) -> bytes:
        if self._file is None:
            return self._in_memory[number]
        start, end = self._offsets[number : number + 2]
        if start == end:
            return b""
        self.flush()
        return os.pread(self._file.fileno(), end - start, start)  # a forked process shares the file's position

    def __iter__(self) -> Iterator[bytes]:
        self.flush()
        return (self[number] for number in range(len(self)))

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # its content is no longer wanted
                self._file.close()

    __del__ = close  # the stream index keeps a spool for as long as any resource may ask it

    def _move_to_file(self) -> None:
        from tempfile import TemporaryFile

        # Unlinked at once and private to the user, so no Secret is left behind or shown.
        self._file = TemporaryFile(buffering=_BUFFER_BYTES, prefix="postrender-")  # noqa: SIM115
        self._file.writelines(self._in_memory)
        self._in_memory = []


def _no_room(error: OSError) -> Error:
    fix = "free some space, or set TMPDIR to another directory"
    return Error(f"cannot write a temporary file: {error.strerror}", fix)
