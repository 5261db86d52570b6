"""`postrender check`: finds lock-outs."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from postrender.checks import report
from postrender.cli.cli_options import RUN_OPTIONS, CliOptions
from postrender.cli.click_command import Command, with_options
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
@click.option(
    "--format", "output_format", type=click.Choice(list(report.FORMATS)), default="text", help="Default: text."
)
@click.option("--fix", is_flag=True, help="Print the steps that fix the findings as a profile, and exit with 0.")
@click.option("--strict", is_flag=True, help="Exit with 1 on warnings too.")
@with_options(*RUN_OPTIONS)
def check(
    contexts: Sequence[str], taints: Sequence[str], output_format: str, fix: bool, strict: bool, **values: Any
) -> int:
    """Find lock-outs in the manifests, as they are after any profile.

    Errors give the exit status 1. 'postrender explain' lists the rules. A resource opts out of some with the annotation
    'postrender.dev/ignore: RULE,RULE'.

    Examples:
      helm template shop ./chart | postrender check -n shop
      postrender check -f new.yaml --context live.yaml
      postrender check -f new.yaml --fix > fixes.yaml
    """
    from postrender.checks.fix_profile import as_profile
    from postrender.checks.formats.text_report import unfixed_warnings
    from postrender.checks.repair import findings_until_clean
    from postrender.checks.runner import RULES
    from postrender.checks.stream_check import check_stream, is_failure
    from postrender.cli import messages
    from postrender.cli.saved_objects import read_saved_objects
    from postrender.cli.session import Session
    from postrender.io.output import write_now

    if fix and output_format not in ("text", "json"):
        raise UsageError(f"--fix prints a profile, which cannot be {output_format}", "leave out --fix or --format")
    options = CliOptions(**values)
    start_up_taints = [_parse_taint(text) for text in taints]
    session = Session(options, needs_profile=False)
    if "-" in contexts and "-" in session.files:
        raise UsageError("stdin cannot be both the input and the context", "name the input with -f", where="--context")

    saved = read_saved_objects(contexts, session.run.context, options.allow_empty)
    stream = (entry for document in session.documents() for entry in document.entries)
    warn = partial(session.run.warnings.report, "lock-out")
    context, findings = check_stream(stream, saved, start_up_taints, warn)
    for note in context.notes:
        messages.say(f"note: {note}")

    if fix:
        findings = findings_until_clean(list(RULES.values()), context, findings)
        for warning in unfixed_warnings(findings):
            warn(warning)
        text = as_profile(findings, in_json=output_format == "json")
        has_failed = False
    else:
        text = report.format_findings(findings, output_format)
        has_failed = any(is_failure(finding, strict) for finding in findings)
    session.run.warnings.raise_if_fatal()
    write_now(text.encode(errors="backslashreplace"))
    return 1 if has_failed else 0


def _parse_taint(text: str) -> "TaintPattern":
    from postrender.kube.taints import parse_taint

    try:
        return parse_taint(text)
    except StepError as error:
        raise UsageError(error.message, *error.hints, where="--taint") from None
