"""Sets the blocks of a topic as text for a terminal, or as Markdown."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from postrender.diff.colours import BOLD, COLOURS, paint
from postrender.manual.topics import Block, Code, Table

_PAGE_WIDTH = 120


def as_text(blocks: Iterable[Block], width: int, colour: bool) -> str:
    return "\n\n".join("\n".join(_text(block, width, colour)) for block in blocks) + "\n"


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join("\n".join(_markdown(block)) for block in blocks) + "\n"


def _text(block: Block, width: int, colour: bool) -> Iterator[str]:
    if isinstance(block, str):
        yield from _wrap(block, width)
        return
    yield paint(f"{block.title}:", BOLD, colour)
    if isinstance(block, Code):
        painted = colour and block.language == "diff"
        yield from (f"  {paint(line, COLOURS.get(line[:1]), painted)}".rstrip() for line in block.lines)
        return
    margin = max(len(row.name) for row in block.rows) + 4
    for name, form, text in block.rows:
        lines = [*_wrap(form and f"[{form}]", width - margin), *_wrap(text, width - margin)] or [""]
        yield f"  {name}".ljust(margin) + lines[0]
        yield from (" " * margin + line for line in lines[1:])


def _markdown(block: Block) -> Iterator[str]:
    if isinstance(block, str):
        yield from _wrap(_escaped(block), _PAGE_WIDTH)
    elif isinstance(block, Table):
        yield from (f"| {block.title} | Type | Meaning |", "|---|---|---|")
        for name, form, text in block.rows:
            yield "| " + " | ".join(cell.replace("|", r"\|") for cell in (f"`{name}`", form, _escaped(text))) + " |"
    else:
        yield from (f"{block.title}:", "", f"```{block.language}", *map(str.rstrip, block.lines), "```")


def _wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(width, 30), break_long_words=False, break_on_hyphens=False)


def _escaped(text: str) -> str:
    """Outside code spans, a glob's star or a formula's dollar would be read as markup."""
    return re.sub(r"(`[^`]*`)|[*<$]", lambda found: found[1] or "\\" + found[0], text)
