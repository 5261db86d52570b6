"""Cuts a stream of bytes into documents where Kubernetes does, with one document in memory at a time."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from postrender.yamltext.limits import MAX_BYTES, TextError, line_at, too_deep, too_large

BOM = codecs.BOM_UTF8
_DASHES_AFTER_LINE_BREAK = re.compile(rb"---(?<=\n---)")  # in this order it beats bytes.find
_SEPARATOR = rb"---[ \t\r]*(?:#[^\n]*)?(?:\n|\Z)"
_JSON_OBJECT = re.compile(rb'\s*\{\s*["}]')
_YAML_FOLLOWS = rb"\s*(?:#[^\n]*(?:\n\s*|\Z)){0,500}(?:(?<![^\n])---|\Z)"
_LARGE_BUFFER = 1024 * 1024


def split(chunks: Iterable[bytes]) -> Iterator[tuple[bytes, bytes, int]]:
    """Yields each document's prefix, its body in UTF-8, and that body's line. Raises TextError, with a line.

    The prefix is the separator line and the byte order mark. Joined together, the prefixes and bodies are the stream.
    """
    reader = _Reader(_as_utf8(iter(chunks)))
    # Read enough to tell JSON from YAML.
    while len(reader.buffer.removeprefix(BOM).lstrip(b" \t\r\n{")) < 3 and reader.fill():
        pass
    prefix = reader.take(len(BOM)) if reader.buffer.startswith(BOM) else b""
    if _JSON_OBJECT.match(reader.buffer):
        for line, body in _json_objects(reader):
            yield prefix, body, line
            prefix = b""
    while reader.fill_to(1) or prefix:
        size = reader.document_size()  # the buffer now has the whole document
        if reader.buffer.startswith(b"---"):
            separator = _take_separator(reader)
            prefix += separator
            size = 0 if reader.buffer.startswith(b"---") else size - len(separator)
        line = reader.line
        yield prefix, reader.take(size), line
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
    mark_at_line_start = -1 if text.isascii() else f"\n{text}".find("\n\ufeff")
    if mark_at_line_start >= 0:
        raise TextError(
            "a byte order mark is inside a document, as when files are joined with cat",
            "give each file with its own -f, or save them without the mark",
            line=line_at(text, mark_at_line_start),
        )
    return text


class _Reader:
    """A buffer over the chunks. `line` is the number of the line at which the buffer starts."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks = chunks
        self.buffer = bytearray()
        self.line = 1

    def fill(self) -> bool:
        """Reads one more chunk. False at the end of the stream."""
        if len(self.buffer) > MAX_BYTES:
            raise too_large(self.line)
        for chunk in self.chunks:
            if chunk:
                self.buffer += chunk
                return True
        return False

    def fill_to(self, count: int) -> bool:
        """Reads until the buffer has `count` bytes. False if the stream ends first."""
        while len(self.buffer) < count:
            if not self.fill():
                return False
        return True

    def document_size(self) -> int:
        """How many bytes come before the next line that starts with `---`, or else before the end of the stream."""
        searched = 0
        while (dashes := _DASHES_AFTER_LINE_BREAK.search(self.buffer, searched)) is None:
            searched = max(0, len(self.buffer) - len(b"---"))
            if not self.fill():
                return len(self.buffer)
        return dashes.start()

    def take(self, count: int) -> bytes:
        """Removes the first `count` bytes from the buffer, and returns them."""
        if count > MAX_BYTES:
            raise too_large(self.line)
        taken = bytes(memoryview(self.buffer)[:count])
        del self.buffer[:count]
        self.line += taken.count(b"\n")
        return taken


def _take_separator(reader: _Reader) -> bytes:
    """Takes the `---` line, and a byte order mark after it."""
    number = reader.line
    line = reader.take(reader.buffer.find(b"\n") + 1 or len(reader.buffer))
    if line != b"---\n":
        _check_separator(line, number)
    return line + reader.take(len(BOM)) if reader.buffer.startswith(BOM) else line


def _check_separator(line: bytes, number: int) -> None:
    if b"\r" in line.rstrip():
        raise _lone_carriage_returns(number)
    if not re.fullmatch(_SEPARATOR, line):
        raise TextError(
            "Kubernetes allows only a comment after '---'", "move the rest to a line of its own", line=number
        )


def _lone_carriage_returns(line: int) -> TextError:
    return TextError("lines end in a lone carriage return", "save the text with LF or CRLF line ends", line=line)


def _json_objects(reader: _Reader) -> Iterator[tuple[int, bytes]]:
    """Takes JSON objects, each with its line, off the reader until the stream ends or turns out to be YAML."""
    from postrender.yamltext.json_text import DECODER

    first = True
    while True:
        # Latin-1 keeps the offsets of the bytes, and only the boundaries matter here.
        text, position = reader.buffer.decode("latin-1"), 0
        try:
            while True:
                _, end = DECODER.raw_decode(text, _past_space(text, position))
                last_newline = text.rfind("\n", end, _past_space(text, end))
                if last_newline >= 0:
                    end = last_newline + 1  # the next object keeps its indentation
                yield reader.line, reader.take(end - position)
                position, first = end, False
        except RecursionError:
            raise too_deep(reader.line) from None
        except ValueError as error:
            problem = getattr(error, "msg", "a number is out of range")
            problem_position = getattr(error, "pos", position)
        size = len(reader.buffer)
        if b"\n---" not in reader.buffer and reader.fill():
            # Doubling keeps the retries on a large object linear. A small one must not wait for more input.
            if size > _LARGE_BUFFER:
                reader.fill_to(min(2 * size, MAX_BYTES + 1))
        elif first or re.match(_YAML_FOLLOWS, reader.buffer):
            return
        else:
            line = reader.line + text.count("\n", position, problem_position)
            raise TextError(f"broken JSON: {problem}", "fix the syntax there", line=line)


def _past_space(text: str, index: int) -> int:
    while text[index : index + 1] in (" ", "\t", "\r", "\n"):
        index += 1
    return index


def _as_utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The chunks, converted if they start with the byte order mark of UTF-16."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= len(codecs.BOM_UTF32):
            break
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
