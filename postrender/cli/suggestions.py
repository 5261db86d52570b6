"""Builds the errors for a mistyped command line, each with a suggestion of what was meant."""

import os
import re
from collections.abc import Iterable, Sequence

import click

from postrender.cli.arguments import Argument
from postrender.cli.cli_options import FILTER_OPTION_BY_FLAG
from postrender.engine import registry
from postrender.errors import UsageError, nearest

# Flags of kubectl and Helm, each with ours for the same thing.
_EQUIVALENT_FLAGS = {
    "-o": "--output-file",
    "--output": "--output-file",
    "--namespace": "--default-namespace",
    "--set": "--var",
}
_PROFILE_PEEK_BYTES = 1 << 16


def unexpected_argument(word: str, commands: Sequence[str] = ()) -> UsageError:
    """Returns the error for a positional argument. `commands` are those that would be valid in its place."""
    if word in registry.built_in_profiles() or _looks_like_profile(word):
        return UsageError(f"the profile {word} is given without an option", f"write -p {word}")
    if word == "-" or os.path.exists(word) or word.lower().endswith((".yaml", ".yml", ".json")):
        return UsageError(f"{word} is given without an option", f"write -f {word}; each file needs its own -f")
    # The next two do not quote the word, as it may contain a Secret's value.
    if re.match(r"[\w.-]+=", word):
        return UsageError("a variable is given without an option", "write --var before each NAME=VALUE")
    if re.search(r"[:{}\[\]]", word):
        hint = "write -e before each step, and quote it whole: -e 'tolerations: {add: [gpu]}'"
        return UsageError("a step, or a part of one, is given without an option", hint)
    if not commands:
        return UsageError(f"the argument {word!r} is not expected", "put quotes around a value that has spaces")
    if word in registry.built_in_transforms():
        return UsageError(f"{word} is a transform, not a command", f"see 'postrender explain {word}'")

    if similar := nearest(word, [*commands, "--help", "--version"]):
        hint = f"did you mean 'postrender {similar}'?"
    else:
        hint = f"choose from: {', '.join(commands)}; or none, to filter"
    return UsageError(f"there is no command {word!r}", hint)


def refuse_joined_values(arguments: Iterable[Argument]) -> None:
    """Refuses the single words `-p FILE`, `--profile FILE` and `-p=FILE`.

    Helm does not split --post-renderer-args, and click would take the space or '=' for a part of the value.
    """
    for argument in arguments:
        joined = re.match(r"-\w=|-[\w-]+ ", argument.word)
        if joined is None:
            continue
        flag_and_separator = joined.group()
        if flag_and_separator == "-e ":  # a step may start with a space
            continue
        option = FILTER_OPTION_BY_FLAG.get(flag_and_separator[:-1])
        if option is not None and option.takes_value:
            long_flag = option.flags[-1]
            # The value is not quoted, as it may be a Secret's.
            raise UsageError(
                f"{flag_and_separator!r} and its value are given as one word",
                f"write {long_flag}=VALUE; under Helm, give each option its own --post-renderer-args",
            )


def unknown_option(flag: str, context: click.Context) -> UsageError:
    """Returns the error for a flag that the context's command does not have."""
    return UsageError(f"there is no option {flag}", _hint_for_option(flag, context))


def _hint_for_option(flag: str, context: click.Context) -> str:
    commands = _commands_with_option(flag, context)
    if commands == ["postrender"]:
        return "it belongs to 'postrender' without a command"
    if commands:
        return "it belongs to " + " and ".join(repr(command) for command in commands)
    if flag in ("--dry-run", "--diff"):
        return "'postrender diff' shows what would change"
    valid_flags = _flags(context.command)
    similar = _EQUIVALENT_FLAGS.get(flag) or nearest(flag, valid_flags, cutoff=0.7)
    if similar in valid_flags:
        return f"did you mean {similar}?"
    return f"see '{context.command_path} --help'"


def _commands_with_option(flag: str, context: click.Context) -> list[str]:
    group = context.find_root().command
    assert isinstance(group, click.Group)
    found = []
    if flag in _flags(group):
        found.append("postrender")
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if command is not None and flag in _flags(command):
            found.append(f"postrender {name}")
    return found


def _flags(command: click.Command) -> list[str]:
    return [flag for parameter in command.params for flag in parameter.opts]


def _looks_like_profile(path: str) -> bool:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        return re.search(rb"(?m)^steps:", file.read(_PROFILE_PEEK_BYTES)) is not None
