"""The whole command line, in click. Each command imports its work only when it runs."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from postrender import __version__
from postrender.cli.cli_options import OUTPUT_OPTIONS, RUN_OPTIONS, CliOptions
from postrender.cli.declare import Command, with_options
from postrender.cli.suggestions import refuse_glued, stray_word, unknown_option
from postrender.errors import UsageError

COMMANDS = ("check", "diff", "explain", "schema", "setup")


class _Commands(Command, click.Group):
    """The command NAME is the function of that name in NAME_command.py."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"postrender.cli.commands.{name}_command"), name) if name in COMMANDS else None

    def resolve_command(self, context: click.Context, words: list[str]) -> Any:
        if words[0] not in COMMANDS and not context.resilient_parsing:
            raise stray_word(words[0], COMMANDS)
        return super().resolve_command(context, words)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@with_options(*RUN_OPTIONS, *OUTPUT_OPTIONS)
@click.version_option(__version__, message="postrender %(version)s")
@click.pass_context
def postrender(context: click.Context, /, **values: Any) -> None:
    """Edit rendered Kubernetes manifests, from stdin to stdout, changing only the lines that must change.

    On any failure stdout is empty and no file has changed. Exit status: 0 done; 1 bad input or a failed step; 2 a wrong
    call or a wrong profile.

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


def run_command(arguments: Sequence[str]) -> int:
    """Returns the exit status, which a command gives by returning it."""
    refuse_glued(arguments)
    try:
        return int(postrender.main(list(arguments), "postrender", standalone_mode=False) or 0)
    except click.ClickException as error:
        context = getattr(error, "ctx", None) or click.Context(postrender, info_name="postrender")
        if isinstance(error, click.NoSuchOption):
            raise unknown_option(error.option_name, context) from None
        message = " ".join(error.format_message().split()).removesuffix(".")
        raise UsageError(message[:1].lower() + message[1:], f"see '{context.command_path} --help'") from None
