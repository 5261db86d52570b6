"""Edits flags by name in the lists of words that a program gets."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from postrender.data import globs
from postrender.data.access import get_text
from postrender.edits.edit_order import remove_then_add
from postrender.edits.flags.flag_items import ItemEdits
from postrender.edits.flags.flag_spelling import Flag, try_flag
from postrender.edits.flags.interpreters import (
    end_of_init_wrapper,
    has_subcommand_before_dashes,
    interpreter_options,
    npm_keeps,
)
from postrender.errors import StepError

_DASHED_VALUE = r"-[0-9.]+[a-z]*|-"  # a negative number or duration, or "-" for stdin
_INNER_FLAG = r"\s(--\w[^\s=]*)"  # what may be another flag, inside a value
_BOOLEANS = ("true", "false")

_Changes = dict[int, list[str]]  # what takes the place of the word at each index


def keep_unquoted(words: Sequence[str], old_values: list[Any]) -> list[Any]:
    """Returns `words` with the old value for each that stayed, so that an unquoted one, such as a port, stays so."""
    by_text = {get_text(old_values, index): value for index, value in enumerate(old_values)}
    return [by_text.get(word, word) for word in words]


def shared_word_warnings(old_words: Sequence[str], new_words: Sequence[str], named: Sequence[Flag]) -> Iterator[str]:
    """Tells of each edited word like `--a=1 --b=2`. That may be two flags, or one like `--run=make --silent`.

    A value that starts as a flag does is a list of another program's flags. If one of the step's flags, `named`,
    has such a value too, its author knows the form.
    """
    kept = set(new_words)
    understood = {flag.name for flag in named if re.search(_INNER_FLAG, flag.value or "")}
    for word in old_words:
        flag = None if word in kept else try_flag(word)
        if flag is None or flag.value is None or flag.name in understood:
            continue
        others = re.findall(_INNER_FLAG, flag.value)
        if others and not _starts_as_flag(flag.value):
            yield (
                f"{flag.spelling} shares one word with {', '.join(others)}, which the step took as part of its value; "
                "if they are separate flags, edit that word with replace"
            )


class _Copy:
    """One place where a flag stands."""

    def __init__(self, position: int, flag: Flag, next_word: str | None, section: int) -> None:
        self.position = position
        self.flag = flag  # as that word spells it
        self.next_word = next_word  # which may be its value, if the flag is bare
        self.section = section  # how many `--` come before it

    @property
    def value(self) -> str | None:
        return self.flag.value if self.flag.separator else self.next_word

    def is_of(self, wanted: Flag) -> bool:
        """Whether this is the wanted flag, whose name may be a glob."""
        if globs.matches([wanted.name], self.flag.name):
            return True
        if wanted.undashed != self.flag.undashed:
            return False
        # -v may be another flag than --v. It is klog's, and so the same, if it has `=` or is set to a level.
        return wanted.is_short_with_equals or self.flag.is_short_with_equals or (self.value or "").isdigit()

    def with_value(self, value: str | None) -> _Changes:
        """Keeps the form: `--a=b`, `--a b` in one word, or two words."""
        if self.next_word is not None:
            first, *rest = Flag(self.flag.spelling, " ", value).words
            return {self.position: [first], self.position + 1: rest}
        if self.flag.separator == " " and value:
            return {self.position: [f"{self.flag.spelling} {value}"]}
        return {self.position: Flag(self.flag.spelling, "=", value).words}

    def removed(self) -> _Changes:
        if self.next_word is None:
            return {self.position: []}
        return {self.position: [], self.position + 1: []}


class _Copies:
    """The flags of a command line, indexed so that each search is quick."""

    def __init__(self, copies: list[_Copy]) -> None:
        self.all = copies
        self._by_name: dict[str, list[_Copy]] = defaultdict(list)
        self._by_value: dict[tuple[str, str | None], list[_Copy]] = defaultdict(list)
        for copy in copies:
            self._by_name[copy.flag.undashed].append(copy)
            self._by_value[copy.flag.undashed, copy.value].append(copy)

    def named(self, flag: Flag) -> list[_Copy]:
        candidates = self._by_name[flag.undashed] if globs.is_literal(flag.name) else self.all
        return [copy for copy in candidates if copy.is_of(flag)]

    def matching(self, pattern: Flag) -> list[_Copy]:
        """As `named`, narrowed by the pattern's value if it has one. That may be a glob too."""
        if pattern.value is None:
            return self.named(pattern)
        if globs.is_literal(pattern.name + pattern.value):
            return self._with_value(pattern)
        return [
            copy
            for copy in self.named(pattern)
            if copy.value is not None and globs.matches([pattern.value], copy.value)
        ]

    def has(self, flag: Flag) -> bool:
        if flag.value is None and any(copy.flag == flag for copy in self.named(flag)):
            return True
        return bool(self._with_value(flag))

    def _with_value(self, flag: Flag) -> list[_Copy]:
        return [copy for copy in self._by_value[flag.undashed, flag.value] if copy.is_of(flag)]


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
        self._start = end_of_init_wrapper(self._words)

    @property
    def parts(self) -> list[list[str]]:
        parts: list[list[str]] = [[] for _ in range(self._part_count)]
        for number, word in zip(self._part_of, self._words, strict=True):
            parts[number].append(word)
        return parts

    def edit(
        self,
        remove: Sequence[Flag] = (),
        set: Sequence[Flag] = (),
        append: Sequence[Flag] = (),
        items: Sequence[ItemEdits] = (),
    ) -> None:
        def remove_flags() -> None:
            self._remove(remove, added=[*set, *append])

        def add_flags() -> None:
            self._set(set)
            self._append(append)
            self._edit_items(items)

        remove_then_add(remove_flags, add_flags, may_reorder=bool(remove))

    def _copies(self) -> _Copies:
        copies = []
        section = 0
        options = interpreter_options(self._words)
        for index in range(self._start, len(self._words)):
            if self._words[index] == "--":
                section += 1
            elif flag := try_flag(self._words[index]):
                is_before_script = options is not None and index + 1 == options.end and options.include(flag)
                next_word = None if is_before_script else self._next_word(index, flag)
                copies.append(_Copy(index, flag, next_word, section))
        return _Copies(copies)

    def _next_word(self, index: int, flag: Flag) -> str | None:
        """The word that may be the value of the flag at `index`."""
        if flag.separator or flag.name in self._switches or index + 1 == len(self._words):
            return None
        word = self._words[index + 1]
        if word.startswith("-") and not re.fullmatch(_DASHED_VALUE, word):
            return None
        return word

    def _remove(self, patterns: Sequence[Flag], added: Sequence[Flag]) -> None:
        copies = self._copies()
        added_values = {(flag.undashed, flag.value) for flag in added}
        changes: _Changes = {}
        for pattern in patterns:
            for copy in _editable(copies.matching(pattern)):
                # The next word is surely the value if the step says so, or gives the flag that value itself.
                is_value = pattern.value is not None or (copy.flag.undashed, copy.value) in added_values
                if copy.next_word is not None and not is_value and copy.position not in changes:
                    raise _ambiguous(pattern, f"remove '{pattern.spelling} *'")
                changes |= copy.removed()
        self._change(changes)

    def _set(self, flags: Sequence[Flag]) -> None:
        copies = self._copies()
        changes: _Changes = {}
        new = {}
        for flag in flags:
            found = _editable(copies.named(flag))
            if flag.value is None:  # a bare -v is not klog's --v, which needs a level
                found = [copy for copy in found if copy.flag.name == flag.name or copy.flag.is_short_with_equals]
            for copy in found:
                if copy.next_word is not None and flag.separator != " " and _may_be_positional(flag, copy.next_word):
                    raise _ambiguous(flag, f"set '{flag.spelling} {flag.value or 'VALUE'}', with a space")
                changes |= copy.with_value(flag.value) if copy is found[0] else copy.removed()
            if not found:
                new[flag.undashed if flag.separator == "=" else flag.name] = flag
        self._change(changes)
        self._add(list(new.values()))

    def _append(self, flags: Sequence[Flag]) -> None:
        copies = self._copies()
        new: dict[tuple[str, str | None], Flag] = {}
        for flag in flags:
            if not copies.has(flag):
                new.setdefault((flag.name, flag.value), flag)
        self._add(list(new.values()))

    def _edit_items(self, items: Sequence[ItemEdits]) -> None:
        copies = self._copies()
        changes: _Changes = {}
        new = []
        for edits in items:
            found = _editable(copies.named(edits.flag))
            for copy in found:
                self._refuse_dashed_list(copy)
            values = edits.apply([copy.value or "" for copy in found])
            if not found and edits.set:
                new.append(edits.flag._replace(value=values[0]))
            for copy, value in zip(found, values, strict=False):
                if value != (copy.value or ""):
                    changes |= copy.with_value(value) if value else copy.removed()
        self._change(changes)
        self._add(new)

    def _refuse_dashed_list(self, copy: _Copy) -> None:
        """A list may start with a dash, as in `--controllers -ttl,job`."""
        following = "".join(self._words[copy.position + 1 : copy.position + 2])
        if copy.value is None and re.match("-[^-]", following):
            raise StepError(
                f"the word after {copy.flag.spelling} may be its list or another flag",
                "join the flag and its list with '=' in a step before, with the fields transform",
            )

    def _change(self, changes: _Changes) -> None:
        """Each new word goes into the list of the word that it replaces."""
        words: list[str] = []
        part_of: list[int] = []
        for index, word in enumerate(self._words):
            new = changes.get(index, [word])
            words += new
            part_of += [self._part_of[index]] * len(new)
        self._words, self._part_of = words, part_of

    def _add(self, flags: Sequence[Flag]) -> None:
        if flags and (options := interpreter_options(self._words)):
            own = dict.fromkeys(flag for flag in flags if options.include(flag))
            self._insert(list(own), options.end, self._part_of[options.end])
            flags = [flag for flag in flags if flag not in own]
        if not flags:
            return
        program = self._words[self._start :]
        if any(npm_keeps(program, flag.spelling) for flag in flags):
            raise StepError("npm hands flags to its script only after '--'", "append that word first, with fields")
        self._insert(flags, *self._place_for_new_flags())

    def _insert(self, flags: Sequence[Flag], index: int, part: int) -> None:
        words = [word for flag in flags for word in flag.words]
        self._words[index:index] = words
        self._part_of[index:index] = [part] * len(words)

    def _place_for_new_flags(self) -> tuple[int, int]:
        """An index and the number of a list: last, or before a `--` that ends the program's flags."""
        if copies := self._copies().all:
            index = self._end_of_flags(copies[-1].position)
            return index, self._part_of[min(index, len(self._words) - 1)]
        part = self._part_count - 1
        # Unless an earlier list names the program, a `--` is likely a wrapper's.
        if part in self._part_of and self._part_of.index(part) > self._start:
            return self._end_of_flags(self._part_of.index(part)), part
        if has_subcommand_before_dashes(self._words[self._start :]):
            raise StepError(
                "a new flag may belong before '--', or to a program that is started after it",
                "put it where you mean it, with the fields transform",
            )
        return len(self._words), part

    def _end_of_flags(self, start: int) -> int:
        """The index of the first `--` from `start` on, or else the end."""
        if "--" in self._words[start:]:
            return self._words.index("--", start)
        return len(self._words)


def _editable(copies: list[_Copy]) -> list[_Copy]:
    """Returns the copies of a flag, unless an edit of them might reach something else."""
    for copy in copies:
        if copy.flag.separator == " " and re.search(_INNER_FLAG, copy.value or ""):
            raise StepError(f"{copy.flag.spelling} shares one word with other flags", "edit that word with replace")
    if copies and copies[0].section != copies[-1].section:
        raise StepError(
            f"{copies[0].flag.spelling} stands both before and after '--', where it may be another program's",
            "edit the one that you mean by its path, with the fields transform",
        )
    return copies


def _starts_as_flag(value: str) -> bool:
    return value.startswith("-") and not re.fullmatch(_DASHED_VALUE, value.split()[0])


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
