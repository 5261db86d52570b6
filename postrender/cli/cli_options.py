"""The options of the filter, and of the commands that run a profile.

To add one, declare it in a class below, and describe it in docs/command-line.md. Parsing, help and completion
follow from the declaration. It becomes an attribute of the CliOptions that `Session` and `run_filter` get.
An option of only one named command is a `click.option` in that command's file.
"""

from collections.abc import Sequence
from typing import Any


class Option:
    """The declaration of one option. Without a `metavar` it takes no value, and is either True or False."""

    def __init__(self, flags: tuple[str, ...], help: str, metavar: str, repeatable: bool) -> None:
        self.flags = flags
        self.help = help
        self.metavar = metavar
        self.repeatable = repeatable

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @property
    def takes_value(self) -> bool:
        return bool(self.metavar)

    @property
    def default(self) -> object:
        if self.repeatable:
            return ()
        if self.takes_value:
            return None
        return False


def option(*flags: str, help: str, metavar: str = "", repeatable: bool = False) -> Any:
    """Declares an option. It returns Any so that the attribute can be annotated with the type of its value."""
    return Option(flags, help, metavar, repeatable)


class _RunOptions:
    """Options of the filter, `diff` and `check`."""

    profiles: Sequence[str] = option(
        "-p",
        "--profile",
        metavar="FILE|NAME",
        repeatable=True,
        help="A profile file or a built-in's name; run in order.",
    )
    steps: Sequence[str] = option(
        "-e", "--step", metavar="YAML", repeatable=True, help="One step; run after the profiles."
    )
    variables: Sequence[str] = option("--var", metavar="NAME=VALUE", repeatable=True, help="Set a profile variable.")
    variable_files: Sequence[str] = option(
        "--vars-file", metavar="FILE", repeatable=True, help="A YAML map of variables; a later file wins."
    )
    paths: Sequence[str] = option(
        "-f",
        "--filename",
        metavar="PATH",
        repeatable=True,
        help="Read a file, or a directory recursively, instead of stdin.",
    )
    default_namespace: str | None = option(
        "-n", "--default-namespace", metavar="NAME", help="The namespace of resources that state none."
    )
    warnings_as_errors: bool = option("--warnings-as-errors", help="Fail on any warning.")
    allow_empty: bool = option("--allow-empty", help="Accept an input without resources.")
    verbose: bool = option("-v", "--verbose", help="Report on stderr what each step did.")
    log_file: str | None = option(
        "--log-file", metavar="FILE", help="Also append messages to this file. Default: $POSTRENDER_LOG."
    )


class _OutputOptions:
    """Options of the filter alone."""

    in_place: bool = option("-i", "--in-place", help="Replace the files given with -f, atomically.")
    output_file: str | None = option(
        "--output-file", metavar="FILE", help="Replace this file atomically instead of writing to stdout."
    )
    output_dir: str | None = option("--output-dir", metavar="DIR", help="Write one file for each resource there.")
    prune: bool = option("--prune", help="With --output-dir: remove its files that this run no longer writes.")
    stream: bool = option("--stream", help="Write each document at once, although a later one may fail.")


class CliOptions(_RunOptions, _OutputOptions):
    """The values of the options on one command line. Those that were not given have their defaults."""

    def __init__(self, **values: object) -> None:
        for declared in FILTER_OPTIONS:
            setattr(self, declared.name, values.get(declared.name, declared.default))


def _declared_in(cls: type) -> tuple[Option, ...]:
    return tuple(value for value in vars(cls).values() if isinstance(value, Option))


RUN_OPTIONS = _declared_in(_RunOptions)
FILTER_OPTIONS = RUN_OPTIONS + _declared_in(_OutputOptions)
FILTER_OPTION_BY_FLAG = {flag: declared for declared in FILTER_OPTIONS for flag in declared.flags}
