"""What `postrender diff` does. It stands apart from the command, so that an ordinary call needs no click."""

import os
from collections.abc import Iterable, Iterator

from postrender.cli import messages
from postrender.cli.cli_options import CliOptions
from postrender.cli.session import Session
from postrender.cli.terminal import show, wants_colour
from postrender.diff.output_formats import DEFAULT_FORMAT, FORMATS, OutputOptions
from postrender.engine.warning_log import WarningLog
from postrender.errors import UsageError
from postrender.io import reserved_stdout


def run_diff(
    options: CliOptions,
    format: str | None = None,
    stat: bool = False,
    against: str | None = None,
    into: str | None = None,
    exit_code: bool = False,
) -> int:
    """Returns the exit status. The arguments after `options` are the command's own options."""
    from postrender.diff.compare import Comparison

    reserved_stdout.reserve()
    _check_combination(format, stat, against, into)
    if against is not None:
        _check_earlier_render(against, options)
    session = Session(options, needs_profile=against is None)
    if into is not None:
        return _export_into(into, format, exit_code, session)

    if against is None:
        comparison = Comparison(session.documents(), session.run.profile)
    else:
        from postrender.diff.against import RenderComparison

        comparison = RenderComparison(against, session.documents(), session.run, options.allow_empty)
    warnings = session.run.warnings
    parts = FORMATS[format or DEFAULT_FORMAT].render(comparison, OutputOptions(wants_colour(), stat, warnings.report))
    show(_unless_fatal(parts, warnings))
    if exit_code and comparison.has_changes:
        return 1
    return 0


def _check_combination(format: str | None, stat: bool, against: str | None, into: str | None) -> None:
    chosen = FORMATS[format or DEFAULT_FORMAT]
    if into is not None and format is not None and not chosen.is_export:
        raise UsageError(f"--into cannot write --format {format}", "leave --format out: the file decides")
    export = "--into" if into is not None else f"--format {format}"
    if against is not None and (into is not None or chosen.is_export):
        raise UsageError(f"{export} and --against exclude each other", "patches are made from the steps' changes")
    if stat and (into is not None or not chosen.has_stat):
        names = [name for name, output_format in FORMATS.items() if output_format.has_stat]
        raise UsageError(f"{export} and --stat exclude each other", f"--stat goes with --format {' or '.join(names)}")


def _check_earlier_render(path: str, options: CliOptions) -> None:
    if path == "-" and "-" in (options.paths or ["-"]):
        raise UsageError("stdin cannot be both the input and the earlier render", "name the input with -f")
    if path != "-" and not os.path.exists(path):
        raise UsageError(
            f"cannot read {path}: No such file or directory",
            "check the path; for a release that has no earlier render, give '--against /dev/null --allow-empty'",
        )


def _unless_fatal(parts: Iterable[str], warnings: WarningLog) -> Iterator[str]:
    """A format may warn after the run has ended."""
    yield from parts
    warnings.raise_if_fatal()


def _export_into(path: str, format: str | None, only_check: bool, session: Session) -> int:
    from postrender.diff.compare import Comparison
    from postrender.diff.patch_file import PatchFile
    from postrender.io.change_guard import ChangeGuard

    patch_file = PatchFile(path, format, ChangeGuard(session.files))
    is_stale = patch_file.update(Comparison(session.documents(), session.run.profile), session.run.warnings.report)
    session.run.warnings.raise_if_fatal()
    if not only_check:
        patch_file.write()
    elif is_stale:
        messages.say(f"the export in {path} is stale\n  run the same command without --exit-code to update it")
        return 1
    return 0
