"""What can be wrong with a text, and the limits on its size."""

from postrender.errors import Error

MAX_BYTES = 256 * 1024 * 1024
MAX_DEPTH = 200
MAX_ALIASED_NODES = 1_000_000


class TextError(Error):
    """A fault at a line of a text. It never quotes the text, which may hold a Secret."""

    def __init__(self, message: str, *hints: str, line: int = 1) -> None:
        super().__init__(message, *hints)
        self.line = line


def line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def too_deep(line: int) -> TextError:
    return TextError(f"nesting is deeper than the limit of {MAX_DEPTH} levels", "flatten the document", line=line)


def too_large(line: int) -> TextError:
    return TextError("a document is larger than the limit of 256 MiB", "split it with '---' lines", line=line)
