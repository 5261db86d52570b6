"""Guesses what was meant by a word that the command line has no place for."""

import os
import re
from collections.abc import Sequence

import click

from postrender.cli.cli_options import OUTPUT_OPTIONS, RUN_OPTIONS
from postrender.engine import registry
from postrender.errors import UsageError, nearest

# What other tools call it.
_FOREIGN_OPTIONS = {
    "-o": "--output-file",
    "--output": "--output-file",
    "--namespace": "--default-namespace",
    "--set": "--var",
}


def stray_word(word: str, commands: Sequence[str] = ()) -> UsageError:
    """`commands` are those that could have stood there."""
    if word in registry.built_in_profiles() or _is_profile(word):
        return UsageError(f"the profile {word} is given without an option", f"write -p {word}")
    if word == "-" or os.path.exists(word) or word.lower().endswith((".yaml", ".yml", ".json")):
        return UsageError(f"{word} is given without an option", f"write -f {word}; each file needs its own -f")
    # Neither of the next two is repeated, as it may hold a Secret's value.
    if re.match(r"[\w.-]+=", word):
        return UsageError("a variable is given without an option", "write --var before each NAME=VALUE")
    if re.search(r"[:{}\[\]]", word):
        hint = "write -e before each step, and quote it whole: -e 'tolerations: {add: [gpu]}'"
        return UsageError("a step, or a part of one, is given without an option", hint)
    if not commands:
        return UsageError(f"the argument {word!r} is not expected", "put quotes around a value that has spaces")
    if word in registry.built_in_transforms():
        return UsageError(f"{word} is a transform, not a command", f"see 'postrender explain {word}'")
    close = nearest(word, [*commands, "--help", "--version"])
    hint = f"did you mean 'postrender {close}'?" if close else f"choose from: {', '.join(commands)}; or none, to filter"
    return UsageError(f"there is no command {word!r}", hint)


def refuse_glued(arguments: Sequence[str]) -> None:
    """Helm does not split --post-renderer-args, and click would take the space or '=' for a part of the value."""
    long_flags = {
        flag: option.flags[-1] for option in (*RUN_OPTIONS, *OUTPUT_OPTIONS) for flag in option.flags if option.metavar
    }
    for argument in arguments:
        glued = re.match(r"(-\w)=|(-[\w-]+) ", argument)
        # A step may start with a space. The value is not repeated, as it may be a Secret's.
        if glued and glued[0] != "-e " and (flag := long_flags.get(glued[1] or glued[2])):
            raise UsageError(
                f"{glued[0]!r} and its value are given as one word",
                f"write {flag}=VALUE; under Helm, give each option its own --post-renderer-args",
            )


def unknown_option(flag: str, context: click.Context) -> UsageError:
    group, own = context.find_root().command, _flags(context.command)
    assert isinstance(group, click.Group)
    commands = {f"postrender {name}": group.get_command(context, name) for name in group.list_commands(context)}
    owners = [repr(name) for name, command in ({"postrender": group} | commands).items() if flag in _flags(command)]
    if owners:
        hint = f"it belongs to {' and '.join(owners)}" + " without a command" * (owners == ["'postrender'"])
    elif flag in ("--dry-run", "--diff"):
        hint = "'postrender diff' shows what would change"
    elif (close := _FOREIGN_OPTIONS.get(flag) or nearest(flag, own, cutoff=0.7)) in own:
        hint = f"did you mean {close}?"
    else:
        hint = f"see '{context.command_path} --help'"
    return UsageError(f"there is no option {flag}", hint)


def _flags(command: click.Command | None) -> list[str]:
    return [flag for parameter in command.params for flag in parameter.opts] if command else []


def _is_profile(path: str) -> bool:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        return re.search(rb"(?m)^steps:", file.read(1 << 16)) is not None
