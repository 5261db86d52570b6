"""`postrender schema`."""

import click

from postrender.cli import messages
from postrender.cli.click_command import Command
from postrender.cli.terminal import show


@click.command(cls=Command)
def schema() -> int:
    """Print the JSON Schema of a profile.

    It gives editors completion and checks, and includes the transforms of installed packages.

    Examples:
        postrender schema > profile.schema.json
        # Then start a profile with this line:
        # yaml-language-server: $schema=./profile.schema.json
    """
    from postrender.manual.json_schema import schema_text
    from postrender.manual.topics import all_transforms

    show([schema_text(all_transforms(messages.warn))])
    return 0
