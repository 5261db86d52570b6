"""`postrender setup`: makes a host able to run postrender."""

import click

from postrender.cli import messages
from postrender.cli.click_command import Command
from postrender.errors import UsageError
from postrender.io.output import write_when_complete


@click.command(cls=Command)
@click.argument("host", type=click.Choice(["helm", "kustomize", "argocd"]))
@click.option("--uninstall", is_flag=True, help="Remove the Helm or kustomize plugin again.")
def setup(host: str, uninstall: bool) -> None:
    """Install the plugin for Helm 4 or kustomize, or print Argo CD's.

    The plugins link to this installation of postrender, so upgrades reach them. It is safe to repeat.

    Examples:
        postrender setup helm               # for helm --post-renderer postrender
        postrender setup kustomize          # for kubectl kustomize --enable-alpha-plugins
        postrender setup argocd > argocd.yaml
    """
    from postrender.hosts import argocd_setup, helm_setup, kustomize_setup

    if host == "argocd":
        if uninstall:
            raise UsageError("'setup argocd' only prints, so there is nothing to uninstall", "leave out --uninstall")
        text = argocd_setup.MANIFESTS
    elif host == "helm" and uninstall:
        text = helm_setup.uninstall()
    elif host == "helm":
        text = helm_setup.install(messages.warn)
    elif uninstall:
        text = kustomize_setup.uninstall()
    else:
        text = kustomize_setup.install()
    write_when_complete([text.encode(errors="surrogateescape")])
