"""`postrender test`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from postrender.cli import messages
from postrender.cli.click_command import Command
from postrender.cli.terminal import show, wants_colour
from postrender.diff.colours import BOLD, COLOURS, paint

if TYPE_CHECKING:
    from postrender.profile_tests.outcomes import Outcome


@click.command(cls=Command)
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path())
@click.option("--update", is_flag=True, help="Record the diffs. Nothing is written if anything fails.")
def test(paths: Sequence[str], update: bool) -> int:
    """Run *.test.yaml files, and load profiles without any input.

    A directory is searched for both, and the default is the current one. Exit status: 0 all passed; 1 a case failed;
    2 a wrong test file or profile.

    Examples:
        postrender test
        postrender test profiles/prod.test.yaml --update
        postrender test profiles/prod.yaml
    """
    from postrender.io.atomic import NewFile, replace_files
    from postrender.profile_tests.outcomes import CaseRunner, load_profile
    from postrender.profile_tests.search import find_tests_and_profiles, is_test_file
    from postrender.profile_tests.suite import read_suite

    messages.open_log(None)
    files = find_tests_and_profiles(paths or ["."])
    cases = [case for file in files if is_test_file(file) for case in read_suite(file)]
    runner = CaseRunner(update, messages.warn)
    outcomes = [load_profile(file, messages.warn) for file in files if not is_test_file(file)]
    outcomes += [runner.run(case) for case in cases]

    status = max(outcome.status for outcome in outcomes)
    lines = [line for outcome in outcomes for line in _outcome_lines(outcome, wants_colour())]
    if status == 0:
        texts = {path: "".join(f"{line}\n" for line in diff) for path, diff in runner.updates.items()}
        replace_files(NewFile(path, [text.encode()], makes_directories=True) for path, text in texts.items())
        lines += [f"wrote {path}" for path in texts]
    elif runner.updates:
        lines.append("no diff was written, since not all passed")
    failed = sum(1 for outcome in outcomes if outcome.status)
    lines.append(f"{len(outcomes) - failed} passed, {failed} failed")
    show(f"{line}\n" for line in lines)
    return status


def _outcome_lines(outcome: Outcome, colour: bool) -> Iterator[str]:
    if outcome.status == 0:
        yield paint(f"ok   {outcome.title}", None, colour)
        return
    yield paint(f"FAIL {outcome.title}", BOLD, colour)
    for line in outcome.explanation:
        yield paint(f"     {line}", None, colour)
    for line in outcome.diff:
        yield paint(f"     {line}", COLOURS.get(line[0]), colour)
