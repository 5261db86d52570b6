"""`--in-place`: writes changed documents back into the files that they came from."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby

from postrender.engine.document import STDIN, Document
from postrender.engine.spool import Spool
from postrender.engine.warning_log import WarningLog
from postrender.errors import Error
from postrender.io.atomic import NewFile, replace_files
from postrender.io.change_guard import ChangeGuard
from postrender.io.joining import join

_SOPS_CHECKSUM = rb'(?m)^\s{0,4}"?mac"?: "?ENC\['


def write_in_place(documents: Iterable[Document], warnings: WarningLog, guard: ChangeGuard) -> None:
    """Replaces every file that has a changed document, or none of them if anything fails."""
    replace_files(_changed_files(documents, warnings), guard)


def _changed_files(documents: Iterable[Document], warnings: WarningLog) -> Iterator[NewFile]:
    """Yields each file that changes. That is known only at a file's end, so its text waits in a spool."""
    changed_files = set()

    def note_changes(file_documents: Iterable[Document]) -> Iterator[Document]:
        for document in file_documents:
            if document.is_changed:
                _check_can_be_written_back(document)
                changed_files.add(document.file)
            yield document

    for file, file_documents in groupby(documents, lambda document: document.file):
        with closing(Spool()) as spool:
            for part in join(note_changes(file_documents)):
                spool.append(part)
            if file not in changed_files:
                continue
            if next(iter(spool), None) is None:
                # A kustomization may list it, so it is not deleted.
                warnings.report("empty-file", f"{file}: all its documents are dropped, which leaves it empty")
            yield NewFile(file, spool)
    warnings.raise_if_fatal()


def _check_can_be_written_back(document: Document) -> None:
    if document.file == STDIN:
        raise Error("there is no file for the added resources", "name one with -f, or use --output-file")
    if not document.dropped:
        refuse_encrypted(document, "leave it out of the step with exclude: {where: resource.sops}")


def refuse_encrypted(document: Document, fix: str) -> None:
    if re.search(_SOPS_CHECKSUM, document.body):
        raise Error(
            "it is encrypted with SOPS, and an edit would break its checksum",
            f"{fix}, or edit the decrypted text",
            where=document.text.place(document.text.line_of(())),
        )
