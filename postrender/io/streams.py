"""Reads manifests from pipes and files, and joins documents into one stream again."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from select import select

from postrender.engine.document import STDIN, Document, read_documents
from postrender.errors import Error, UsageError
from postrender.yamltext.split import BOM

_CHUNK = 1 << 18
_POLL_SECONDS = 0.5
# Escapes and raw characters that JSON allows, but that Kubernetes refuses or alters once the stream is YAML.
_JSON_ONLY = rb"\\/|\\u[dD][89abAB]|\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8\xa9]|\A\s*\t|\t\s*\Z"


def list_files(paths: Sequence[str]) -> list[str]:
    """The files that `-f` names, with directories expanded in a fixed order. Each comes once."""
    files: dict[str, str] = {}
    for path in paths:
        found = [path]
        if path != "-" and os.path.isdir(path):
            from postrender.io.discovery import walk

            found = walk(path)
        elif path != "-" and not os.path.exists(path):
            raise UsageError(f"cannot read {path}: No such file or directory", "check the path")
        for file in found:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def read_files(files: Sequence[str], named: Collection[str] | None = None) -> Iterator[Document]:
    """The documents of each file in turn. "-" is stdin. A file that is not `named` counts only if it is a manifest."""
    for file in files:
        if named is None or file in named:
            yield from _read_file(file)
        else:
            from postrender.io.discovery import if_manifests

            yield from if_manifests(_read_file(file))


def join(documents: Iterable[Document]) -> Iterator[bytes]:
    """The bytes of each document of one file."""
    return _joined((document.prefix + document.body, document) for document in documents if not document.dropped)


def join_files(documents: Iterable[Document], files: Sequence[str]) -> Iterator[bytes]:
    """One stream that kubectl reads. It takes a stream for JSON by its first sign, so the two cannot be mixed."""
    if len(files) < 2:
        return join(documents)
    spell = _as_json if all(file.lower().endswith(".json") for file in files) else _as_yaml
    return _joined((spell(document), document) for document in documents if not document.dropped)


def _joined(texts: Iterable[tuple[bytes, Document]]) -> Iterator[bytes]:
    previous, file = b"", ""
    for text, document in texts:
        if previous and text:
            text = text.removeprefix(BOM)
            is_new = text.startswith(b"---") or document.original is None or document.file != file
            if is_new and not previous.endswith(b"\n"):
                text = _newline(previous) + text
        if text:
            previous, file = text, document.file
            yield text


def _as_yaml(document: Document) -> bytes:
    prefix, body = document.prefix.replace(BOM, b""), document.body
    if document.is_json and re.search(_JSON_ONLY, body):
        body = _fresh_json(document)
    # The very first line needs no separator unless it could pass for JSON.
    is_first = document.number == 1 and not body.lstrip().startswith(b"{")
    return (prefix or (b"" if is_first else b"---" + _newline(body))) + body


def _as_json(document: Document) -> bytes:
    if document.is_json:
        return document.body
    return b"" if document.tree.value is None else _fresh_json(document)


def _fresh_json(document: Document) -> bytes:
    from postrender.yamltext.emit import json_text

    return json_text(document.tree.value, "  ").encode() + b"\n"


def _newline(text: bytes) -> bytes:
    return b"\r\n" if b"\r\n" in text[-200:] else b"\n"


def _read_file(file: str) -> Iterator[Document]:
    name = STDIN if file == "-" else file
    try:
        with open(0 if file == "-" else file, "rb", buffering=0, closefd=file != "-") as stream:
            yield from read_documents(_chunks(stream.fileno()), name)
    except OSError as error:
        raise Error(f"cannot read {name}: {error.strerror}") from None


def _chunks(descriptor: int) -> Iterator[bytes]:
    while True:
        # Python misses a signal that comes just before a call blocks, and the caller's pipe may be non-blocking.
        if select([descriptor], [], [], _POLL_SECONDS)[0]:
            if not (chunk := os.read(descriptor, _CHUNK)):
                return
            yield chunk
