"""The main command: manifests in, edited manifests out."""

import os
from collections.abc import Iterable, Iterator

from postrender.cli import messages
from postrender.cli.cli_options import CliOptions
from postrender.cli.session import Session
from postrender.errors import Error, UsageError
from postrender.hosts import helm
from postrender.io import output, reserved_stdout
from postrender.io.joining import join_files


def run_filter(options: CliOptions, legacy_config: str | None = None) -> None:
    """Edits the input and writes it. `legacy_config` is the file that kustomize passes to a legacy plugin."""
    reserved_stdout.reserve()
    messages.open_log(options.log_file)
    _check_output_options(options)
    session = Session(options, legacy_config=legacy_config)
    if options.in_place:
        from postrender.io.change_guard import ChangeGuard
        from postrender.io.in_place import write_in_place

        write_in_place(session.documents(), session.run.warnings, ChangeGuard(session.files))
    elif options.output_dir is not None:
        from postrender.io.change_guard import ChangeGuard
        from postrender.io.output_directory import OutputDirectory

        directory = OutputDirectory(options.output_dir, ChangeGuard(session.files))
        directory.write(session.documents(), session.run.warnings, options.prune)
    elif options.output_file is not None and reserved_stdout.is_stdout_path(options.output_file):
        output.write_when_complete(_output_parts(session))
    elif options.output_file is not None:
        output.write_file(options.output_file, _output_parts(session), session.files)
    elif options.stream and not session.resource_list:
        for part in _output_parts(session):
            output.write_now(part)
    else:
        output.write_when_complete(_output_parts(session, reply_to_failure=True))


def _check_output_options(options: CliOptions) -> None:
    destinations = [options.in_place, options.output_file is not None, options.output_dir is not None, options.stream]
    if destinations.count(True) > 1:
        raise UsageError("--in-place, --output-file, --output-dir and --stream exclude each other", "give one of them")
    if options.prune and options.output_dir is None:
        raise UsageError("--prune needs --output-dir", "name the directory whose old files are to go")
    if options.in_place and (not options.paths or "-" in options.paths):
        raise UsageError("--in-place needs files", "name them with -f")
    path = options.output_file
    if path is not None and (not os.path.basename(path) or os.path.isdir(path)):
        raise UsageError(f"--output-file needs the name of a file, not {path!r}")


def _output_parts(session: Session, reply_to_failure: bool = False) -> Iterator[bytes]:
    """Yields the edited stream. With `reply_to_failure`, kustomize gets an error back in its ResourceList."""
    try:
        documents = session.documents()
        if session.resource_list:
            documents = session.resource_list.with_additions(documents)
        parts = join_files(documents, session.files)
        if session.is_helm_plugin:
            parts = _never_empty(parts)
        yield from parts
    except Error as error:
        if session.resource_list and reply_to_failure:
            output.write_now(session.resource_list.failure_reply(error))
        raise


def _never_empty(parts: Iterable[bytes]) -> Iterator[bytes]:
    is_empty = True
    for part in parts:
        is_empty = is_empty and part.isspace()
        yield part
    if is_empty:
        yield helm.EMPTY_OUTPUT
