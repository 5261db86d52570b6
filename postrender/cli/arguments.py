"""Reads a command line without click, by click's rules.

A word may look like an option and be the value of another, as in `--var flag=--log-file`. So nothing searches the raw
words for an option: it asks `split_arguments`.
"""

from collections.abc import Collection, Iterator, Sequence

from postrender.cli.cli_options import FILTER_OPTIONS, CliOptions, Option


class Argument:
    """One option with its value, or one positional argument."""

    def __init__(self, word: str, flag: str | None = None, value: str | None = None) -> None:
        self.word = word  # as typed, without a value that is a word of its own
        self.flag = flag  # None for a positional argument
        self.value = value


def split_arguments(words: Sequence[str], flags_with_value: Collection[str]) -> Iterator[Argument]:
    """Pairs each option with its value. It never fails: an unknown option is taken to need no value."""
    remaining = iter(words)
    for word in remaining:
        if word == "--":
            yield Argument(word, flag=word)
            for positional in remaining:
                yield Argument(positional)
        elif word.startswith("--"):
            flag, equals, value = word.partition("=")
            if equals:
                yield Argument(word, flag, value)
            elif flag in flags_with_value:
                yield Argument(word, flag, next(remaining, None))
            else:
                yield Argument(word, flag)
        elif word.startswith("-") and word != "-":
            yield from _split_short_options(word, remaining, flags_with_value)
        else:
            yield Argument(word)


def _split_short_options(word: str, remaining: Iterator[str], flags_with_value: Collection[str]) -> Iterator[Argument]:
    """Reads a word such as `-v`, `-vp` or `-pFILE`, and takes the next word if that is its value."""
    for position in range(1, len(word)):
        flag = f"-{word[position]}"
        if flag in flags_with_value:
            attached_value = word[position + 1 :]
            yield Argument(word, flag, attached_value or next(remaining, None))
            return
        yield Argument(word, flag)


def quick_parse(words: Sequence[str], accepted: Sequence[Option] = FILTER_OPTIONS) -> CliOptions | None:
    """Parses an ordinary use of these options. Returns None for anything else, which click must parse or refuse.

    Importing click takes as long as a small run.
    """
    by_flag = {flag: option for option in accepted for flag in option.flags}
    flags_with_value = {flag for flag, option in by_flag.items() if option.takes_value}
    options = CliOptions()
    for argument in split_arguments(words, flags_with_value):
        word, flag, value = argument.word, argument.flag, argument.value
        if flag is None or flag not in by_flag:
            return None
        if word != flag and not word.startswith("--"):  # such as -vi, or the mistaken -p=FILE
            return None
        option = by_flag[flag]
        has_value = value is not None
        if has_value != option.takes_value:
            return None

        if option.repeatable:
            earlier_values = getattr(options, option.name)
            setattr(options, option.name, (*earlier_values, value))
        elif option.takes_value:
            setattr(options, option.name, value)
        else:
            setattr(options, option.name, True)
    return options
