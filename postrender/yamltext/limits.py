"""The error for a text that cannot be read, and the limits on a text's size."""

from postrender.errors import Error

MAX_BYTES = 256 * 1024 * 1024
MAX_DEPTH = 200
MAX_ALIASED_NODES = 1_000_000


class TextError(Error):
    """An error at a line of a text. It never quotes the text, which may contain a Secret.

    `in_flow_collection` is true if the parser tripped inside { } or [ ], as it does on an unquoted `${{ }}`.
    """

    def __init__(self, message: str, *hints: str, line: int = 1, in_flow_collection: bool = False) -> None:
        super().__init__(message, *hints)
        self.line = line
        self.in_flow_collection = in_flow_collection


class DanglingAliasError(TextError):
    """An alias whose anchor is not in the same document."""


def line_at(text: str, index: int) -> int:
    """The number, from 1, of the line that contains the character at `index`."""
    return text.count("\n", 0, index) + 1


def too_deep(line: int) -> TextError:
    """The error for nesting beyond MAX_DEPTH."""
    return TextError(f"nesting is deeper than the limit of {MAX_DEPTH} levels", "flatten the document", line=line)


def too_large(line: int) -> TextError:
    """The error for a document beyond MAX_BYTES."""
    return TextError("a document is larger than the limit of 256 MiB", "split it with '---' lines", line=line)
