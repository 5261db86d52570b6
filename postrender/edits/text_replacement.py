"""Replaces a text or a pattern in one string, so that a second run changes nothing."""

import re
import time
from collections.abc import Iterator
from functools import lru_cache
from math import prod
from typing import Any

from postrender.errors import StepError

# Of processor time, so that a busy machine does not count. What a string leaves over passes on, up to the reserve.
_RESERVE_SECONDS = 2.0
_SECONDS_PER_STRING = 1e-4
_SECONDS_PER_CHARACTER = 5e-6
_MOST_ADDED_CHARACTERS = 16 * 2**20
_MOST_REPEATS = 100_000
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\"}

_Match = tuple[int, int, str]  # a start, an end, and the text to put there


class TextReplacement:
    """Of literal text."""

    def __init__(self, old: str, new: str) -> None:
        if not old:
            raise StepError("'from' is empty", "give the text to find")
        self._old = old
        self._new = new

    def apply(self, text: str) -> str | None:
        """The new text, or None if nothing matches."""
        result = self._replaced(text)
        if result is not None and result != text and self._replaced(result) not in (None, result):
            raise StepError(
                "the result matches 'from' again, so each run would change it",
                "put more of the surrounding text into 'from' and 'to'",
            )
        return result

    def is_done_in(self, text: str) -> bool:
        """Whether the text has what an earlier run would have written."""
        return bool(self._new) and self._new in text

    def _matches(self, text: str) -> Iterator[_Match]:
        start = text.find(self._old)
        while start >= 0:
            end = start + len(self._old)
            yield start, end, self._new
            start = text.find(self._old, end)

    def _replaced(self, text: str) -> str | None:
        pieces = []
        copied = added = 0
        has_match = False
        for start, end, new in self._matches(text):
            has_match = True
            is_inside_new = text.find(new, max(0, end - len(new)), start + len(new)) >= 0
            if is_inside_new:
                continue
            pieces += [text[copied:start], new]
            copied = end
            added += len(new) - (end - start)
            if added > _MOST_ADDED_CHARACTERS:
                raise StepError("the text would grow by more than 16 MiB", "make 'from' match less often")
        return "".join([*pieces, text[copied:]]) if has_match else None


class PatternReplacement(TextReplacement):
    """Of a regular expression, whose groups the new text may use."""

    def __init__(self, old: str, new: str) -> None:
        super().__init__(old, new)
        self._pattern = _compile(old)
        self._texts, self._groups = _parse_template(new, self._pattern)
        self._seconds_left = _RESERVE_SECONDS
        if self._pattern.groups and not self._groups and re.search(r"\$\{?[1-9]", new):
            raise StepError("'to' names a group with $", r"write \1; if $1 is plain text, write the groups as (?:...)")

    def is_done_in(self, text: str) -> bool:
        position = 0
        for part in self._texts:
            position = text.find(part, position)
            if position < 0:
                return False
            position += len(part)
        return any(self._texts)

    def _matches(self, text: str) -> Iterator[_Match]:
        seconds = min(self._seconds_left, _RESERVE_SECONDS) + _SECONDS_PER_STRING + len(text) * _SECONDS_PER_CHARACTER
        deadline = time.process_time() + seconds
        last_end = -1
        try:
            for found in self._pattern.finditer(text, timeout=seconds):
                if time.process_time() > deadline:
                    raise TimeoutError
                if found.end() == last_end:  # as in sed, `.*` matches once, and not again at its own end
                    continue
                last_end = found.end()
                parts = [self._texts[0]]
                for group, following in zip(self._groups, self._texts[1:], strict=True):
                    parts += [found[group] or "", following]
                yield found.start(), found.end(), "".join(parts)
        except (TimeoutError, MemoryError):
            raise _runaway() from None
        self._seconds_left = max(0, deadline - time.process_time())


def matches_whole(pattern: str, text: str) -> bool:
    """Whether the regular expression matches all of the text."""
    try:
        return _compile(pattern, "the pattern").fullmatch(text, timeout=_RESERVE_SECONDS) is not None
    except (TimeoutError, MemoryError):
        raise _runaway() from None


def _runaway() -> StepError:
    return StepError("the pattern takes too long", "avoid a repeat inside a repeat, such as (a+)+, or start it with ^")


@lru_cache(maxsize=4096)  # matches_whole is asked for each pair of a pattern and a text
def _compile(pattern: str, what: str = "'from'") -> Any:
    import regex  # unlike re, it can stop a match after a time

    # The compiler writes counted repeats out, and has no time limit. Those of groups may multiply.
    of_groups = [max(1, int(count)) for count in re.findall(r"[)}]\s*\{(\d{1,10})", pattern)]
    others = [int(count) for count in re.findall(r"(?<![)}])\{(\d{1,10})", pattern)]
    if prod(of_groups) * max([1, *others]) > _MOST_REPEATS:
        raise StepError(f"{what} counts more than {_MOST_REPEATS} repeats", "use + or *")
    try:
        return regex.compile(pattern, regex.MULTILINE)
    except (regex.error, RecursionError, ValueError, KeyError) as error:
        fix = "put a backslash before a character that stands for itself, or leave out 'regex'"
        raise StepError(f"{what} is not a regular expression: {error}", fix) from None


def _parse_template(template: str, pattern: Any) -> tuple[list[str], list[int | str]]:
    """The literal texts, and the groups that stand between them."""
    texts = [""]
    groups: list[int | str] = []
    for literal, number, name, escaped in re.findall(r"(?s)([^\\]+)|\\(?:([0-9])|g<(\w{1,99})>|(.?))", template):
        if group := number or name:
            known = {str(index): index for index in range(pattern.groups + 1)} | pattern.groupindex
            if group not in known:
                raise StepError(f"'to' uses the group {group}, which 'from' does not have")
            groups.append(known[group])
            texts.append("")
        elif literal or escaped in _ESCAPES:
            texts[-1] += literal or _ESCAPES[escaped]
        else:
            raise StepError(f"'to' has the unknown escape \\{escaped}", r"write \\ for a backslash")
    return texts, groups
