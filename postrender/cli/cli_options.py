"""The options that every command which runs a profile has, declared once for click and for the quick start."""

from collections.abc import Sequence
from typing import NamedTuple


class Option(NamedTuple):
    name: str  # the attribute of a Call
    flags: tuple[str, ...]
    metavar: str  # "" for a switch
    help: str
    repeatable: bool = False


RUN_OPTIONS = (
    Option("profiles", ("-p", "--profile"), "FILE|NAME", "A profile file or a built-in's name; run in order.", True),
    Option("steps", ("-e", "--step"), "YAML", "One step; run after the profiles.", True),
    Option("variables", ("--var",), "NAME=VALUE", "Set a profile variable.", True),
    Option("paths", ("-f", "--filename"), "PATH", "Read a file, or a directory recursively, instead of stdin.", True),
    Option("default_namespace", ("-n", "--default-namespace"), "NAME", "The namespace of resources that state none."),
    Option("allow_empty", ("--allow-empty",), "", "Accept an input without resources."),
    Option("verbose", ("-v", "--verbose"), "", "Report on stderr what each step did."),
    Option("log_file", ("--log-file",), "FILE", "Also append messages to this file. Default: $POSTRENDER_LOG."),
)
OUTPUT_OPTIONS = (
    Option("in_place", ("-i", "--in-place"), "", "Replace the files given with -f, atomically."),
    Option("output_file", ("--output-file",), "FILE", "Replace this file atomically instead of writing to stdout."),
    Option("stream", ("--stream",), "", "Write each document at once, although a later one may fail."),
)


class CliOptions:
    """The values of those options."""

    profiles: Sequence[str] = ()
    steps: Sequence[str] = ()
    variables: Sequence[str] = ()
    paths: Sequence[str] = ()
    default_namespace: str | None = None
    allow_empty = False
    verbose = False
    log_file: str | None = None
    in_place = False
    output_file: str | None = None
    stream = False

    def __init__(self, **values: object) -> None:
        self.__dict__.update(values)


def quick_parse(arguments: Sequence[str]) -> CliOptions | None:
    """Reads a plain call of the filter, or gives None for click, whose import takes as long as a small run."""
    options = {flag: option for option in (*RUN_OPTIONS, *OUTPUT_OPTIONS) for flag in option.flags}
    call = CliOptions()
    words = iter(arguments)
    for word in words:
        flag, equals, attached = word.partition("=") if word.startswith("--") else (word, "", "")
        option = options.get(flag)
        if option is None or (equals and not option.metavar):
            return None
        value = True if not option.metavar else attached if equals else next(words, None)
        if value is None:
            return None
        setattr(call, option.name, (*getattr(call, option.name), value) if option.repeatable else value)
    return call
