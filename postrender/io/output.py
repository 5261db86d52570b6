"""Writes the result to stdout or to files, all or nothing."""

import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import groupby
from select import select

from postrender.engine.document import STDIN, Document
from postrender.engine.spool import Spool
from postrender.errors import Error
from postrender.io import signals
from postrender.io.streams import join

_BATCH = 1 << 18
_DESCRIPTORS = {"-": 1, "/dev/stdout": 1, "/dev/stderr": 2}


def write_now(content: bytes, descriptor: int = 1) -> None:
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
    """Writes nothing until the last part has been made."""
    with closing(Spool()) as spool:
        batch = bytearray()
        for part in parts:
            batch += part
            if len(batch) > _BATCH:
                spool.append(bytes(batch))
                batch.clear()
        signals.delay()
        with _undone_on_failure(descriptor):
            for record in spool:
                write_now(record, descriptor)
            write_now(bytes(batch), descriptor)
        signals.ignore()


def write_file(path: str, parts: Iterable[bytes]) -> None:
    """Replaces an ordinary file. A device, a pipe or an open descriptor can only be written to."""
    if numbered := re.fullmatch(r"/(?:dev|proc/self)/fd/(\d{1,9})", path):
        write_when_complete(parts, int(numbered[1]))
    elif path in _DESCRIPTORS:
        write_when_complete(parts, _DESCRIPTORS[path])
    elif os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb", buffering=0) as device:
            write_when_complete(parts, device.fileno())
    else:
        _replace([(path, parts)])


def write_in_place(documents: Iterable[Document], warn: Callable[[str], None]) -> None:
    _replace(_changed_files(documents, warn))


def _replace(files: Iterable[tuple[str, Iterable[bytes]]]) -> None:
    from postrender.io.atomic import Replacement

    with closing(Replacement()) as replacement:
        for path, parts in files:
            replacement.stage(path, parts)
        signals.ignore()
        replacement.commit()


def _changed_files(documents: Iterable[Document], warn: Callable[[str], None]) -> Iterator[tuple[str, Iterable[bytes]]]:
    """Whether a file changes is known only at its end, so its text waits in a spool."""
    changed = set()

    def watched(own: Iterable[Document]) -> Iterator[Document]:
        for document in own:
            if document.is_changed:
                _refuse_if_unfit(document)
                changed.add(document.file)
            yield document

    for file, own in groupby(documents, lambda document: document.file):
        with closing(Spool()) as spool:
            for part in join(watched(own)):
                spool.append(part)
            if file in changed:
                if next(iter(spool), None) is None:
                    # A kustomization may list it, so it is not deleted.
                    warn(f"{file}: all its documents are dropped, which leaves it empty")
                yield file, spool


def _refuse_if_unfit(document: Document) -> None:
    if document.file == STDIN:
        raise Error("there is no file for the added resources", "name one with -f, or use --output-file")
    if not document.dropped and re.search(rb'(?m)^\s{0,4}"?mac"?: "?ENC\[', document.body):
        raise Error(
            "it is encrypted with SOPS, and an edit would break its checksum",
            "leave it out of the step with exclude: {where: resource.sops}, or edit the decrypted text",
            where=document.place(document.line_of(())),
        )


@contextmanager
def _undone_on_failure(descriptor: int) -> Iterator[None]:
    """After `> file` on a full disk, half a stream would otherwise stay in the file."""
    size = None
    with suppress(OSError):
        status = os.fstat(descriptor)
        size = status.st_size if stat.S_ISREG(status.st_mode) else None
    try:
        yield
    except BaseException:
        if size is not None:
            with suppress(OSError):
                os.ftruncate(descriptor, size)
                os.lseek(descriptor, size, os.SEEK_SET)
        raise
