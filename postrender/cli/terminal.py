"""Writes text for people to stdout, and tells what the terminal there can show."""

import os
from collections.abc import Iterable

from postrender.io.output import write_when_complete
from postrender.io.reserved_stdout import real_descriptor


def wants_colour() -> bool:
    """Returns whether stdout is a terminal on which the user wants colours."""
    return os.isatty(real_descriptor(1)) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def columns(default: int) -> int:
    """Returns $COLUMNS, or else the width of the terminal on stdout, or else `default`."""
    chosen = os.environ.get("COLUMNS", "").strip()
    if chosen.isdecimal() and int(chosen) > 0:
        return int(chosen)
    try:
        return os.get_terminal_size(real_descriptor(1)).columns or default
    except OSError:
        return default


def show(parts: Iterable[str]) -> None:
    """Writes all the parts to stdout, or nothing if making one of them fails."""
    # JSON can contain a lone surrogate, which UTF-8 cannot encode.
    write_when_complete(part.encode(errors="backslashreplace") for part in parts)
