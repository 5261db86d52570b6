"""A command-line flag, as a step or a container spells it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from postrender.errors import StepError

_FLAG = re.compile(r"(--?[^\s=-][^\s=]*)(?:([= ])(.*))?", re.DOTALL)


class Flag(NamedTuple):
    """`--name`, `--name=value`, or `--name value`, which says that the value is a word of its own."""

    spelling: str  # with its dashes
    separator: str = ""  # "=", " ", or "" for a bare flag
    value: str | None = None

    @property
    def undashed(self) -> str:
        return self.spelling.lstrip("-")

    @property
    def name(self) -> str:
        # Go's flag package reads -name as --name, but -v and --v may be two flags.
        return self.undashed if len(self.undashed) > 1 else self.spelling

    @property
    def is_short_with_equals(self) -> bool:
        return len(self.spelling) == 2 and self.separator == "="

    @property
    def words(self) -> list[str]:
        if self.value is None:
            return [self.spelling]
        # A separate word that starts with a dash would be read as the next flag.
        if self.separator == " " and not self.value.startswith("-"):
            return [self.spelling, self.value]
        return [f"{self.spelling}={self.value}"]


def try_flag(text: str) -> Flag | None:
    found = _FLAG.fullmatch(text)
    if found is None:
        return None
    spelling, separator, value = found.groups()
    return Flag(spelling, separator or "", value)


def parse_flag(text: str) -> Flag:
    flag = try_flag(text)
    if flag is None:
        raise StepError(
            f"{text!r} is not a flag", "write each flag as one entry: --name, --name=value or '--name value'"
        )
    return flag


def refuse_repeats(flags: Sequence[Flag]) -> None:
    counts = Counter(flag.name for flag in flags)
    for flag in flags:
        if counts[flag.name] > 1:
            raise StepError(f"{flag.spelling} is set twice, but 'set' leaves one copy", "use 'append' to repeat a flag")
