"""`postrender diff`."""

from typing import Any

import click

from postrender.cli.cli_options import RUN_OPTIONS, CliOptions
from postrender.cli.click_command import Command, with_options
from postrender.cli.comparing import run_diff
from postrender.diff.output_formats import DEFAULT_FORMAT, FORMATS

_PATH = click.Path(readable=False)  # it makes a shell complete file names; our own errors say more than click's


def _format_help() -> str:
    choices = "; ".join(f"{name}: {output_format.description}" for name, output_format in FORMATS.items())
    return f"{choices}. The default is {DEFAULT_FORMAT}."


@click.command(cls=Command)
@with_options(*RUN_OPTIONS)
@click.option("--format", type=click.Choice(list(FORMATS)), help=_format_help())
@click.option("--stat", is_flag=True, help="Print only a line for each step and resource.")
@click.option("--against", type=_PATH, help="Compare with an earlier render, a file or a directory. Needs no profile.")
@click.option("--into", type=_PATH, metavar="FILE", help="Update the patches in this HelmRelease or kustomization.")
@click.option("--exit-code", is_flag=True, help="Exit with 1 if anything would change. With --into, write nothing.")
def diff(format: str | None, stat: bool, against: str | None, into: str | None, exit_code: bool, **values: Any) -> int:
    """Show what the steps would change, or what has changed since an earlier render.

    The values of Secrets are masked. Colours appear on a terminal, unless NO_COLOR is set.

    Examples:
        helm template ./chart | postrender diff -p prod.yaml
        helm template ./chart | postrender diff -p prod.yaml --against rendered/ --format markdown
        helm template ./chart | postrender diff -p prod.yaml --into helmrelease.yaml
        postrender diff -e 'labels: {set: {team: net}}' -f manifests/ --exit-code
    """
    # The earlier render counts as output, so that it is no part of a directory that -f names.
    options = CliOptions(**values, output_dir=against)
    return run_diff(options, format, stat, against, into, exit_code)
