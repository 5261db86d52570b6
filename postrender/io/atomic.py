"""Replaces files all together, or not at all."""

import errno
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from functools import partial
from typing import NamedTuple

from postrender.errors import Error
from postrender.io import signals
from postrender.io.change_guard import ChangeGuard

_CHUNK_BYTES = 1 << 20
_ADVICE = {
    errno.EACCES: "the file and its directory must both be writable",
    errno.ENOENT: "create its directory first",
    errno.ENOSPC: "free some space: the new files are written beside the old ones",
}


class NewFile(NamedTuple):
    """A file to create, replace or remove."""

    path: str
    content: Iterable[bytes] | None  # None removes it
    makes_directories: bool = False


class _StagedFile(NamedTuple):
    path: str  # as the user gave it, for messages
    target: str  # with symbolic links resolved
    temporary: str | None  # where the new content waits


def replace_files(files: Iterable[NewFile], guard: ChangeGuard | None = None) -> None:
    """Writes all the files or none, as the last act of a run: stop signals are ignored once all are staged."""
    with closing(Replacement()) as replacement:
        for file in files:
            if file.makes_directories:
                replacement.make_directory(os.path.dirname(file.path))
            replacement.stage(file.path, file.content)
        with guard.unchanged(replacement.targets) if guard and replacement.targets else nullcontext():
            signals.ignore()
            replacement.commit()


class Replacement:
    """Each new file is written beside the old one, and only `commit` moves them into place. Close it when done."""

    def __init__(self) -> None:
        self._staged: list[_StagedFile] = []
        self._temporary: set[str] = set()
        self._new_directories: list[str] = []

    @property
    def targets(self) -> list[str]:
        """The real paths of the staged files."""
        return [file.target for file in self._staged]

    def make_directory(self, path: str) -> None:
        """Makes a directory and its parents. Without a commit they go away again."""
        if not path or os.path.isdir(path):
            return
        self.make_directory(os.path.dirname(path))
        with _writing(path), signals.blocked():
            os.makedirs(path, exist_ok=True)
            self._new_directories.append(path)

    def stage(self, path: str, content: Iterable[bytes] | None) -> None:
        """Writes the new content of `path` to a temporary file. With None, the commit removes `path`."""
        target = os.path.realpath(path)  # a symbolic link stays one
        with _writing(path):
            if os.path.exists(path) and not os.path.isfile(path):
                raise OSError(errno.EINVAL, "it is not an ordinary file")
            # A rename needs only the directory's permission, but a write-protected file is meant to stay.
            if os.path.exists(target) and not os.access(target, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            temporary = None if content is None else self._write_beside(target, content)
            self._staged.append(_StagedFile(path, target, temporary))

    def commit(self) -> None:
        """Moves all staged files into place. If one move fails, the earlier ones are undone."""
        backups: list[str | None] = []
        for file in self._staged:
            with _writing(file.path):
                if file.temporary:
                    _copy_permissions(file.target, file.temporary)
                # The last file needs no backup, since nothing can fail after its rename.
                if file is not self._staged[-1]:
                    backups.append(self._back_up(file.target))
        with signals.blocked():
            for done, file in enumerate(self._staged):
                try:
                    _put_in_place(file.temporary, file.target)
                except OSError as error:
                    raise _write_error(file.path, error, self._roll_back(backups[:done])) from None
            self._new_directories.clear()

    def close(self) -> None:
        """Removes the temporary files and backups."""
        with signals.blocked():
            while self._temporary:
                with suppress(OSError):
                    os.unlink(self._temporary.pop())
            while self._new_directories:
                with suppress(OSError):
                    os.rmdir(self._new_directories.pop())

    def _write_beside(self, target: str, content: Iterable[bytes]) -> str:
        """Writes a temporary file and returns its path. It is private until the commit, as it may contain Secrets."""
        name = self._new_name(target)
        with open(name, "xb", opener=partial(os.open, mode=0o600)) as file:
            file.writelines(content)
            file.flush()
            os.fsync(file.fileno())
        return name

    def _new_name(self, target: str) -> str:
        """A path beside `target` that tools which read manifests skip.

        It is recorded before the file exists, so that a signal cannot leave the file behind.
        """
        name = os.path.join(os.path.dirname(target), f".postrender-{os.urandom(8).hex()}")
        self._temporary.add(name)
        return name

    def _back_up(self, target: str) -> str | None:
        """Links or copies `target` and returns the backup's path, or None if `target` does not exist."""
        if not os.path.exists(target):
            return None
        # In a directory such as /tmp, a link to someone else's file could not be removed again.
        if os.geteuid() in (0, os.stat(target).st_uid):
            with suppress(OSError):
                name = self._new_name(target)
                os.link(target, name)
                return name
        with open(target, "rb") as file:
            name = self._write_beside(target, iter(partial(file.read, _CHUNK_BYTES), b""))
        _copy_permissions(target, name)
        return name

    def _roll_back(self, backups: list[str | None]) -> list[str]:
        """Restores the first staged files from their backups. Returns a message for each that stays changed."""
        not_restored = []
        for file, backup in zip(self._staged, backups, strict=False):
            try:
                _put_in_place(backup, file.target)
            except OSError as error:
                message = f"{file.path} stays changed ({error.strerror})"
                if backup:
                    self._temporary.discard(backup)
                    message += f"; its old text is in {backup}"
                not_restored.append(message)
        return not_restored


def _put_in_place(source: str | None, target: str) -> None:
    """Moves `source` to `target`. Without a source, removes `target`."""
    if source:
        os.replace(source, target)
    else:
        os.unlink(target)


@contextmanager
def _writing(path: str) -> Iterator[None]:
    """Reports an OSError in the block as a failure to write `path`."""
    try:
        yield
    except OSError as error:
        raise _write_error(path, error, []) from None


def _write_error(path: str, error: OSError, not_restored: list[str]) -> Error:
    outcome = not_restored or ["no file was changed"]
    return Error(f"cannot write {path}: {error.strerror}", *outcome, _ADVICE.get(error.errno or 0, ""))


def _copy_permissions(target: str, new: str) -> None:
    """Gives `new` the owner, mode and access lists of `target`, or the usual mode if `target` does not exist."""
    try:
        old = os.stat(target)
    except FileNotFoundError:
        umask = os.umask(0o077)  # it can only be read by setting it
        os.umask(umask)
        os.chmod(new, 0o666 & ~umask)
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
        # Another group must not gain what only the old one had, so it gets no more than everyone does.
        allowed_to_group = (mode & stat.S_IRWXO) << 3
        mode &= ~stat.S_IRWXG | allowed_to_group
    os.chmod(new, mode)
