"""`postrender explain`."""

import shutil

import click

from postrender.cli import messages
from postrender.cli.declare import Command
from postrender.cli.terminal import show, wants_colour

_WIDEST = 120


def _complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from postrender.manual.explain import topic_names

    return [name for name in topic_names() if name.startswith(typed)]


@click.command(cls=Command)
@click.argument("name", required=False, shell_complete=_complete)
def explain(name: str | None) -> int:
    """List or describe transforms, built-in profiles and checks.

    A transform comes with its options and an example. A profile is printed as its YAML.

    Examples:
        postrender explain
        postrender explain tolerations
        postrender explain daemonsets-tolerate-all > my-profile.yaml
    """
    from postrender.manual.explain import explanation, overview

    width, colour = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST), wants_colour()
    show([overview(width, colour, messages.warn) if name is None else explanation(name, width, colour)])
    return 0
