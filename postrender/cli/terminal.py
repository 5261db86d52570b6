"""How text for people is written to stdout."""

import os
from collections.abc import Iterable

from postrender.io.output import write_when_complete


def wants_colour() -> bool:
    return os.isatty(1) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def show(parts: Iterable[str]) -> None:
    """All or nothing, as the filter writes."""
    # JSON can spell a lone surrogate, which UTF-8 cannot.
    write_when_complete(part.encode(errors="backslashreplace") for part in parts)
