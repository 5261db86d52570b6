"""The form in which a test records what a profile changes.

It leaves out what would change while the result does not: paths, the places of steps, and where a resource
stands in the stream.
"""

import os
import re
from collections.abc import Iterable
from difflib import unified_diff

from postrender.config.named_files import read_file
from postrender.config.text_files import decode_text
from postrender.diff.colours import paint
from postrender.diff.compare import Comparison
from postrender.diff.unified import hunks


def record(comparison: Comparison) -> list[str]:
    """The lines for a run, with Secrets masked. There are none if it changes nothing."""
    lines = []
    for difference in comparison:
        lines.append(paint(f"# {difference.resource}: {difference.verb}", None, colour=False))
        lines_above = difference.old.tagged_lines()[0].number - 1 if difference.old else 0
        lines += [_within_resource(line, lines_above) for line in hunks(difference)]
        lines.append("")
    return _trimmed(lines)


def read_recorded(path: str, named_at: str) -> list[str] | None:
    """The lines of a recorded diff, or None if there is no such file."""
    if not os.path.exists(path):
        return None
    content = read_file(path, named_at, os.path.dirname(path))
    return _trimmed(decode_text(content, path, named_at).split("\n"))


def compare(recorded: list[str], actual: list[str], path: str) -> Iterable[str]:
    """The diff between two recorded diffs."""
    return unified_diff(recorded, actual, path, "this run", lineterm="")


def _within_resource(line: str, lines_above: int) -> str:
    """Leaves a hunk's header only the old side's range, counted from the resource's first line."""
    header = re.match(r"@@ -([0-9]+),([0-9]+) ", line)
    return f"@@ -{int(header[1]) - lines_above},{header[2]} @@" if header else line


def _trimmed(lines: Iterable[str]) -> list[str]:
    """Without white space at the ends of lines and of the file, which editors and commit hooks remove."""
    trimmed = [line.rstrip() for line in lines]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return trimmed
