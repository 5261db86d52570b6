"""The program's entry. It tunes the process for one short run, which no library may do."""

import fcntl
import gc
import os
import sys
from contextlib import suppress

from postrender.cli.own_modules import install_finder


def main() -> None:
    """Runs the process's command line and exits. Stdout stays reserved to the end: a plugin may have left a thread."""
    # A run makes many objects and few cycles, so frequent collections, and Python's own teardown, only cost time.
    gc.freeze()
    gc.set_threshold(200_000, 50, 100)
    _widen_input_pipe()
    _keep_freed_memory()
    install_finder()
    from postrender.cli.dispatch import run_and_report
    from postrender.cli.yaml_import import import_yaml

    import_yaml()
    status = run_and_report(sys.argv[1:])
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        if stream is not None:
            with suppress(OSError, ValueError):
                stream.flush()
    os._exit(status)


def _keep_freed_memory() -> None:
    """Freeing a large block raises glibc's dynamic mmap threshold, so that it reuses the memory of large documents."""
    bytes(4 << 20)


def _widen_input_pipe() -> None:
    """Lets the caller write ahead while we start, and in fewer turns. Only Linux can, and only for a pipe."""
    with suppress(AttributeError, OSError):
        fcntl.fcntl(0, fcntl.F_SETPIPE_SZ, 1 << 20)
