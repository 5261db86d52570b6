"""Replaces files all together, or not at all."""

import errno
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from postrender.errors import Error
from postrender.io import signals


class Replacement:
    """Each new file is written beside the old one, and only `commit` moves them into place. Close it when done."""

    def __init__(self) -> None:
        self._staged: list[tuple[str, str, str]] = []  # the path as given, the real one, and the new file
        self._temporary: set[str] = set()

    def stage(self, path: str, content: Iterable[bytes]) -> None:
        target = os.path.realpath(path)  # a symbolic link stays one
        with _writing(path):
            if os.path.exists(path) and not os.path.isfile(path):
                raise OSError(errno.EINVAL, "it is not an ordinary file")
            # A rename needs only the directory's permission, but a write-protected file is meant to stay.
            if os.path.exists(target) and not os.access(target, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            self._staged.append((path, target, self._write_beside(target, content)))

    def commit(self) -> None:
        backups: list[str | None] = []
        for path, target, new in self._staged:
            with _writing(path):
                _take_on_access(new, target)
                # Nothing can fail after the last rename.
                backups.append(self._back_up(target) if new != self._staged[-1][2] else None)
        with signals.held():
            for done, (path, target, new) in enumerate(self._staged):
                try:
                    os.replace(new, target)
                except OSError as error:
                    raise _failure(path, error, self._roll_back(backups[:done])) from None

    def close(self) -> None:
        with signals.held():
            while self._temporary:
                with suppress(OSError):
                    os.unlink(self._temporary.pop())

    def _write_beside(self, target: str, content: Iterable[bytes]) -> str:
        """The file is private until the commit, since it may hold Secrets."""
        name = self._new_name(target)
        with open(name, "xb", opener=partial(os.open, mode=0o600)) as file:
            file.writelines(content)
            file.flush()
            os.fsync(file.fileno())
        return name

    def _new_name(self, target: str) -> str:
        """Noted before the file exists, so that no signal can come between. Tools that read manifests pass it over."""
        name = os.path.join(os.path.dirname(target), f".postrender-{os.urandom(8).hex()}")
        self._temporary.add(name)
        return name

    def _back_up(self, target: str) -> str | None:
        if not os.path.exists(target):
            return None
        # In a directory such as /tmp, a link to someone else's file could not be removed again.
        if os.geteuid() in (0, os.stat(target).st_uid):
            with suppress(OSError):
                os.link(target, name := self._new_name(target))
                return name
        with open(target, "rb") as file:
            name = self._write_beside(target, iter(partial(file.read, 1 << 20), b""))
        _take_on_access(name, target)
        return name

    def _roll_back(self, backups: list[str | None]) -> list[str]:
        """Returns a line for each file that stays changed."""
        stuck = []
        for (path, target, _), backup in zip(self._staged, backups, strict=False):
            try:
                os.replace(backup, target) if backup else os.unlink(target)
            except OSError as error:
                self._temporary.discard(backup or "")
                stuck.append(
                    f"{path} stays changed ({error.strerror})" + f"; its old text is in {backup}" * bool(backup)
                )
        return stuck


@contextmanager
def _writing(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _failure(path, error, []) from None


def _failure(path: str, error: OSError, stuck: list[str]) -> Error:
    advice = {
        errno.EACCES: "the file and its directory must both be writable",
        errno.ENOENT: "create its directory first",
        errno.ENOSPC: "free some space: the new files are written beside the old ones",
    }
    message = f"cannot write {path}: {error.strerror}"
    return Error(message, *stuck or ["no file was changed"], advice.get(error.errno or 0, ""))


def _take_on_access(new: str, target: str) -> None:
    """Gives `new` the owner, mode and access lists of `target`, or those of any new file."""
    try:
        old = os.stat(target)
    except FileNotFoundError:
        os.umask(mask := os.umask(0o077))
        os.chmod(new, 0o666 & ~mask)
        return
    for owner, group in ((old.st_uid, -1), (-1, old.st_gid)):
        with suppress(OSError):  # only root may give a file away
            os.chown(new, owner, group)
    with suppress(OSError, AttributeError):  # only Linux has these calls, and not on every file system
        for name in os.listxattr(target):
            with suppress(OSError):
                os.setxattr(new, name, os.getxattr(target, name))
    mode = stat.S_IMODE(old.st_mode)
    if os.stat(new).st_gid != old.st_gid:
        mode &= ~0o070 | mode << 3  # another group must not gain what only the old one had
    os.chmod(new, mode)
