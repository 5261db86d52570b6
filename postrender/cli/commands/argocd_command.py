"""`postrender argocd`: the two commands of the plugin that `postrender setup argocd` prints."""

import os

import click

from postrender.cli.cli_options import CliOptions
from postrender.cli.click_command import Command


@click.command(cls=Command)
@click.argument("phase", type=click.Choice(["init", "generate"]))
def argocd(phase: str) -> None:
    """Render and edit an Application's chart. Argo CD runs this.

    'init' fetches the dependencies that the chart lacks, and 'generate' prints the edited manifests. Both take their
    settings from the environment that Argo CD gives a plugin.

    Examples:
        postrender setup argocd             # prints the plugin that runs this
    """
    from postrender.cli.commands.filter_command import run_filter
    from postrender.hosts import chart_dependencies
    from postrender.hosts.argocd import Application

    application = Application()
    if phase == "init":
        chart_dependencies.fetch_missing()
        return
    options = CliOptions(
        profiles=application.profiles(),
        variables=application.variables(),
        variable_files=application.variable_files(),
        default_namespace=application.namespace,
        allow_empty=True,  # Helm has succeeded, so the chart means it
    )
    _replace_stdin(application.render())
    run_filter(options)


def _replace_stdin(content: bytes) -> None:
    from tempfile import TemporaryFile

    with TemporaryFile() as file:
        file.write(content)
        file.seek(0)
        os.dup2(file.fileno(), 0)
