"""The main command: manifests in, edited manifests out."""

import os
from collections.abc import Iterable, Iterator

from postrender.cli import messages
from postrender.cli.cli_options import CliOptions
from postrender.cli.session import Session
from postrender.errors import Error, UsageError
from postrender.hosts import helm
from postrender.io import output
from postrender.io.streams import join_files


def run_filter(call: CliOptions, legacy_config: str | None = None) -> None:
    _check(call)
    session = Session(call, legacy_config=legacy_config)
    if call.in_place:
        output.write_in_place(session.documents(), messages.warn)
    elif call.output_file is not None:
        output.write_file(call.output_file, _parts(session))
    elif call.stream and not session.resource_list:
        for part in _parts(session):
            output.write_now(part)
    else:
        output.write_when_complete(_parts(session, reply_to_failure=True))


def _check(call: CliOptions) -> None:
    if call.in_place + (call.output_file is not None) + call.stream > 1:
        raise UsageError("--in-place, --output-file and --stream exclude each other", "give one of them")
    if call.in_place and (not call.paths or "-" in call.paths):
        raise UsageError("--in-place needs files", "name them with -f")
    if call.output_file is not None and (not os.path.basename(call.output_file) or os.path.isdir(call.output_file)):
        raise UsageError(f"--output-file needs the name of a file, not {call.output_file!r}")


def _parts(session: Session, reply_to_failure: bool = False) -> Iterator[bytes]:
    try:
        documents = session.documents()
        if session.resource_list:
            documents = session.resource_list.with_additions(documents)
        parts = join_files(documents, session.files)
        yield from _never_empty(parts) if session.is_helm_plugin else parts
    except Error as error:
        if session.resource_list and reply_to_failure:
            output.write_now(session.resource_list.failure(error))
        raise


def _never_empty(parts: Iterable[bytes]) -> Iterator[bytes]:
    is_empty = True
    for part in parts:
        is_empty = is_empty and part.isspace()
        yield part
    if is_empty:
        yield helm.EMPTY_OUTPUT
