"""Notices that someone else has changed a file during the run, so that their edit is not overwritten."""

import fcntl
import hashlib
import os
import resource
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from postrender.errors import Error

_CHUNK_BYTES = 1 << 20
_LOCK_SECONDS = 30
_POLL_SECONDS = 0.02
_SPARE_DESCRIPTORS = 100


class ChangeGuard:
    """Remembers the content of files, or that they were missing. Watch each file before it is read.

    Time stamps would not do: two writes in quick succession can get the same one.
    """

    def __init__(self, paths: Iterable[str] = ()) -> None:
        self._digests: dict[str, bytes | None] = {}
        for path in paths:
            self.watch(path)

    def watch(self, path: str) -> None:
        if path not in self._digests:
            self._digests[path] = _digest(path)

    def had_content(self, path: str, content: bytes) -> bool:
        """Whether a watched file had exactly this content."""
        return self._digests[path] == hashlib.sha256(content).digest()

    @contextmanager
    def unchanged(self, targets: Iterable[str]) -> Iterator[None]:
        """Fails if a watched file has changed. Until the block ends, no other run can replace it or a target."""
        existing = [os.path.realpath(path) for path, digest in self._digests.items() if digest]
        # A file's own lock would stay behind with the file that is replaced.
        with _locked({os.path.dirname(target) for target in (*targets, *existing)}):
            for path, digest in self._digests.items():
                if _digest(path) != digest:
                    raise Error(
                        f"{path} has changed since this run read it",
                        "no file was changed; run again when nothing else is writing to it",
                    )
            yield


def _digest(path: str) -> bytes | None:
    """None for anything but a readable, ordinary file. Whoever reads or writes the path reports what is wrong."""
    if not os.path.isfile(path):
        return None
    digest = hashlib.sha256()
    try:
        with open(path, "rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                digest.update(chunk)
    except OSError:
        return None
    return digest.digest()


@contextmanager
def _locked(directories: set[str]) -> Iterator[None]:
    _allow_descriptors(len(directories) + _SPARE_DESCRIPTORS)
    with ExitStack() as stack:
        for directory in sorted(directories):  # all runs lock in one order, so none waits for one that waits for it
            with suppress(OSError):  # some network file systems have no locks, and then only the comparison is left
                descriptor = os.open(directory, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                _lock(descriptor, directory)
        yield


def _lock(descriptor: int, directory: str) -> None:
    deadline = time.monotonic() + _LOCK_SECONDS
    while time.monotonic() < deadline:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return
        except BlockingIOError:
            time.sleep(_POLL_SECONDS)
    raise Error(
        f"another program has kept {directory} locked for {_LOCK_SECONDS} seconds",
        "no file was changed; run again when it has finished, and not under 'flock' on that directory",
    )


def _allow_descriptors(count: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < count:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))
        except (OSError, ValueError):
            raise Error(
                "the run has files in more directories than it may keep open",
                f"no file was changed; raise the limit with 'ulimit -n {count}', or give fewer files at a time",
            ) from None
