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
        self._in_memory: list[bytes] = []  # those after the file's
        self._file: IO[bytes] | None = None
        self._bytes_in_memory = 0
        self._offsets = [0]  # where each record in the file starts, and where the last one ends

    def append(self, *records: bytes) -> None:
        self._in_memory += records
        self._bytes_in_memory += sum(map(len, records))
        if self._bytes_in_memory > (_BUFFER_BYTES if self._file else _MEMORY_LIMIT):
            self._write_out()

    def __len__(self) -> int:
        return len(self._offsets) - 1 + len(self._in_memory)

    def __getitem__(self, number: int) -> bytes:
        in_file = len(self._offsets) - 1
        if self._file is None or number >= in_file:
            return self._in_memory[number - in_file]
        start, end = self._offsets[number : number + 2]
        # A forked process shares the file's position.
        return os.pread(self._file.fileno(), end - start, start) if start < end else b""

    def __iter__(self) -> Iterator[bytes]:
        return map(self.__getitem__, range(len(self)))

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # its content is no longer wanted
                self._file.close()

    __del__ = close  # the stream index keeps a spool for as long as any resource may ask it

    def _write_out(self) -> None:
        from tempfile import TemporaryFile

        try:
            # Unlinked at once and private to the user, so no Secret is left behind or shown.
            self._file = self._file or TemporaryFile(buffering=_BUFFER_BYTES, prefix="postrender-")  # noqa: SIM115
            self._file.writelines(self._in_memory)
            self._file.flush()  # a forked process would write what is buffered once more
        except OSError as error:
            fix = "free some space, or set TMPDIR to another directory"
            raise Error(f"cannot write a temporary file: {error.strerror}", fix) from None
        for record in self._in_memory:
            self._offsets.append(self._offsets[-1] + len(record))
        self._in_memory, self._bytes_in_memory = [], 0
