"""`--output-dir`: one file for each resource, in a directory that may also contain the user's own files."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress

from postrender.config.confinement import is_within
from postrender.data.access import peek
from postrender.engine.document import STDIN, Document
from postrender.engine.spool import Spool
from postrender.engine.warning_log import WarningLog
from postrender.errors import Error, UsageError, first_few
from postrender.io.atomic import NewFile, replace_files
from postrender.io.change_guard import ChangeGuard
from postrender.io.file_names import NOT_A_RESOURCE, SAFE_PATH, WantedPath, assign_paths, wanted_path
from postrender.io.joining import as_yaml_file
from postrender.io.reading import read_text
from postrender.kube.resource import members
from postrender.yamltext.emit import Style, has_entries

LISTING = ".postrender-files"


class OutputDirectory:
    """Only the files in its listing are ours to replace or remove. Make it before the input is read."""

    def __init__(self, path: str, guard: ChangeGuard) -> None:
        if path in ("", "-") or (os.path.lexists(path) and not os.path.isdir(path)):
            raise UsageError(f"--output-dir needs a directory, not {path!r}")
        self._path = path
        self._guard = guard
        self._listed = self._read_listing()
        for name in self._listed:
            self._watch(name)

    def write(self, documents: Iterable[Document], warnings: WarningLog, prune: bool) -> None:
        with closing(Spool()) as contents:
            wanted = []
            inputs = set()
            for document in documents:
                inputs.add(document.file)
                for path, content in _split(document):
                    wanted.append(path)
                    contents.append(content)
            self._refuse_own_copies(inputs)
            names = assign_paths(wanted)
            self._refuse_unlisted(names)
            self._warn_of_duplicates(wanted, names, warnings)
            warnings.raise_if_fatal()
            stale = {name for name in self._listed - set(names) if os.path.lexists(self._join(name))}
            removed = sorted(stale) if prune else []
            listing = "".join(f"{name}\n" for name in sorted({*names, *stale}.difference(removed)))
            replace_files(self._changes(removed, listing, zip(names, contents, strict=True)), self._guard)
        for directory in {os.path.dirname(name) for name in removed} - {""}:
            with suppress(OSError):  # it is not empty
                os.rmdir(self._join(directory))

    def _changes(self, removed: list[str], listing: str, files: Iterable[tuple[str, bytes]]) -> Iterator[NewFile]:
        """In this order, even a run that is killed half way leaves no file of ours unlisted."""
        for name in removed:
            yield NewFile(self._join(name), None)
        yield from self._if_changed(LISTING, listing.encode())
        for name, content in files:
            yield from self._if_changed(name, content)

    def _if_changed(self, name: str, content: bytes) -> Iterator[NewFile]:
        if not self._guard.had_content(self._join(name), content):
            yield NewFile(self._join(name), [content], makes_directories=True)

    def _read_listing(self) -> set[str]:
        self._watch(LISTING)
        path = self._join(LISTING)
        if not os.path.exists(path):
            return set()
        names = set()
        for number, line in enumerate(read_text(path).splitlines(), 1):
            name = line.strip()
            if not name or name.startswith("#"):
                continue
            if not SAFE_PATH.fullmatch(name):
                raise Error(
                    "this is not the name of a file that postrender writes",
                    "remove the line; after a merge conflict, keep the names of both sides",
                    where=f"{path}:{number}",
                )
            names.add(name)
        return names

    def _refuse_own_copies(self, inputs: set[str]) -> None:
        """A run that reads the directory's other files along with its own would add a copy of them each time."""
        inside = [file for file in sorted(inputs - {STDIN}) if is_within(file, self._path)]
        listed = {os.path.realpath(self._join(name)) for name in self._listed} if inside else set()
        others = [file for file in inside if os.path.realpath(file) not in listed]
        if others and len(others) < len(inside):
            raise Error(
                f"the input has both {others[0]} and files that an earlier run wrote to {self._path}",
                "no file was changed; keep the sources and the output in separate directories, or use --in-place",
            )

    def _refuse_unlisted(self, names: Iterable[str]) -> None:
        new_names = [name for name in names if name not in self._listed]
        for name in new_names:
            self._watch(name)
        if taken := [self._join(name) for name in new_names if os.path.lexists(self._join(name))]:
            raise Error(
                f"will not overwrite {first_few(taken, 1)}, which {LISTING} does not list",
                "no file was changed; choose another directory, or delete the files that postrender is to take over",
            )

    def _warn_of_duplicates(self, wanted: list[WantedPath], names: list[str], warnings: WarningLog) -> None:
        """Two releases may ship one resource. Hooks may share a name, since they run at different times."""
        first_names: dict[tuple[str, ...], str] = {}
        for path, name in zip(wanted, names, strict=True):
            if path.identity and not path.is_hook and first_names.setdefault(path.identity, name) != name:
                files = f"{self._join(first_names[path.identity])} and {self._join(name)}"
                warnings.report("duplicate-identity", f"{files} have the same kind, namespace and name")

    def _watch(self, name: str) -> None:
        """A symbolic link would lead to a file that is not listed."""
        for part in filter(None, (os.path.dirname(name), name)):
            if os.path.islink(self._join(part)):
                raise Error(
                    f"will not write through the symbolic link {self._join(part)}",
                    "no file was changed; remove the link, or choose another directory",
                )
        path = self._join(name)
        if os.path.exists(path) and not os.path.isfile(path):
            raise Error(f"cannot write {path}: it is not an ordinary file", "no file was changed; move it away")
        self._guard.watch(path)

    def _join(self, name: str) -> str:
        return os.path.join(self._path, name)


def _split(document: Document) -> Iterator[tuple[WantedPath, bytes]]:
    """Yields a file for each object in the document. One that has only comments gets none."""
    if document.dropped:
        return
    entries = {entry.path: entry for entry in document.entries if not entry.dropped}
    if () in entries:
        yield wanted_path(entries[()]), as_yaml_file(document)
        return
    style = Style("\r\n" if b"\r\n" in document.body else "\n", list_indent=2)
    for path, _ in members(document.tree.value):
        entry = entries.get(path)
        data = peek(document.tree.value, *path)
        if entry:
            data = {"apiVersion": entry.api_version, "kind": entry.kind} | entry.data  # a PodList's items have none
        if data is None:
            continue
        if not path:
            content = as_yaml_file(document)
        elif has_entries(data):
            content = style.block(data).encode()
        else:
            content = (style.flow(data) + style.newline).encode()
        yield wanted_path(entry) if entry else NOT_A_RESOURCE, content
