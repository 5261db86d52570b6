"""`postrender check`: finds lock-outs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from postrender.cli.cli_options import RUN_OPTIONS, CliOptions
from postrender.cli.declare import Command, with_options
from postrender.errors import StepError, UsageError

if TYPE_CHECKING:
    from postrender.kube.taints import TaintPattern


@click.command(cls=Command)
@click.option(
    "--context",
    "contexts",
    metavar="FILE",
    multiple=True,
    type=click.Path(readable=False),
    help="Objects saved from the cluster, or the previous release: read, but not reported on. Repeatable.",
)
@click.option(
    "--taint", "taints", metavar="TAINT", multiple=True, help="A start-up taint, as key[=value][:Effect]. Repeatable."
)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="Default: text.")
@click.option("--fix", is_flag=True, help="Print the steps that fix the findings as a profile, and exit with 0.")
@click.option("--strict", is_flag=True, help="Exit with 1 on warnings too.")
@with_options(*RUN_OPTIONS)
def check(contexts: Sequence[str], taints: Sequence[str], form: str, fix: bool, strict: bool, **values: Any) -> int:
    """Find lock-outs in the manifests, as they are after any profile.

    Errors give the exit status 1. 'postrender explain' lists the rules. A resource opts out of some with the annotation
    'postrender.dev/ignore: RULE,RULE'.

    Examples:
      helm template shop ./chart | postrender check -n shop
      postrender check -f new.yaml --context live.yaml
      postrender check -f new.yaml --fix > fixes.yaml
    """
    from postrender.checks import report
    from postrender.checks.manifests import Manifests
    from postrender.checks.runner import run_rules
    from postrender.cli import messages
    from postrender.cli.saved_objects import read_context
    from postrender.cli.session import Session
    from postrender.io.output import write_now

    call, start_up = CliOptions(**values), [_taint(text) for text in taints]
    session = Session(call, needs_profile=False)
    if "-" in contexts and "-" in session.files:
        raise UsageError("stdin cannot be both the input and the context", "name the input with -f", where="--context")
    context = read_context(contexts, session.run.context, call.allow_empty)
    findings = run_rules(Manifests(session.documents(), context, start_up), messages.warn)
    if fix:
        for rule, (manifest, message, step) in findings:
            if step is None:
                messages.warn(
                    f"{manifest.place}: {manifest}: no step fixes {rule.name}: " + message.replace("\n", "\n  ")
                )
        text = report.as_profile(findings, in_json=form == "json")
    else:
        text = report.as_json(findings) if form == "json" else report.as_text(findings)
    write_now(text.encode(errors="backslashreplace"))
    return int(not fix and any(strict or rule.severity == "error" for rule, _ in findings))


def _taint(text: str) -> "TaintPattern":
    from postrender.kube.taints import parse_taint

    try:
        return parse_taint(text)
    except StepError as error:
        raise UsageError(error.message, *error.hints, where="--taint") from None
