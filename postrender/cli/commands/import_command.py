"""`postrender import`."""

from collections.abc import Sequence

import click

from postrender.cli import messages
from postrender.cli.click_command import Command
from postrender.cli.terminal import show
from postrender.errors import UsageError, suggest

_PATH = click.Path(readable=False)


@click.command("import", cls=Command)
@click.argument("file", type=_PATH)
@click.option(
    "-f",
    "--filename",
    "paths",
    type=_PATH,
    metavar="PATH",
    multiple=True,
    help="The manifests that it edits; - is stdin.",
)
@click.option(
    "--var", "assignments", metavar="NAME=VALUE", multiple=True, help="With -f, a value to try the steps with."
)
def import_(file: str, paths: Sequence[str], assignments: Sequence[str]) -> int:
    """Print the profile for a kustomization, or for the post-renderers of a Flux HelmRelease.

    With -f, indexes become names and patches become named transforms, wherever that gives the same data. Exit status:
    0 done; 1 something cannot be imported, or fails on the manifests; 2 wrong arguments or a wrong file.

    Examples:
        postrender import overlays/prod > prod.yaml
        helm template ./chart | postrender import helmrelease.yaml -f - > profile.yaml
    """
    from postrender.cli.session import parse_variables
    from postrender.engine.warning_log import WarningLog
    from postrender.importer.profile_text import profile_text
    from postrender.importer.refinement import check_steps, refine
    from postrender.importer.source_file import read_draft
    from postrender.importer.trial import Trial
    from postrender.io.reading import list_files, read_files

    messages.open_log(None)
    values = parse_variables(assignments)
    if values and not paths:
        raise UsageError("--var has no effect without -f", "give it when you run the profile")
    notes: list[str] = []
    draft = read_draft(file, notes.append)
    trial = Trial(draft.variables, values)
    check_steps(draft, trial)
    for name in values.keys() - draft.variables.defaults.keys():
        raise UsageError(f"{file} uses no variable {name!r}", suggest(name, draft.variables.defaults), where="--var")
    if paths:
        manifests = list(read_files(list_files(paths), named=paths))
        refine(draft, trial, manifests)
    text = profile_text(draft)
    warnings = WarningLog(messages.warn, as_errors=False)
    for note in dict.fromkeys(notes):
        warnings.report("import-note", note)
    show([text])
    return 0
