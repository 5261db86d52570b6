"""Errors that carry where, what and what to do, and phrases that messages share. Only the command line prints them."""

import os
from collections.abc import Iterable, Sequence


class Error(Exception):
    """A run failed on its input or in a step. Nothing was written."""

    status = 1
    aborts_run = False  # whether it is no step's own failure, so that no `onError` excuses it

    def __init__(self, message: str, *hints: str, where: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hints = [hint for hint in hints if hint]
        self.where = where

    def __str__(self) -> str:
        headline = f"{self.where}: {self.message}" if self.where else self.message
        return "\n  ".join([headline, *self.hints])


class UsageError(Error):
    """The call or the profile is wrong, whatever the input."""

    status = 2


class StepError(Error):
    """A transform cannot do what was asked. The engine adds the step and the resource."""

    def __init__(self, message: str, fix: str = "") -> None:
        super().__init__(message, fix)


class SeveralErrors(Error):
    """All that was wrong in one run."""

    def __init__(self, errors: Sequence[Error]) -> None:
        super().__init__("\n".join(map(str, errors)))
        self.errors = errors
        self.status = max(error.status for error in errors)


def combine(errors: Sequence[Error]) -> Error:
    return errors[0] if len(errors) == 1 else SeveralErrors(errors)


def describe_crash(error: BaseException) -> StepError:
    """The error for an exception that a transform did not mean to raise. Its text might quote a Secret."""
    message = f"the transform raised {type(error).__name__}"
    if not os.environ.get("POSTRENDER_DEBUG"):
        return StepError(message, "rerun with POSTRENDER_DEBUG=1 for the traceback, and report it to its authors")
    from traceback import format_exception

    return StepError(message, "".join(format_exception(error)).rstrip().replace("\n", "\n  "))


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` most likely misspells."""
    from difflib import get_close_matches

    by_lower_case = {choice.lower(): choice for choice in choices}
    close = get_close_matches(word.lower()[:200], by_lower_case, n=1, cutoff=cutoff)
    return by_lower_case[close[0]] if close else None


def suggest(word: str, choices: Iterable[str]) -> str:
    """A hint for an unknown word: the nearest spelling, or else all that are known."""
    known = list(choices)
    if close := nearest(word, known):
        return f"did you mean {close!r}?"
    return f"choose from: {', '.join(known)}" if known else ""


def counted(count: int, noun: str) -> str:
    """As in "1 field" and "2 fields"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def first_few(names: Sequence[str], most: int) -> str:
    """As in "a, b, c and 2 more"."""
    listed = ", ".join(names[:most])
    return f"{listed} and {len(names) - most} more" if len(names) > most else listed
