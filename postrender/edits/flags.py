"""Command-line flags in lists of words, edited by name."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from postrender.data import globs
from postrender.data.access import get_text
from postrender.edits.edit_order import remove_then_add
from postrender.errors import StepError

_FLAG = re.compile(r"(--?[^\s=-][^\s=]*)(?:([= ])(.*))?", re.DOTALL)
_DASHED_VALUE = r"-[0-9.]+[a-z]*|-"  # a negative number or duration, or "-" for stdin
_BOOLEANS = ("true", "false")
_INIT_WRAPPERS = ("tini", "tini-static", "dumb-init", "catatonit", "docker-init")


class Flag(NamedTuple):
    """`--name`, `--name=value`, or `--name value`, which says that the value is a word of its own."""

    spelling: str  # with its dashes
    separator: str = ""  # "=", " ", or "" for a bare flag
    value: str | None = None

    @property
    def name(self) -> str:
        # Go's flag package reads -name as --name, but -v and --v may be two flags.
        undashed = self.spelling.lstrip("-")
        return undashed if len(undashed) > 1 else self.spelling

    def matches(self, other: "Flag") -> bool:
        """Whether `other` is this flag, whose name may be a glob. With a value, -v=2 is klog's --v=2."""
        short = self if len(self.spelling) == 2 else other
        is_klog = short.separator == "=" and self.spelling.lstrip("-") == other.spelling.lstrip("-")
        return is_klog or globs.matches([self.name], other.name)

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
    names = [flag.name for flag in flags]
    for flag in flags:
        if names.count(flag.name) > 1:
            raise StepError(f"{flag.spelling} is set twice, but 'set' leaves one copy", "use 'append' to repeat a flag")


def keep_unquoted(words: Sequence[str], old_values: list[Any]) -> list[Any]:
    """Returns `words` with the old value for each that stayed, so that an unquoted one, such as a port, stays so."""
    by_text = {get_text(old_values, index): value for index, value in enumerate(old_values)}
    return [by_text.get(word, word) for word in words]


def program_name(word: str) -> str:
    """The name of an executable, without its directory and `.exe`."""
    return word.rpartition("/")[2].removesuffix(".exe")


class CommandLine:
    """Lists of words that a program gets one after the other, such as `command` and `args`."""

    def __init__(self, parts: Sequence[Sequence[str]], switches: Sequence[Flag] = ()) -> None:
        self._part_count = len(parts)
        self._words: list[str] = []
        self._part_of: list[int] = []  # for each word, the number of the list that it is in
        for number, words in enumerate(parts):
            self._words += words
            self._part_of += [number] * len(words)
        self._switches = {flag.name for flag in switches}
        self._start = 0  # the flags before this index are an init wrapper's
        if "--" in self._words and program_name(self._words[0]) in _INIT_WRAPPERS:
            self._start = self._words.index("--") + 1

    @property
    def parts(self) -> list[list[str]]:
        parts: list[list[str]] = [[] for _ in range(self._part_count)]
        for number, word in zip(self._part_of, self._words, strict=True):
            parts[number].append(word)
        return parts

    def edit(self, remove: Sequence[Flag] = (), set: Sequence[Flag] = (), append: Sequence[Flag] = ()) -> None:
        def remove_flags() -> None:
            for flag in remove:
                self._remove(flag, [*set, *append])

        def add_flags() -> None:
            for flag in set:
                self._set(flag)
            for flag in append:
                if not any(self._has_value_of(index, flag) for index in self._find(flag)):
                    self._add(flag)

        remove_then_add(remove_flags, add_flags, may_reorder=bool(remove))

    def _flags(self) -> dict[int, Flag]:
        """The program's flags, by their index."""
        flags = {}
        for index in range(self._start, len(self._words)):
            if flag := try_flag(self._words[index]):
                flags[index] = flag
        return flags

    def _find(self, flag: Flag) -> list[int]:
        """The indexes of the flag, in order."""
        return [index for index, other in self._flags().items() if flag.matches(other)]

    def _find_to_edit(self, flag: Flag) -> list[int]:
        """The indexes of the flag from last to first, so that an edit moves none of those to come."""
        indexes = self._find(flag)
        if indexes and "--" in self._words[indexes[0] : indexes[-1]]:
            raise StepError(
                f"{flag.spelling} stands both before and after '--', where it may be another program's",
                "edit the one that you mean by its path, with the fields transform",
            )
        return indexes[::-1]

    def _next_word(self, index: int) -> str | None:
        """The word that may be the value of the bare flag at `index`."""
        flag = parse_flag(self._words[index])
        if flag.separator or flag.name in self._switches or index + 1 == len(self._words):
            return None
        word = self._words[index + 1]
        if word.startswith("-") and not re.fullmatch(_DASHED_VALUE, word):
            return None
        return word

    def _value(self, index: int) -> str | None:
        flag = parse_flag(self._words[index])
        return flag.value if flag.separator else self._next_word(index)

    def _has_value_of(self, index: int, flag: Flag) -> bool:
        if flag.value is None and self._words[index] == flag.spelling:
            return True
        return self._value(index) == flag.value

    def _remove(self, flag: Flag, added: Sequence[Flag]) -> None:
        for index in self._find_to_edit(flag):
            value = self._value(index)
            if flag.value is not None and (value is None or not globs.matches([flag.value], value)):
                continue
            if self._next_word(index) is None:
                self._replace(index, 1, [])
                continue
            # The next word is surely the value if the step says so, or gives the flag that value itself.
            is_added = any(flag.matches(other) and other.value == value for other in added)
            if flag.value is None and not is_added:
                raise _ambiguous(flag, f"remove '{flag.spelling} *'")
            self._replace(index, 2, [])

    def _set(self, flag: Flag) -> None:
        indexes = self._find_to_edit(flag)
        if not indexes:
            self._add(flag)
            return
        first = min(indexes)
        for index in indexes:
            following = self._next_word(index)
            if following is None:
                separator, length = "=", 1
            elif flag.separator != " " and _may_be_positional(flag, following):
                raise _ambiguous(flag, f"set '{flag.spelling} {flag.value or 'VALUE'}', with a space")
            else:
                separator, length = " ", 2
            if index == first:
                spelling = parse_flag(self._words[index]).spelling
                self._replace(index, length, Flag(spelling, separator, flag.value).words)
            else:
                self._replace(index, length, [])

    def _replace(self, index: int, length: int, words: list[str]) -> None:
        """Replaces `length` words with as many or fewer, each of which stays in the list of the old one."""
        self._words[index : index + length] = words
        del self._part_of[index + len(words) : index + length]

    def _add(self, flag: Flag) -> None:
        """Puts the flag last, or before a `--` that ends the program's flags."""
        if flags := self._flags():
            index = self._end_of_flags(max(flags))
            part = self._part_of[min(index, len(self._words) - 1)]
        else:
            part = self._part_count - 1
            index = len(self._words)
            # Unless an earlier list names the program, a `--` is likely a wrapper's.
            if part in self._part_of and self._part_of.index(part) > self._start:
                index = self._end_of_flags(self._part_of.index(part))
        self._words[index:index] = flag.words
        self._part_of[index:index] = [part] * len(flag.words)

    def _end_of_flags(self, start: int) -> int:
        """The index of the first `--` from `start` on, or else the end."""
        if "--" in self._words[start:]:
            return self._words.index("--", start)
        return len(self._words)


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
