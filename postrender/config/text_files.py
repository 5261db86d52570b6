"""The text that `file(path)` gives."""

from postrender.config.decode import resolve_path
from postrender.config.named_files import encoding_of, read_file
from postrender.errors import UsageError


def read_named_text(name: str, directory: str, named_at: str) -> str:
    """The text of a file that a profile in `directory` names."""
    path = resolve_path(directory, name)
    return decode_text(read_file(path, named_at or "the profile", directory), path, named_at)


def decode_text(content: bytes, path: str, named_at: str) -> str:
    """Text without a byte order mark and with LF line ends, so that every checkout of a file gives the same."""
    try:
        text = content.decode(encoding_of(content))
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise UsageError(f"{path} is not text", "save it as UTF-8; keep binary data as base64", where=named_at)
    return text.replace("\r\n", "\n")
