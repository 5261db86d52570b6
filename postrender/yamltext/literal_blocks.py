"""Edits a `|` block scalar line by line, so that the lines that did not change keep their bytes."""

import re
from typing import Any

from postrender.data.align import align
from postrender.yamltext import emit, positions
from postrender.yamltext.tree import Node

_BLANK_LINES_AND_COMMENT = re.compile(r"((?: *\r?\n)*)(?:( *)(#[^\n]*\n))?")


def edit_literal(text: str, node: Node, new: Any, newline: str) -> str | None:
    """The block's new text, from its header to the end of its last line. None if `new` needs another header."""
    old = node.value
    if not (isinstance(new, str) and isinstance(old, str) and new.strip() and old.strip()):
        return None
    if not _need_same_header(old, new) or not emit.fits_literal(new.lstrip()):
        return None
    old_lines = old.rstrip("\n").split("\n")
    new_lines = new.rstrip("\n").split("\n")
    body_start = positions.line_end(text, node.start)
    body = text[body_start : positions.line_end(text, node.end) - 1]
    source_lines = [line + "\n" for line in body.split("\n")]
    if len(source_lines) < len(old_lines):
        return None

    # The indentation is what the last line has more in the source than in the value.
    last_source_line = source_lines[len(old_lines) - 1].rstrip("\r\n")
    indent = " " * (len(last_source_line) - len(old_lines[-1]))
    parts = [text[node.start : body_start]]
    for old_index, new_index in align(old_lines, new_lines):
        if new_index is None:
            continue
        line = new_lines[new_index]
        if old_index is not None and old_lines[old_index] == line:
            parts.append(source_lines[old_index])
        elif line:
            parts.append(indent + line + newline)
        else:
            parts.append(newline)
    final_blank_lines = source_lines[len(old_lines) :]
    return "".join(parts + final_blank_lines)


def keep_out_of_scalar(text: str, scalar: Node, start: int, column: int) -> tuple[int, str]:
    """For the lines from `start`, which a removal brings right below a block scalar: their end and their new text.

    The scalar would take an indented comment for its data, so the first one moves to `column`. It would take the
    spaces of blank lines too, and with a `+` in its header the lines themselves.
    """
    found = _BLANK_LINES_AND_COMMENT.match(text, start)
    assert found is not None
    blank_lines, margin, comment = found.groups("")
    header_start = positions.next_token(text, scalar.start)
    header = text[header_start : header_start + len("|2+")].split()[0]
    blank_lines = "" if "+" in header else blank_lines.replace(" ", "")
    if len(margin) <= column:
        return found.end(1), blank_lines
    return found.end(), blank_lines + " " * column + comment


def _need_same_header(old: str, new: str) -> bool:
    """A header depends on whether the text starts with a space, and on the number of its final line breaks."""
    return _starts_with_space(old) == _starts_with_space(new) and _final_newlines(old) == _final_newlines(new)


def _starts_with_space(text: str) -> bool:
    return text.lstrip("\n")[0].isspace()


def _final_newlines(text: str) -> int:
    return len(text) - len(text.rstrip("\n"))
