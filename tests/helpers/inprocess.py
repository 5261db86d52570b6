"""Runs the command inside the test's own process, which saves the start of Python for each call."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from postrender.cli.dispatch import run

# Python reads the first four once, as it starts. Completion ends the process, and Helm's plugin writes to its parent.
NEEDS_A_PROCESS = ("PYTHON", "LC_", "LANG", "TMPDIR", "_POSTRENDER_COMPLETE", "HELM_PLUGIN_")
HANDLED_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGALRM, signal.SIGPIPE)


def can_run_in_process(env):
    """Whether the command would behave here as it does in a process of its own with this environment."""
    if threading.current_thread() is not threading.main_thread():
        return False  # only the main thread may handle signals
    return not any(name.startswith(NEEDS_A_PROCESS) and value != os.environ.get(name) for name, value in env.items())


def run_in_process(command, stdin, env, cwd):
    """Returns what `subprocess.run` would. The command's streams are temporary files."""
    with ExitStack() as stack:
        files = [stack.enter_context(tempfile.TemporaryFile(buffering=0)) for _ in range(3)]
        files[0].write(stdin or b"")
        files[0].seek(0)
        with (
            _directory(cwd),
            _signal_handlers_restored(),
            patch.dict(os.environ, env, clear=True),
            patch.object(sys, "argv", command),
            _standard_stream(0, "stdin", files[0]),
            _standard_stream(1, "stdout", files[1]),
            _standard_stream(2, "stderr", files[2]),
        ):
            status = run(command[1:])
        return subprocess.CompletedProcess(command, status, _content(files[1]), _content(files[2]))


def _content(file):
    file.seek(0)
    return file.read()


@contextmanager
def _directory(path):
    previous = os.getcwd()
    os.chdir(path or previous)
    try:
        yield
    finally:
        os.chdir(previous)


@contextmanager
def _signal_handlers_restored():
    handlers = {number: signal.getsignal(number) for number in HANDLED_SIGNALS}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            if handler is not None:
                signal.signal(number, handler)


@contextmanager
def _standard_stream(descriptor, name, file):
    """Points both the descriptor and `sys.<name>` at the file."""
    saved = os.dup(descriptor)
    os.dup2(file.fileno(), descriptor)
    try:
        mode = "r" if name == "stdin" else "w"
        errors = "backslashreplace" if name == "stderr" else "strict"
        with (
            open(descriptor, mode, encoding="utf-8", errors=errors, closefd=False) as stream,
            patch.object(sys, name, stream),
        ):
            yield
    finally:
        os.dup2(saved, descriptor)
        os.close(saved)
