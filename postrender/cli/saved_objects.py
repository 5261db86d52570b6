"""Reads the files of `check --context`: objects saved from the cluster, or the previous release."""

import os
from collections.abc import Iterator, Sequence

from postrender.checks.stream_check import saved_objects
from postrender.engine.entry import Entry
from postrender.errors import UsageError
from postrender.io.reading import list_files, read_files
from postrender.kube.run_context import RunContext


def read_saved_objects(paths: Sequence[str], context: RunContext, allow_empty: bool) -> Iterator[Entry]:
    for path in paths:
        if path != "-" and not os.path.exists(path):
            raise UsageError(f"cannot read {path}: No such file or directory", "check the path given with --context")
        yield from saved_objects(read_files(list_files([path]), named=[path]), path, context, allow_empty)
