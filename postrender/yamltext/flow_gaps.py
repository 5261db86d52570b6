"""Joins the entries of a flow collection again, keeping its commas, line breaks and comments."""

import re

_UP_TO_COMMA = re.compile(r"\s*(?:#[^\n]*\n\s*)*,")
_REST_OF_LINE = re.compile(r"[^\r\n]*(?=\r?\n)")


class Gaps:
    """The text between a collection's brackets that belongs to no entry.

    Each gap is cut in three: the comma and the comment (`tail`) of the entry before, and the `lead` of the next.
    """

    def __init__(self, gaps: list[str], space: str, newline: str) -> None:
        self.commas, self.tails, self.leads = zip(*map(_cut, gaps), strict=True)
        self.newline = newline
        count = len(gaps) - 1
        sample = self.leads[count - 1] if count > 1 or "\n" in self.leads[0] else space
        self.usual_lead = newline + sample.rpartition("\n")[2] if "\n" in sample and count else sample

    def join(self, entries: list[tuple[bool, str | None]]) -> str:
        """Takes each entry as whether it was there before, and its text (None if it is removed)."""
        cells: list[tuple[str, str, str, str]] = []
        place = 0
        comments = ""  # those above removed entries
        inherited = None if "\n" in self.leads[0] else self.leads[0]  # the lead of the first entry on a line
        for existed, body in entries:
            lead, comma, tail = self.usual_lead, "", ""
            if existed:
                # The space after the bracket stays with whichever entry comes first.
                if place or not cells or "\n" in self.leads[0]:
                    lead = self.leads[place]
                place += 1
                comma, tail = self.commas[place], self.tails[place]
            if body is None:
                if "\n" in lead:
                    above, _, pad = lead.rpartition("\n")
                    comments, inherited = comments + above.removesuffix("\r"), self.newline + pad
                continue
            if inherited is not None and ("\n" not in lead or not (cells or existed)):
                lead = inherited
            cells.append((comments + lead, body, comma, tail))
            comments, inherited = "", None

        parts = [self.tails[0]]
        for number, (lead, body, comma, tail) in enumerate(cells, 1):
            ending = (comma or ",") if number < len(cells) else self.commas[-1]
            parts += [self._after(parts[-1], lead), body, ending, tail]
        parts.append(comments)
        return "".join(parts) + self._after(comments or parts[-2], self.leads[-1])

    def _after(self, tail: str, lead: str) -> str:
        """`lead`, moved to a new line if a comment would swallow it."""
        return self.newline + lead if "#" in tail and not lead.startswith(("\r", "\n")) else lead


def _cut(gap: str) -> tuple[str, str, str]:
    comma = _UP_TO_COMMA.match(gap)
    start = comma.end() if comma else 0
    tail = _REST_OF_LINE.match(gap, start)
    end = tail.end() if tail else start
    return gap[:start], gap[start:end], gap[end:]
