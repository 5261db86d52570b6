"""`--format markdown`: a pull request's comment, with a table of the resources and a folded diff for each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from postrender.data.markdown import code, fenced
from postrender.diff.compare import Comparison
from postrender.diff.difference import Difference
from postrender.diff.output_formats import OutputOptions
from postrender.diff.stat_table import describe_fields
from postrender.diff.unified import hunks

# Sizes are in bytes. GitHub takes 65,536 characters, and the caller may want to add a heading.
MAX_SIZE = 60_000
_OWN_WORDS = 1_000  # the summary, the head of the table and the note on what was cut
_MAX_TABLE = 25_000
_SMALLEST_CUT_DIFF = 1_500  # less would show nothing of use
_LONGEST_CUT_LINE = 200
_LONGEST_CELL = 350  # in characters; a kind, a namespace and a name fit


class _Fold(NamedTuple):
    """A resource's diff, with no more lines than a comment could have."""

    title: str
    lines: list[str]
    line_count: int
    size: int  # of the whole, if that could fit

    def text(self, room: int) -> str:
        """Returns as much as fits."""
        if self.size <= room:
            return _details(self.title, self.lines, "")
        lines = [_shortened(line, _LONGEST_CUT_LINE) for line in self.lines]
        lines = _first_that_fit(lines, room - _size(self._cut_text(lines, 0)) - 2 * _LONGEST_CUT_LINE)
        return self._cut_text(lines, len(lines))

    def _cut_text(self, lines: list[str], count: int) -> str:
        if count == self.line_count:
            return _details(self.title, lines, "Cut: the long lines are shortened.")
        return _details(self.title, lines[:count], f"Cut: these are the first {count} of {self.line_count} lines.")


def render(comparison: Comparison, options: OutputOptions) -> Iterator[str]:
    rows: list[str] = []
    folds: list[_Fold] = []
    table_room = MAX_SIZE - _OWN_WORDS if options.stat else _MAX_TABLE
    total = 0
    for difference in comparison:
        total += 1
        row = _row(difference, has_steps=bool(comparison.steps))
        table_room -= _size(row)
        if table_room >= 0:
            rows.append(row)
            if not options.stat:
                folds.append(_fold(difference))

    rooms = _share([fold.size for fold in folds], MAX_SIZE - _OWN_WORDS - sum(map(_size, rows)))
    cuts = {
        "resources missing from the table": total - len(rows),
        "diffs left out": 0 if options.stat else total - len(rooms),
        "diffs shortened": sum(fold.size > room for fold, room in zip(folds, rooms, strict=False)),
    }
    yield f"**{comparison.summary}**\n"
    if any(cuts.values()):
        listed = "; ".join(f"{what}: {count}" for what, count in cuts.items() if count)
        yield f"\n> Cut to fit a comment ({listed}). `--format text` shows everything.\n"
    if rows:
        yield f"\n| Resource | Change | {'Steps' if comparison.steps else 'Template'} |\n|---|---|---|\n"
        yield "".join(rows)
    for fold, room in zip(folds, rooms, strict=False):
        yield fold.text(room)


def _row(difference: Difference, has_steps: bool) -> str:
    change = f"{describe_fields(difference.field_count)} {difference.verb}".strip()
    cause = ", ".join(step.scope.title for step in difference.steps) if has_steps else difference.template
    return f"| {_name(str(difference.resource))} | {change} | {_name(cause) if cause else ''} |\n"


def _fold(difference: Difference) -> _Fold:
    title = f"{_name(str(difference.resource))} {difference.verb}"
    lines = list(hunks(difference))
    size = _size(_details(title, lines, ""))
    if size <= MAX_SIZE:
        return _Fold(title, lines, len(lines), size)
    kept = _first_that_fit([_shortened(line, _LONGEST_CUT_LINE) for line in lines], MAX_SIZE)
    return _Fold(title, kept, len(lines), size)


def _share(sizes: Sequence[int], room: int) -> list[int]:
    """Returns the room of as many of the first diffs as can be shown. Small ones stay whole, and large ones share."""
    shown = needed = 0
    for size in sizes:
        needed += min(size, _SMALLEST_CUT_DIFF)
        if needed > room:
            break
        shown += 1
    rooms = [0] * shown
    for done, index in enumerate(sorted(range(shown), key=sizes.__getitem__)):
        rooms[index] = min(sizes[index], room // (shown - done))
        room -= rooms[index]
    return rooms


def _details(title: str, lines: list[str], note: str) -> str:
    diff = fenced("\n".join(lines), "diff")
    if note:
        diff += f"\n{note}\n"
    return f"\n<details>\n<summary>{title}</summary>\n\n{diff}\n</details>\n"


def _first_that_fit(lines: list[str], room: int) -> list[str]:
    for count, line in enumerate(lines):
        room -= _size(line) + 1
        if room < 0:
            return lines[:count]
    return lines


def _name(text: str) -> str:
    """Escaping can make a text many times as long, and a title must leave room for its diff."""
    length = _LONGEST_CELL
    while _size(written := code(_shortened(text, length))) > 2 * _LONGEST_CELL:
        length //= 2
    return written


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _size(text: str) -> int:
    return len(text.encode())
