"""Joins documents into one stream of bytes."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from postrender.engine.document import Document
from postrender.yamltext.split import BOM

# Escapes and raw characters that JSON allows, but that Kubernetes refuses or alters once the stream is YAML.
_JSON_ONLY = rb"\\/|\\u[dD][89abAB]|\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8\xa9]|\A\s*\t|\t\s*\Z"
_KEEPS_EMPTY_LINES = rb"(?<!\S)[|>][1-9]?\+"  # the header of a block scalar
_TAIL_BYTES = 200  # enough to tell a text's line ends

_Parts = tuple[bytes, bytes]  # a document's prefix and body, which stay apart so that the body is not copied


def join(documents: Iterable[Document]) -> Iterator[bytes]:
    """Yields the bytes of one file's documents, without the dropped ones."""
    return _join(documents, _as_written)


def join_files(documents: Iterable[Document], files: Sequence[str]) -> Iterator[bytes]:
    """Yields the documents of all `files` as one stream that kubectl can read.

    kubectl decides between JSON and YAML by the first character, so the stream is JSON only if every file is.
    """
    if len(files) < 2:
        return join(documents)
    if all(file.lower().endswith(".json") for file in files):
        return _join(documents, _for_json_stream)
    return _join(documents, _for_yaml_stream)


def as_yaml_file(document: Document) -> bytes:
    """The document as a file of its own. Its separator stays only for a comment, or if it could pass for JSON."""
    body = _yaml_body(document)
    if not body.endswith(b"\n"):
        body += _line_end(body)
    # Helm 4 puts an empty line between documents, and Helm 3 does not.
    if body.endswith((b"\n\n", b"\n\r\n")) and not re.search(_KEEPS_EMPTY_LINES, body):
        body = body.rstrip(b"\r\n") + _line_end(body)
    if b"#" in document.prefix:
        return document.prefix.replace(BOM, b"") + body
    if body.lstrip().startswith(b"{") and not document.is_json:
        return b"---" + _line_end(body) + body
    return body


def _join(documents: Iterable[Document], to_parts: Callable[[Document], _Parts]) -> Iterator[bytes]:
    """Keeps a BOM only at the very start, and adds a line end where two documents would run together."""
    previous_end, previous_file = b"", ""
    for document in documents:
        if document.dropped:
            continue
        prefix, body = to_parts(document)
        if previous_end and (prefix or body):
            prefix = prefix.removeprefix(BOM)
            needs_own_line = prefix.startswith(b"---") or document.original is None or document.file != previous_file
            if needs_own_line and not previous_end.endswith(b"\n"):
                prefix = _line_end(previous_end) + prefix
        if prefix or body:
            previous_end, previous_file = prefix + body[-_TAIL_BYTES:], document.file
            yield from filter(None, (prefix, body))


def _as_written(document: Document) -> _Parts:
    return document.prefix, document.body


def _for_yaml_stream(document: Document) -> _Parts:
    prefix, body = document.prefix.replace(BOM, b""), _yaml_body(document)
    # The very first document needs no separator, unless it could pass for JSON.
    if prefix or (document.number == 1 and not body.lstrip().startswith(b"{")):
        return prefix, body
    return b"---" + _line_end(body), body


def _yaml_body(document: Document) -> bytes:
    if document.is_json and re.search(_JSON_ONLY, document.body):
        return _rewrite_as_json(document)
    return document.body


def _for_json_stream(document: Document) -> _Parts:
    if document.is_json:
        return b"", document.body
    if document.tree.value is None:
        return b"", b""
    return b"", _rewrite_as_json(document)


def _rewrite_as_json(document: Document) -> bytes:
    from postrender.yamltext.emit import json_text

    return json_text(document.tree.value, "  ").encode() + b"\n"


def _line_end(text: bytes) -> bytes:
    """The line end, CRLF or LF, that the last lines of `text` use."""
    return b"\r\n" if b"\r\n" in text[-_TAIL_BYTES:] else b"\n"
