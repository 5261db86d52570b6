"""Command-line flags in lists of words, edited by name."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from postrender.data import globs
from postrender.data.access import get_text
from postrender.errors import StepError

_FLAG = re.compile(r"(--?[^\s=-][^\s=]*)(?:([= ])(.*))?", re.DOTALL)
_BOOLEANS = ("true", "false")
_SHELLS = ("sh", "bash", "ash", "dash", "ksh", "zsh", "fish")
_SCRIPT_OPTION = r"-[A-Za-z]*c[A-Za-z]*"
# Other programs that take a script, with the options that say so wherever they stand.
_SCRIPT_RUNNERS = {
    **dict.fromkeys(("pwsh", "powershell"), ("-c", "-command", "-encodedcommand")),
    **dict.fromkeys(("su", "runuser", "flock"), ("-c", "--command")),
    "cmd": ("/c", "/k"),
}
_INIT_WRAPPERS = ("tini", "tini-static", "dumb-init", "catatonit", "docker-init")


class Flag(NamedTuple):
    """`--name`, `--name=value`, or `--name value`, which says that the value is a word of its own."""

    spelling: str  # with its dashes
    joint: str = ""
    value: str | None = None

    @property
    def name(self) -> str:
        # Go's flag package reads -name as --name, but -v and --v may be two flags.
        return self.spelling.lstrip("-") if len(self.spelling.lstrip("-")) > 1 else self.spelling

    def names(self, other: "Flag") -> bool:
        """Whether `other` is this flag, whose name may be a glob. With a value, -v=2 is klog's --v=2."""
        short = self if len(self.spelling) == 2 else other
        is_klog = short.joint == "=" and self.spelling.lstrip("-") == other.spelling.lstrip("-")
        return is_klog or globs.matches([self.name], other.name)

    @property
    def words(self) -> list[str]:
        if self.value is None:
            return [self.spelling]
        # A separate word that starts with a dash would be read as the next flag.
        separate = self.joint == " " and not self.value.startswith("-")
        return [self.spelling, self.value] if separate else [f"{self.spelling}={self.value}"]


def parse_flag(text: str) -> Flag:
    found = _FLAG.fullmatch(text)
    if found is None:
        raise StepError(
            f"{text!r} is not a flag", "write each flag as one entry: --name, --name=value or '--name value'"
        )
    return Flag(found[1], found[2] or "", found[3])


def refuse_repeats(flags: Sequence[Flag]) -> None:
    names = [flag.name for flag in flags]
    if repeated := next((flag for flag in flags if names.count(flag.name) > 1), None):
        raise StepError(f"{repeated.spelling} is set twice, but 'set' leaves one copy", "use 'append' to repeat a flag")


def keep_unquoted(words: Sequence[str], old_values: list[Any]) -> list[Any]:
    """Returns `words` with the old value for each that stayed, so that an unquoted one, such as a port, stays so."""
    by_text = {get_text(old_values, index): value for index, value in enumerate(old_values)}
    return [by_text.get(word, word) for word in words]


def runs_script(words: Sequence[str]) -> bool:
    """Whether the words start a shell with a script, inside which the real flags are."""
    # The shell may be the image's entrypoint.
    if len(words) > 1 and re.fullmatch("-[eux]*c[eux]*", words[0]) and re.match(r"\s*[^\s=]+\s+[^\s=]", words[1]):
        return True
    for place, word in enumerate(words):
        program, later = _program(word), words[place + 1 :]
        if any(option.lower() in _SCRIPT_RUNNERS.get(program, ()) for option in later):
            return True
        for previous, option in zip(words[place:], later, strict=False) if program in _SHELLS else ():
            if re.fullmatch(_SCRIPT_OPTION, option):
                return True
            if not option.startswith(("-", "+")) and not re.fullmatch("[-+][A-Za-z]*[oO]", previous):
                break  # a script's file, and what follows is its own
    return False


class CommandLine:
    """Lists of words that a program gets one after the other, such as `command` and `args`."""

    def __init__(self, parts: Sequence[Sequence[str]], switches: Sequence[Flag] = ()) -> None:
        self._count = len(parts)
        self._words = [(part, word) for part, words in enumerate(parts) for word in words]
        self._switches = {flag.name for flag in switches}
        words = [word for _, word in self._words]
        wrapped = words and _program(words[0]) in _INIT_WRAPPERS and "--" in words
        self._start = words.index("--") + 1 if wrapped else 0  # the flags before are the wrapper's

    @property
    def parts(self) -> list[list[str]]:
        return [[word for part, word in self._words if part == number] for number in range(self._count)]

    def edit(self, remove: Sequence[Flag] = (), set: Sequence[Flag] = (), append: Sequence[Flag] = ()) -> None:
        # A flag that is removed and added again moves last. The second round settles that order, so a rerun is idle.
        for _ in range(2 if remove else 1):
            for flag in remove:
                self._remove(flag, [*set, *append])
            for flag in set:
                self._set(flag)
            for flag in append:
                if not any(self._equals(place, flag) for place in self._places(flag)):
                    self._add(flag)

    def _flag_at(self, place: int) -> Flag | None:
        found = _FLAG.fullmatch(self._words[place][1])
        return Flag(found[1], found[2] or "", found[3]) if found else None

    def _places(self, flag: Flag) -> list[int]:
        """Where the flag stands, from last to first, so that an edit moves none of those to come."""
        places = reversed(range(self._start, len(self._words)))
        return [place for place in places if (other := self._flag_at(place)) and flag.names(other)]

    def _places_to_edit(self, flag: Flag) -> list[int]:
        places = self._places(flag)
        if places and any(word == "--" for _, word in self._words[places[-1] : places[0]]):
            raise StepError(
                f"{flag.spelling} stands both before and after '--', where it may be another program's",
                "edit the one that you mean by its path, with the fields transform",
            )
        return places

    def _next_word(self, place: int) -> str | None:
        """The word that may be the value of the bare flag at `place`."""
        flag = self._flag_at(place)
        if flag is None or flag.joint or flag.name in self._switches or place + 1 == len(self._words):
            return None
        word = self._words[place + 1][1]
        return word if not word.startswith("-") or re.fullmatch(r"-[0-9.]+[a-z]*|-", word) else None

    def _value(self, place: int) -> str | None:
        flag = self._flag_at(place)
        return flag.value if flag and flag.joint else self._next_word(place)

    def _equals(self, place: int, flag: Flag) -> bool:
        return self._value(place) == flag.value or self._words[place][1] == flag.spelling and flag.value is None

    def _remove(self, flag: Flag, added: Sequence[Flag]) -> None:
        for place in self._places_to_edit(flag):
            value, separate = self._value(place), self._next_word(place) is not None
            if flag.value is not None and (value is None or not globs.matches([flag.value], value)):
                continue
            if flag.value is None and separate and not any(flag.names(a) and a.value == value for a in added):
                raise _ambiguous(flag, f"remove '{flag.spelling} *'")
            del self._words[place : place + 1 + separate]

    def _set(self, flag: Flag) -> None:
        places = self._places_to_edit(flag)
        for place in places:
            following = self._next_word(place)
            if following is not None and flag.joint != " " and _may_be_positional(flag, following):
                raise _ambiguous(flag, f"set '{flag.spelling} {flag.value or 'VALUE'}', with a space")
            span = slice(place, place + 1 + (following is not None))
            words = []
            if place == places[-1]:
                old = self._flag_at(place) or flag
                words = Flag(old.spelling, "=" if following is None else " ", flag.value).words
            self._words[span] = [(part, word) for (part, _), word in zip(self._words[span], words, strict=False)]
        if not places:
            self._add(flag)

    def _add(self, flag: Flag) -> None:
        flags = [place for place in range(self._start, len(self._words)) if self._flag_at(place)]
        later = range(flags[-1], len(self._words)) if flags else self._own_arguments()
        place = next((place for place in later if self._words[place][1] == "--"), len(self._words))
        part = self._words[min(place, len(self._words) - 1)][0] if flags else self._count - 1
        self._words[place:place] = [(part, word) for word in flag.words]

    def _own_arguments(self) -> list[int]:
        """The places in the last list, if an earlier one names the program. A `--` elsewhere is likely a wrapper's."""
        places = [place for place, (part, _) in enumerate(self._words) if part == self._count - 1]
        return places if places and places[0] > self._start else []


def _program(word: str) -> str:
    return word.rpartition("/")[2].removesuffix(".exe")


def _may_be_positional(flag: Flag, following: str) -> bool:
    """A boolean flag takes no separate value in most programs, unless the word is a boolean too."""
    if flag.value is None or following.startswith("-"):
        return True
    return flag.value.lower() in _BOOLEANS and following.lower() not in _BOOLEANS


def _ambiguous(flag: Flag, as_value: str) -> StepError:
    return StepError(
        f"the word after {flag.spelling} may be its value or an argument of its own",
        f"if it is the value, {as_value}; if not, add 'switches: [{flag.spelling}]'",
    )
