"""`postrender check`: finds lock-outs."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from postrender.checks import report
from postrender.checks.manifest import Location
from postrender.cli.cli_options import RUN_OPTIONS, CliOptions
from postrender.cli.click_command import Command, with_options
from postrender.errors import StepError, UsageError

if TYPE_CHECKING:
    from postrender.engine.document import Document
    from postrender.engine.entry import Entry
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
    from postrender.checks.context import CheckContext
    from postrender.checks.runner import RULES, needed_kinds, run_rules
    from postrender.cli import messages
    from postrender.cli.saved_objects import read_saved_objects
    from postrender.cli.session import Session
    from postrender.io.output import write_now

    options = CliOptions(**values)
    start_up_taints = [_parse_taint(text) for text in taints]
    session = Session(options, needs_profile=False)
    if "-" in contexts and "-" in session.files:
        raise UsageError("stdin cannot be both the input and the context", "name the input with -f", where="--context")

    saved = read_saved_objects(contexts, session.run.context, options.allow_empty)
    context = CheckContext(
        _entries(session.documents()),
        _entries(saved),
        kinds=needed_kinds(RULES.values()),
        taints=start_up_taints,
        locate=_locate,
    )
    findings = run_rules(RULES.values(), context, messages.warn)

    if fix:
        for warning in report.unfixed_warnings(findings):
            messages.warn(warning)
        text = report.as_profile(findings, in_json=output_format == "json")
        has_failed = False
    else:
        text = report.FORMATS[output_format](findings)
        has_failed = any(strict or finding.severity == "error" for finding in findings)
    write_now(text.encode(errors="backslashreplace"))
    return 1 if has_failed else 0


def _entries(documents: Iterable["Document"]) -> Iterator["Entry"]:
    for document in documents:
        yield from document.entries


def _locate(entry: "Entry") -> Location:
    line = entry.line
    return Location(entry.document.place(line), line)


def _parse_taint(text: str) -> "TaintPattern":
    from postrender.kube.taints import parse_taint

    try:
        return parse_taint(text)
    except StepError as error:
        raise UsageError(error.message, *error.hints, where="--taint") from None
