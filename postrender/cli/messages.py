"""Writes errors and warnings to stderr, to the log file if there is one, and to Helm 4's own stderr."""

import os
from contextlib import suppress

from postrender.errors import UsageError
from postrender.hosts import helm
from postrender.io.reserved_stdout import is_stdout_path, real_descriptor

# The descriptors that get a copy of each message, by purpose. None means that there is none to open.
_copies: dict[str, int | None] = {}


def open_log(path: str | None) -> None:
    """Appends all later messages to `path`, or else to $POSTRENDER_LOG. Does nothing if a log is open already."""
    path = path or os.environ.get("POSTRENDER_LOG")
    if not path or "log" in _copies:
        return
    try:
        if is_stdout_path(path):
            _copies["log"] = os.dup(real_descriptor(1))
        else:
            _copies["log"] = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    except OSError as error:
        raise UsageError(f"cannot write the log file {path}: {error.strerror}") from None


def say(message: str) -> None:
    """Writes a message after the program's name. Never fails."""
    from postrender.diff.colours import paint

    message = "\n".join(paint(line, None, colour=False) for line in message.split("\n"))  # it may quote the input
    if "helm" not in _copies:
        _copies["helm"] = helm.open_stderr() if helm.is_plugin() else None
    line = f"postrender: {message}\n".encode(errors="backslashreplace")
    for descriptor in (2, *_copies.values()):
        if descriptor is not None:
            with suppress(OSError):  # there is nowhere left to complain
                os.write(descriptor, line)


def warn(message: str) -> None:
    """Writes a message that is marked as a warning."""
    say(f"warning: {message}")


def close() -> None:
    """Closes the log and Helm's stderr, so that the next run in this process starts afresh."""
    while _copies:
        _, descriptor = _copies.popitem()
        if descriptor is not None:
            with suppress(OSError):
                os.close(descriptor)
