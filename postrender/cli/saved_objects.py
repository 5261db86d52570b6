"""Reads the files of `check --context`: objects saved from the cluster, or the previous release."""

import os
from collections.abc import Iterator, Sequence

from postrender.engine.document import Document
from postrender.errors import Error, UsageError
from postrender.io.reading import list_files, read_files
from postrender.kube.run_context import RunContext


def read_saved_objects(paths: Sequence[str], context: RunContext, allow_empty: bool) -> Iterator[Document]:
    """Yields their documents, opened. An empty file is an error: a failed `kubectl get` leaves one."""
    for path in paths:
        if path != "-" and not os.path.exists(path):
            raise UsageError(f"cannot read {path}: No such file or directory", "check the path given with --context")
        is_empty = True
        for document in read_files(list_files([path]), named=[path]):
            if non_resources := document.open(context):
                raise Error(
                    non_resources[0], "a context contains manifests, such as the output of 'kubectl get -o yaml'"
                )
            if document.entries or document.tree.value is not None:  # a List without items is a valid answer
                is_empty = False
            yield document
        if is_empty and not allow_empty:
            raise Error(
                f"the context {path} contains no resources",
                "check that the command which saved it succeeded, or pass --allow-empty",
            )
