"""The program's entry: the one place where errors and signals become messages and an exit status."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from postrender.cli import messages
from postrender.cli.cli_options import quick_parse
from postrender.errors import Error, UsageError
from postrender.io import signals


def main() -> None:
    # A run makes many objects and few cycles, so frequent collections, and Python's own teardown, only cost time.
    gc.freeze()
    gc.set_threshold(200_000, 50, 100)
    status = run(sys.argv[1:])
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


def run(arguments: Sequence[str]) -> int:
    """Runs one command line and returns its exit status. It leaves no state behind, except for signal handlers."""
    try:
        return _run_and_report(arguments)
    finally:
        messages.close()


def _run_and_report(arguments: Sequence[str]) -> int:
    status = 1
    try:
        signals.raise_on_stop()
        _reserve_standard_streams()
        try:
            return _dispatch(arguments)
        finally:
            signals.ignore()
    except Error as error:
        message, status = str(error), error.status
    except signals.Stopped as stop:
        message, status = "interrupted", 128 + stop.number
    except MemoryError:
        message = "out of memory\n  split the largest document, or allow more memory"
    except OSError as error:
        message = f"{error.filename or 'the system reports'}: {error.strerror or error}"
    except Exception as error:
        if os.environ.get("POSTRENDER_DEBUG"):
            raise
        # The exception's own text might quote a Secret.
        message = f"internal error: {type(error).__name__}\n  rerun with POSTRENDER_DEBUG=1, and report what it prints"
    with suppress(UsageError):
        messages.open_log(_log_file(arguments))
    messages.say(message)
    return status


def _dispatch(arguments: Sequence[str]) -> int:
    from postrender.hosts.kustomize import legacy_config

    config = legacy_config(arguments)
    call = None if "_POSTRENDER_COMPLETE" in os.environ else quick_parse(arguments[config is not None :])
    if call is not None:
        from postrender.cli.commands.filter_command import run_filter

        run_filter(call, config)
        return 0
    if config is not None:
        raise UsageError(
            f"the plugin's further arguments are not the filter's options: {' '.join(arguments[1:])}",
            "write argsOneLiner like '-n shop --var size=2'",
        )
    from postrender.cli.command_group import run_command

    return run_command(arguments)


def _log_file(arguments: Sequence[str]) -> str | None:
    """Under Helm 4 the log may be the only way to learn of a call that could not be parsed."""
    words = [word for argument in arguments for word in argument.split("=", 1)]
    return words[words.index("--log-file") + 1] if "--log-file" in words[:-1] else None


def _reserve_standard_streams() -> None:
    """Were one closed, the next file that is opened would take its number, and with it the manifests or messages."""
    for descriptor, useless in enumerate((os.O_WRONLY, os.O_RDONLY, os.O_RDONLY)):
        try:
            os.fstat(descriptor)
        except OSError:
            os.open(os.devnull, useless)
