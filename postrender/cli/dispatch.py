"""Runs a command line. This is the one place where errors and signals become messages and an exit status."""

import os
from collections.abc import Sequence
from contextlib import suppress

from postrender.cli import messages
from postrender.cli.arguments import quick_parse
from postrender.cli.cli_options import RUN_OPTIONS
from postrender.errors import Error, SeveralErrors, UsageError
from postrender.io import reserved_stdout, signals


def run(words: Sequence[str]) -> int:
    """Runs one command line and returns its exit status. It leaves no state behind, except for signal handlers."""
    try:
        return run_and_report(words)
    finally:
        messages.close()
        reserved_stdout.release()


def run_and_report(words: Sequence[str]) -> int:
    """As `run`, but stdout stays reserved and the log open."""
    try:
        signals.raise_on_stop()
        _fill_closed_standard_streams()
        try:
            return _dispatch(words)
        finally:
            signals.ignore()
    except Error as error:
        for part in error.errors if isinstance(error, SeveralErrors) else [error]:
            _report_failure(str(part))
        return error.status
    except signals.Stopped as stop:
        _report_failure("interrupted")
        return 128 + stop.number
    except MemoryError:
        # Reported below, once the exception has let go of the run's data.
        message = "out of memory\n  split the largest document, or allow more memory"
    except OSError as error:
        message = f"{error.filename or 'system error'}: {error.strerror or error}"
    except Exception as error:
        if os.environ.get("POSTRENDER_DEBUG"):
            raise
        # The exception's own text might quote a Secret.
        message = f"internal error: {type(error).__name__}\n  rerun with POSTRENDER_DEBUG=1, and report what it prints"
    _report_failure(message)
    return 1


def _report_failure(message: str) -> None:
    with suppress(UsageError):
        messages.open_log(None)  # $POSTRENDER_LOG, if the run failed before it opened a log
    messages.say(message)


def _dispatch(words: Sequence[str]) -> int:
    """Runs the filter or a plain `diff` directly if it can, and otherwise hands the command line to click."""
    from postrender.hosts.kustomize import legacy_config_path

    legacy_config = legacy_config_path(words)
    if legacy_config is not None:
        words = words[1:]

    is_shell_completion = "_POSTRENDER_COMPLETE" in os.environ
    options = None if is_shell_completion else quick_parse(words)
    if options is not None:
        from postrender.cli.commands.filter_command import run_filter

        run_filter(options, legacy_config)
        return 0

    is_diff = bool(words) and words[0] == "diff" and legacy_config is None and not is_shell_completion
    options = quick_parse(words[1:], RUN_OPTIONS) if is_diff else None
    if options is not None:
        from postrender.cli.comparing import run_diff

        return run_diff(options)

    from postrender.cli.command_group import find_log_file, run_command

    try:
        if legacy_config is not None:
            raise UsageError(
                f"the plugin's further arguments are not the filter's options: {' '.join(words)}",
                "write argsOneLiner like '-n shop --var size=2'",
            )
        return run_command(words)
    except Error:
        # Under Helm 4 the log may be the only way to learn of a command line that could not be parsed.
        with suppress(UsageError):
            messages.open_log(find_log_file(words))
        raise


def _fill_closed_standard_streams() -> None:
    """Keeps the next file that is opened from taking the number of a closed stdin, stdout or stderr.

    /dev/null is opened in the wrong direction, so that using the stream still fails.
    """
    for descriptor, mode in ((0, os.O_WRONLY), (1, os.O_RDONLY), (2, os.O_RDONLY)):
        try:
            os.fstat(descriptor)
        except OSError:
            os.open(os.devnull, mode)
