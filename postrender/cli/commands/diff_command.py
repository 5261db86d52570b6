"""`postrender diff`."""

from typing import Any, Literal, get_args

import click

from postrender.cli import messages
from postrender.cli.cli_options import RUN_OPTIONS, CliOptions
from postrender.cli.declare import Command, with_options
from postrender.cli.session import Session
from postrender.cli.terminal import show, wants_colour

Format = Literal["text", "json", "kustomize", "flux"]


@click.command(cls=Command)
@with_options(*RUN_OPTIONS)
@click.option(
    "--format",
    type=click.Choice(get_args(Format)),
    default="text",
    help="A unified diff (the default), RFC 6902 patches, or patches for a kustomization or a Flux HelmRelease.",
)
@click.option("--exit-code", is_flag=True, help="Exit with 1 if anything would change.")
def diff(format: Format, exit_code: bool, **values: Any) -> int:
    """Show what the steps would change.

    The values of Secrets are masked. Colours appear on a terminal, unless NO_COLOR is set.

    Examples:
        helm template ./chart | postrender diff -p prod.yaml
        postrender diff -e 'labels: {set: {team: net}}' -f manifests/ --exit-code
    """
    from postrender.diff import json_format, unified
    from postrender.diff.compare import Comparison
    from postrender.diff.export import Roster, export

    session, roster = Session(CliOptions(**values)), Roster()
    documents = session.documents()
    comparison = Comparison(documents if format in ("text", "json") else roster.note(documents), session.run.profile)
    if format == "text":
        show(unified.unified_diff(comparison, wants_colour()))
    elif format == "json":
        show(json_format.json_diff(comparison))
    else:
        show([json_format.without_secrets(export(json_format.exportable(comparison), format, roster, messages.warn))])
    return int(exit_code and comparison.has_changes)
