"""Cuts a stream of bytes into documents where Kubernetes does, holding one document at a time."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from postrender.yamltext.limits import MAX_BYTES, TextError, too_deep, too_large

BOM = codecs.BOM_UTF8
_SEPARATOR = re.compile(rb"---[ \t\r]*(?:#[^\n]*)?(?:\n|\Z)")
_JSON_OBJECT = re.compile(rb'\s*\{\s*["}]')
_YAML_FOLLOWS = re.compile(rb"\s*(?:#[^\n]*(?:\n\s*|\Z)){0,500}(?:(?<![^\n])---|\Z)")

# The separator line and byte order mark before a document, the document, and its first line's number.
# Joined together, the pieces are the stream.
Piece = tuple[bytes, bytes, int]


def split(chunks: Iterable[bytes]) -> Iterator[Piece]:
    """Raises TextError, with a line in the stream."""
    reader = _Reader(_as_utf8(iter(chunks)))
    while len(reader.buffer.removeprefix(BOM).lstrip(b" \t\r\n{")) < 3 and reader.fill():
        pass
    prefix = reader.take(len(BOM)) if reader.buffer.startswith(BOM) else b""
    if _JSON_OBJECT.match(reader.buffer):
        for line, body in _json_objects(reader):
            yield prefix, body, line
            prefix = b""
    while reader.holds(1) or prefix:
        if reader.holds(3) and reader.buffer.startswith(b"---"):
            prefix += _separator(reader)
            if reader.holds(len(BOM)) and reader.buffer.startswith(BOM):
                prefix += reader.take(len(BOM))
        line = reader.line
        empty = reader.holds(3) and reader.buffer.startswith(b"---")
        yield prefix, b"" if empty else reader.take(reader.find(b"\n---")), line
        prefix = b""


def decode(body: bytes) -> str:
    """The text of one piece. Raises TextError, with a line in the piece."""
    try:
        text = body.decode()
    except UnicodeDecodeError as error:
        line = body.count(b"\n", 0, error.start) + 1
        raise TextError("the text is not UTF-8", "save it as UTF-8; binary data cannot be read", line=line) from None
    if "\r" in text and "\r" in text.rstrip() and "\n" not in text.rstrip() and not _JSON_OBJECT.match(body):
        raise _lone_carriage_returns(1)
    if not text.isascii() and (index := f"\n{text}".find("\n\ufeff")) >= 0:
        raise TextError(
            "a byte order mark stands inside a document, as when files are joined with cat",
            "give each file with its own -f, or save them without the mark",
            line=text.count("\n", 0, index) + 1,
        )
    return text


class _Reader:
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks = chunks
        self.buffer = bytearray()
        self.line = 1

    def fill(self) -> bool:
        if len(self.buffer) > MAX_BYTES:
            raise too_large(self.line)
        for chunk in self.chunks:
            if chunk:
                self.buffer += chunk
                return True
        return False

    def holds(self, count: int) -> bool:
        while len(self.buffer) < count:
            if not self.fill():
                return False
        return True

    def find(self, needle: bytes) -> int:
        """The index just past the first byte of `needle`, or else the end of the stream."""
        searched = 0
        while (index := self.buffer.find(needle, searched)) < 0:
            searched = max(0, len(self.buffer) - len(needle))
            if not self.fill():
                return len(self.buffer)
        return index + 1

    def take(self, count: int) -> bytes:
        if count > MAX_BYTES:
            raise too_large(self.line)
        taken = bytes(memoryview(self.buffer)[:count])
        del self.buffer[:count]
        self.line += taken.count(b"\n")
        return taken


def _separator(reader: _Reader) -> bytes:
    number = reader.line
    line = reader.take(reader.find(b"\n"))
    if b"\r" in line.rstrip():
        raise _lone_carriage_returns(number)
    if not _SEPARATOR.fullmatch(line):
        raise TextError(
            "Kubernetes allows only a comment after '---'", "move the rest to a line of its own", line=number
        )
    return line


def _lone_carriage_returns(line: int) -> TextError:
    return TextError("lines end in a lone carriage return", "save the text with LF or CRLF line ends", line=line)


def _json_objects(reader: _Reader) -> Iterator[tuple[int, bytes]]:
    """Takes JSON objects off the reader until the stream ends or turns out to be YAML."""
    from postrender.yamltext.json_text import DECODER

    first = True
    while True:
        # Latin-1 keeps the offsets of the bytes, and only the boundaries matter here.
        text, position = reader.buffer.decode("latin-1"), 0
        try:
            while True:
                _, end = DECODER.raw_decode(text, _past_space(text, position))
                end = text.rfind("\n", end, _past_space(text, end)) + 1 or end  # the next line keeps its indentation
                yield reader.line, reader.take(end - position)
                position, first = end, False
        except RecursionError:
            raise too_deep(reader.line) from None
        except ValueError as error:
            fault, index = getattr(error, "msg", "a number is out of range"), getattr(error, "pos", position)
        # Doubling keeps the retries on a large object linear. A small one must not wait for more input.
        size = len(reader.buffer)
        if b"\n---" not in reader.buffer and reader.fill():
            reader.holds(min(2 * size, MAX_BYTES + 1) if size > 1 << 20 else 0)
        elif first or _YAML_FOLLOWS.match(reader.buffer):
            return
        else:
            line = reader.line + text.count("\n", position, index)
            raise TextError(f"broken JSON: {fault}", "fix the syntax there", line=line)


def _past_space(text: str, index: int) -> int:
    while text[index : index + 1] in (" ", "\t", "\r", "\n"):
        index += 1
    return index


def _as_utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    head = b""
    while len(head) < 4 and (chunk := next(chunks, None)) is not None:
        head += chunk
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        raise TextError("the text is UTF-32", "save it as UTF-8")
    if not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield from chain([head], chunks)
        return
    line = 1
    try:
        for text in codecs.iterdecode(chain([head], chunks), "utf-16"):
            line += text.count("\n")
            yield text.encode()
    except UnicodeDecodeError:
        raise TextError("the text starts as UTF-16 but is broken", "save it as UTF-8", line=line) from None
