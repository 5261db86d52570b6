"""Writes one resource's unified diff."""

from collections.abc import Iterator

from postrender.diff.colours import COLOURS, CYAN, paint
from postrender.diff.difference import Difference


def hunks(difference: Difference, colour: bool = False) -> Iterator[str]:
    """Yields the lines of a resource's diff, without the heading."""
    for hunk in difference.hunks():
        yield paint(hunk.header, CYAN, colour)
        for row in hunk.rows:
            yield paint(row, COLOURS.get(row[0]), colour)
