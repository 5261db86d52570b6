"""The whole command line, in click. A command's module is imported only when it is needed."""

from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword
from typing import Any

import click

from postrender import __version__
from postrender.cli.arguments import Argument, split_arguments
from postrender.cli.cli_options import FILTER_OPTIONS, CliOptions
from postrender.cli.click_command import Command, with_options
from postrender.cli.suggestions import refuse_joined_values, unexpected_argument, unknown_option
from postrender.errors import UsageError

# To add the command NAME, list it here and define the function NAME in commands/NAME_command.py.
COMMANDS = ("argocd", "check", "diff", "explain", "import", "schema", "setup", "test")


def _load_command(name: str) -> click.Command:
    module = import_module(f"postrender.cli.commands.{name}_command")
    command: click.Command = getattr(module, f"{name}_" if iskeyword(name) else name)
    return command


class _LazyGroup(Command, click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        return _load_command(name)

    def resolve_command(self, context: click.Context, words: list[str]) -> Any:
        if words[0] not in COMMANDS and not context.resilient_parsing:
            raise unexpected_argument(words[0], COMMANDS)
        return super().resolve_command(context, words)


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@with_options(*FILTER_OPTIONS)
@click.version_option(__version__, message="postrender %(version)s")
@click.pass_context
def postrender(context: click.Context, /, **values: Any) -> None:
    """Edit rendered Kubernetes manifests, from stdin to stdout, changing only the lines that must change.

    On any failure stdout is empty and no file has changed. Exit status: 0 done; 1 bad input or a failed step; 2 wrong
    arguments or a wrong profile.

    Examples:
        helm template ./chart | postrender -p prod.yaml | kubectl apply -f -
        postrender -e 'tolerations: {add: [gpu]}' < manifests.yaml
        postrender diff -p daemonsets-tolerate-all -f manifests/
        postrender explain tolerations
    """
    if context.invoked_subcommand is None:
        from postrender.cli.commands.filter_command import run_filter

        run_filter(CliOptions(**values))
    elif any(values.values()):
        raise UsageError(f"options must follow the command: postrender {context.invoked_subcommand} [OPTIONS]")


def run_command(words: Sequence[str]) -> int:
    """Parses and runs a command line. Returns the exit status, which is what the command's function returns."""
    refuse_joined_values(_split(words))
    try:
        status = postrender.main(list(words), "postrender", standalone_mode=False)
    except click.ClickException as error:
        raise _as_usage_error(error) from None
    return int(status or 0)


def find_log_file(words: Sequence[str]) -> str | None:
    """Returns the value of --log-file, even from a command line that click refuses."""
    path = None
    for argument in _split(words):
        if argument.flag == "--log-file":
            path = argument.value
    if path is not None and path.startswith("-"):  # the value was forgotten, and this is the next option
        return None
    return path


def _split(words: Sequence[str]) -> list[Argument]:
    """Splits a command line with the filter's options, and those of the command that it names."""
    flags = _flags_with_value(postrender)
    positionals = [argument.word for argument in split_arguments(words, flags) if argument.flag is None]
    if positionals and positionals[0] in COMMANDS:
        flags |= _flags_with_value(_load_command(positionals[0]))
    return list(split_arguments(words, flags))


def _flags_with_value(command: click.Command) -> set[str]:
    flags: set[str] = set()
    for parameter in command.params:
        if isinstance(parameter, click.Option) and not parameter.is_flag:
            flags.update(parameter.opts)
    return flags


def _as_usage_error(error: click.ClickException) -> UsageError:
    context = getattr(error, "ctx", None) or click.Context(postrender, info_name="postrender")
    if isinstance(error, click.NoSuchOption):
        return unknown_option(error.option_name, context)
    # Our messages are one line, in lower case and without a full stop.
    message = " ".join(error.format_message().split()).removesuffix(".")
    return UsageError(message[:1].lower() + message[1:], f"see '{context.command_path} --help'")
