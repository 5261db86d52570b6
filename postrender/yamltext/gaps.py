"""Joins the entries of a flow collection again, keeping its commas, line breaks and comments."""

import re
from typing import NamedTuple

_UP_TO_COMMA = re.compile(r"\s*(?:#[^\n]*\n\s*)*,")
_REST_OF_LINE = re.compile(r"[^\r\n]*(?=\r?\n)")


class FlowEntry(NamedTuple):
    """An entry of the edited collection."""

    text: str | None  # None if it is removed
    existed: bool


class _Gap(NamedTuple):
    """The text between two entries, or between an entry and a bracket."""

    comma: str  # up to and including the comma
    rest_of_line: str  # belongs to the entry before, and may contain its comment
    lead: str  # belongs to the entry after: line breaks, comment lines and indentation


class _Placed(NamedTuple):
    """An entry to be written, with the text around it."""

    lead: str
    text: str
    comma: str
    rest_of_line: str


class Gaps:
    """The text between a collection's brackets that is part of no entry. There is one gap more than old entries.

    `space` goes after a new comma if the collection has no example of that.
    """

    def __init__(self, gaps: list[str], space: str, newline: str) -> None:
        self._gaps = [_read_gap(gap) for gap in gaps]
        self._newline = newline
        self._starts_on_new_line = "\n" in self._gaps[0].lead
        self._new_entry_lead = self._lead_for_new_entries(space)

    def join(self, entries: list[FlowEntry]) -> str:
        """The new text between the brackets."""
        placed, last_comments = self._place(entries)
        first_gap, last_gap = self._gaps[0], self._gaps[-1]
        rest_of_line = first_gap.rest_of_line
        parts = [rest_of_line]
        for number, entry in enumerate(placed, 1):
            comma = entry.comma or ","
            if number == len(placed):
                comma = last_gap.comma  # a trailing comma, only if there was one
            parts += [self._clear_of_comment(rest_of_line, entry.lead), entry.text, comma, entry.rest_of_line]
            rest_of_line = entry.rest_of_line
        parts += [last_comments, self._clear_of_comment(last_comments or rest_of_line, last_gap.lead)]
        return "".join(parts)

    def _lead_for_new_entries(self, space: str) -> str:
        """What the last old entry has before it, without comments."""
        old_count = len(self._gaps) - 1
        if old_count <= 1 and not self._starts_on_new_line:
            return space
        lead = self._gaps[old_count - 1].lead
        if old_count and "\n" in lead:
            return self._newline + lead.rpartition("\n")[2]
        return lead

    def _place(self, entries: list[FlowEntry]) -> tuple[list[_Placed], str]:
        """The entries that are written, and the comment lines that are left over after the last of them."""
        placed: list[_Placed] = []
        old_index = 0
        comments = ""  # the lines above removed entries, which stay
        # The place after the bracket, or at the start of a removed entry's line, goes to the next entry.
        vacant_lead = None if self._starts_on_new_line else self._gaps[0].lead
        for entry in entries:
            lead, comma, rest_of_line = self._new_entry_lead, "", ""
            if entry.existed:
                lost_first_place = old_index == 0 and bool(placed) and not self._starts_on_new_line
                if not lost_first_place:
                    lead = self._gaps[old_index].lead
                old_index += 1
                comma, rest_of_line = self._gaps[old_index].comma, self._gaps[old_index].rest_of_line
            if entry.text is None:
                if "\n" in lead:
                    lines_above, _, indent = lead.rpartition("\n")
                    comments += lines_above.removesuffix("\r")
                    vacant_lead = self._newline + indent
                continue
            is_new_first = not placed and not entry.existed
            if vacant_lead is not None and ("\n" not in lead or is_new_first):
                lead = vacant_lead
            placed.append(_Placed(comments + lead, entry.text, comma, rest_of_line))
            comments, vacant_lead = "", None
        return placed, comments

    def _clear_of_comment(self, before: str, lead: str) -> str:
        """`lead`, moved to a new line if a comment in `before` would swallow it."""
        if "#" in before and not lead.startswith(("\r", "\n")):
            return self._newline + lead
        return lead


def _read_gap(gap: str) -> _Gap:
    comma = _UP_TO_COMMA.match(gap)
    after_comma = comma.end() if comma else 0
    rest_of_line = _REST_OF_LINE.match(gap, after_comma)
    lead_start = rest_of_line.end() if rest_of_line else after_comma
    return _Gap(gap[:after_comma], gap[after_comma:lead_start], gap[lead_start:])
