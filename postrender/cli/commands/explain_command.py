"""`postrender explain`."""

import click

from postrender.cli import messages
from postrender.cli.click_command import Command
from postrender.cli.terminal import columns, show, wants_colour

_MAX_WIDTH = 120


def _complete_topic(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from postrender.manual.explain import topic_names

    return [name for name in topic_names() if name.startswith(typed)]


@click.command(cls=Command)
@click.argument("name", required=False, shell_complete=_complete_topic)
def explain(name: str | None) -> int:
    """List or describe transforms, built-in profiles and checks.

    A transform comes with its options and an example. A profile is printed as its YAML.

    Examples:
        postrender explain
        postrender explain tolerations
        postrender explain daemonsets-tolerate-all > my-profile.yaml
    """
    from postrender.manual.explain import explanation, overview

    width = min(columns(default=_MAX_WIDTH), _MAX_WIDTH)
    colour = wants_colour()
    if name is None:
        show([overview(width, colour, messages.warn)])
    else:
        show([explanation(name, width, colour)])
    return 0
