"""Formats blocks as text for a terminal, or as Markdown."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from postrender.diff.colours import BOLD, COLOURS, paint
from postrender.manual.blocks import Block, Code, Table

_PAGE_WIDTH = 120
_NARROWEST = 30


def as_text(blocks: Iterable[Block], width: int, colour: bool) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, str):
            lines = _wrap(block, width)
        elif isinstance(block, Table):
            lines = [_text_title(block.title, colour), *_text_table(block, width)]
        else:
            lines = [_text_title(block.title, colour), *_text_code(block, colour)]
        parts.append("\n".join(lines))
    return "\n\n".join(parts) + "\n"


def as_markdown(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, str):
            lines = _wrap(_escape_markdown(block), _PAGE_WIDTH)
        elif isinstance(block, Table):
            lines = _markdown_table(block)
        else:
            lines = _markdown_code(block)
        parts.append("\n".join(lines))
    return "\n\n".join(parts) + "\n"


def _text_title(title: str, colour: bool) -> str:
    return paint(f"{title}:", BOLD, colour)


def _text_table(table: Table, width: int) -> Iterator[str]:
    """Two columns: the names, and beside each its type and then its text."""
    margin = max(len(row.name) for row in table.rows) + 4
    for row in table.rows:
        lines = _wrap(row.text, width - margin)
        if row.type:
            lines = _wrap(f"[{row.type}]", width - margin) + lines
        first, *rest = lines or [""]
        yield f"  {row.name}".ljust(margin) + first
        for line in rest:
            yield " " * margin + line


def _text_code(code: Code, colour: bool) -> Iterator[str]:
    for line in code.lines:
        painted = paint(line, COLOURS.get(line[:1]), colour and code.language == "diff")
        yield f"  {painted}".rstrip()


def _markdown_table(table: Table) -> list[str]:
    lines = [f"| {table.title} | Type | Meaning |", "|---|---|---|"]
    for row in table.rows:
        cells = [f"`{row.name}`", row.type, _escape_markdown(row.text)]
        escaped_cells = [cell.replace("|", r"\|") for cell in cells]
        lines.append(f"| {' | '.join(escaped_cells)} |")
    return lines


def _markdown_code(code: Code) -> list[str]:
    lines = [line.rstrip() for line in code.lines]
    return [f"{code.title}:", "", f"```{code.language}", *lines, "```"]


def _wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(width, _NARROWEST), break_long_words=False, break_on_hyphens=False)


def _escape_markdown(text: str) -> str:
    """Outside code spans, a glob's star or a formula's dollar would be read as markup."""
    pattern = r"(?P<code_span>`[^`]*`)|(?P<markup>[*<$])"
    return re.sub(pattern, lambda match: match["code_span"] or "\\" + match["markup"], text)
