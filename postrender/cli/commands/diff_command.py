"""`postrender diff`."""

from typing import Any

import click

from postrender.cli import messages
from postrender.cli.cli_options import RUN_OPTIONS, CliOptions
from postrender.cli.click_command import Command, with_options
from postrender.cli.session import Session
from postrender.cli.terminal import show, wants_colour
from postrender.diff.output_formats import DEFAULT_FORMAT, FORMATS, OutputOptions


def _format_help() -> str:
    choices = "; ".join(f"{name}: {output_format.description}" for name, output_format in FORMATS.items())
    return f"{choices}. The default is {DEFAULT_FORMAT}."


@click.command(cls=Command)
@with_options(*RUN_OPTIONS)
@click.option("--format", type=click.Choice(list(FORMATS)), default=DEFAULT_FORMAT, help=_format_help())
@click.option("--exit-code", is_flag=True, help="Exit with 1 if anything would change.")
def diff(format: str, exit_code: bool, **values: Any) -> int:
    """Show what the steps would change.

    The values of Secrets are masked. Colours appear on a terminal, unless NO_COLOR is set.

    Examples:
        helm template ./chart | postrender diff -p prod.yaml
        postrender diff -e 'labels: {set: {team: net}}' -f manifests/ --exit-code
    """
    from postrender.diff.compare import Comparison

    session = Session(CliOptions(**values))
    comparison = Comparison(session.documents(), session.run.profile)
    options = OutputOptions(colour=wants_colour(), warn=messages.warn)
    show(FORMATS[format].render(comparison, options))
    if exit_code and comparison.has_changes:
        return 1
    return 0
