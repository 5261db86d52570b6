"""Reads profiles, and the files that they name."""

import codecs
import os
from typing import BinaryIO

from postrender.config import confinement
from postrender.errors import UsageError
from postrender.yamltext.limits import MAX_BYTES

_CHUNK_BYTES = 1024 * 1024


def read_file(path: str, named_at: str = "", directory: str = "") -> bytes:
    """The content of a file. `named_at` is the place in a profile that names it, or empty if the caller does.

    The caller may name a pipe, but a profile only ordinary files: others could block, or show it the environment.
    `directory` is that profile's, which decides under Argo CD how far the path may lead.
    """
    try:
        confinement.check_named_file(path, named_at, directory)
        with open(path, "rb", opener=_open_without_blocking if named_at else None) as file:
            if named_at and not _is_ordinary(path):
                raise ValueError("it is not an ordinary file")
            return _read_within_limit(file)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        hint = "a path in a profile is relative to that profile's directory" if named_at else ""
        raise UsageError(f"cannot read {path}: {reason}", hint, where=named_at) from None


def encoding_of(content: bytes) -> str:
    """The codec for a text file: UTF-16 if its byte order mark says so, or else UTF-8. Both drop the mark."""
    return "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def _open_without_blocking(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def _is_ordinary(path: str) -> bool:
    return os.path.isfile(path) and not os.path.realpath(path).startswith(("/proc/", "/sys/"))


def _read_within_limit(file: BinaryIO) -> bytes:
    chunks = []
    size = 0
    while chunk := file.read(_CHUNK_BYTES):
        chunks.append(chunk)
        size += len(chunk)
        if size > MAX_BYTES + _CHUNK_BYTES:
            raise ValueError("it is larger than the limit of 256 MiB")
    return b"".join(chunks)
