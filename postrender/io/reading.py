"""Reads documents from stdin and from the files and directories that `-f` names."""

import os
from collections.abc import Collection, Iterator, Sequence
from select import select

from postrender.config.confinement import is_within
from postrender.config.named_files import encoding_of
from postrender.engine.document import STDIN, Document, read_documents
from postrender.errors import Error, UsageError

_CHUNK_BYTES = 1 << 18
_POLL_SECONDS = 0.5


def list_files(paths: Sequence[str], output: str | None = None) -> list[str]:
    """The files that `paths` name, with directories expanded in a fixed order. Each file is listed once.

    `output` is the file or directory that the run writes. It is left out of the directories around it.
    """
    by_real_path: dict[str, str] = {}
    for path in paths:
        files = _expand(path)
        if output and not is_within(path, output):
            files = [file for file in files if not is_within(file, output)]
        for file in files:
            by_real_path.setdefault(os.path.realpath(file), file)
    return list(by_real_path.values())


def read_files(files: Sequence[str], named: Collection[str] | None = None) -> Iterator[Document]:
    """Yields the documents of each file in turn. "-" is stdin.

    `named` lists the files that the user named one by one, and is all of them by default. The others were found in a
    directory, and are skipped unless they contain a manifest.
    """
    for file in files:
        if named is None or file in named:
            yield from _read_file(file)
        else:
            from postrender.io.discovery import if_manifests

            yield from if_manifests(_read_file(file))


def read_text(file: str) -> str:
    """The text of a small file that is not YAML, in UTF-8 or in UTF-16 with a BOM."""
    try:
        with open(file, "rb") as stream:
            content = stream.read()
    except OSError as error:
        raise Error(f"cannot read {file}: {error.strerror}") from None
    return content.decode(encoding_of(content), errors="replace")


def _expand(path: str) -> list[str]:
    if path == "-":
        return [path]
    if os.path.isdir(path):
        from postrender.io.discovery import find_files

        return find_files(path)
    if not os.path.exists(path):
        raise UsageError(f"cannot read {path}: No such file or directory", "check the path")
    return [path]


def _read_file(file: str) -> Iterator[Document]:
    is_stdin = file == "-"
    name = STDIN if is_stdin else file
    try:
        with open(0 if is_stdin else file, "rb", buffering=0, closefd=not is_stdin) as stream:
            yield from read_documents(_read_chunks(stream.fileno()), name)
    except OSError as error:
        raise Error(f"cannot read {name}: {error.strerror}") from None


def _read_chunks(descriptor: int) -> Iterator[bytes]:
    while True:
        # Python misses a signal that comes just before a call blocks, and the caller's pipe may be non-blocking.
        readable, _, _ = select([descriptor], [], [], _POLL_SECONDS)
        if not readable:
            continue
        chunk = os.read(descriptor, _CHUNK_BYTES)
        if not chunk:
            return
        yield chunk
