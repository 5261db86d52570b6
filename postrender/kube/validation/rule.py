"""What a rule is, and the sorts of rules that many records share."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from postrender.errors import suggest
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import LABEL_KEY, LABEL_VALUE, PORT_NAME, Format
from postrender.kube.validation.problem import REPEATED, Problem

Problems = Iterator[Problem]
Check = Callable[[Cursor], Iterable[Problem]]


class Rule:
    """A check of one record. It runs only if something changed at, above or below a field that it reads."""

    def __init__(self, fields: Sequence[str], check: Check) -> None:
        self.fields = fields  # paths with dots, and without the indexes of lists
        self.check = check


def reads(*fields: str) -> Callable[[Check], Rule]:
    """Makes a rule of a function. A field that is left out here makes it miss what a change of that field breaks."""
    return lambda check: Rule(fields, check)


def required(*keys: str) -> Rule:
    """An empty string or list counts as missing, as it does for the API server."""

    @reads(*keys)
    def rule(record: Cursor) -> Problems:
        for key in keys:
            if record[key].value in (None, "", []):
                yield record[key].missing()

    return rule


def not_empty(key: str) -> Rule:
    """For an optional field in which the API server does not take "" or [] for unset."""

    @reads(key)
    def rule(record: Cursor) -> Problems:
        if record[key].value in ("", []):
            yield record[key].wrong("must not be empty", "remove it")

    return rule


def formatted(key: str, form: Format, may_be_empty: bool = True) -> Rule:
    """For a string, or each of a list. An empty or null entry of a list never counts as unset."""

    @reads(key)
    def rule(record: Cursor) -> Problems:
        for field in record.each(key):
            is_unset = field.value == "" and may_be_empty and isinstance(field.key, str)
            if isinstance(field.value, str | None) and not is_unset:
                yield from check_format(field, form)

    return rule


def check_format(field: Cursor, form: Format) -> Problems:
    if not form.accepts(field.text):
        yield field.wrong("cannot be {value}", f"use {form.description}")


def one_of(key: str, *choices: str) -> Rule:
    """For a field whose choices the generated table lacks."""

    @reads(key)
    def rule(record: Cursor) -> Problems:
        for field in record.each(key):
            if field.text and field.text not in choices:
                yield field.wrong("cannot be {value}", suggest(field.text, choices))

    return rule


def between(key: str, low: int, high: int | None = None) -> Rule:
    @reads(key)
    def rule(record: Cursor) -> Problems:
        for field in record.each(key):
            yield from check_range(field, low, high)

    return rule


def check_range(field: Cursor, low: int, high: int | None = None) -> Problems:
    number = field.number
    if number is not None and (number < low or (high is not None and number > high)):
        yield field.wrong(f"must be at least {low}" if high is None else f"must be between {low} and {high}")


def not_negative(*keys: str) -> list[Rule]:
    return [between(key, 0) for key in keys]


def at_most_one(*keys: str) -> Rule:
    @reads(*keys)
    def rule(record: Cursor) -> Problems:
        present = _present(record, keys)
        if len(present) > 1:
            yield record[present[0]].wrong(f"and {present[1]} exclude each other", "keep one, or set the other to null")

    return rule


def at_least_one(*keys: str) -> Rule:
    @reads(*keys)
    def rule(record: Cursor) -> Problems:
        if not _present(record, keys):
            yield record.missing(f"needs one of {', '.join(keys)}")

    return rule


def exactly_one(*keys: str) -> list[Rule]:
    return [at_least_one(*keys), at_most_one(*keys)]


def _present(record: Cursor, keys: Sequence[str]) -> list[str]:
    return [key for key in keys if record.value.get(key) not in (None, "", [])]


def only_if(member: str, key: str, *values: str, default: str = "") -> Rule:
    """`member` may be set only while `key` has one of these values."""

    @reads(member, key)
    def rule(record: Cursor) -> Problems:
        if record[member].value not in (None, "", []) and (record[key].text or default) not in values:
            yield record[member].wrong(f"is allowed only if {key} is {' or '.join(values)}", "remove it")

    return rule


def required_if(member: str, key: str, value: str) -> Rule:
    @reads(member, key)
    def rule(record: Cursor) -> Problems:
        if record[key].text == value and record[member].value in (None, "", []):
            yield record[member].missing(f"is required if {key} is {value}")

    return rule


def unique(*keys: str) -> Rule:
    """The strings at these paths, which lead through lists, all differ."""

    @reads(*keys)
    def rule(record: Cursor) -> Problems:
        fields = [field for key in keys for field in record.each(key) if field.text]
        for field in repeats(fields, lambda field: field.text):
            yield field.wrong("is {value} once more, but must be unique", cause=REPEATED)

    return rule


def repeats(entries: Iterable[Cursor], identify: Callable[[Cursor], Hashable]) -> Iterator[Cursor]:
    """The entries that have the identity of an earlier one."""
    seen = set()
    for entry in entries:
        identity = identify(entry)
        if identity in seen:
            yield entry
        seen.add(identity)


def keyed_by(key: str, form: Format) -> Rule:
    """For the keys of a map."""

    @reads(key)
    def rule(record: Cursor) -> Problems:
        for member in record[key].members():
            if not form.accepts(str(member.key)):
                yield member.wrong("has an invalid key", f"use {form.description}")

    return rule


def labels(key: str) -> list[Rule]:
    @reads(key)
    def values(record: Cursor) -> Problems:
        for member in record[key].members():
            yield from check_format(member, LABEL_VALUE)

    return [keyed_by(key, LABEL_KEY), values]


def port(key: str, lowest: int = 1) -> list[Rule]:
    """A port's number, or its name. With a `lowest` of 0 it may be empty."""
    return [between(key, lowest, 65535), formatted(key, PORT_NAME, may_be_empty=lowest == 0)]


def count_or_percent(key: str, may_exceed_all: bool = False) -> Rule:
    @reads(key)
    def rule(record: Cursor) -> Problems:
        field = record[key]
        yield from check_range(field, 0)
        if isinstance(field.value, str):
            percent = percentage(field)
            if percent is None:
                yield field.wrong("cannot be {value}", "use a number without quotes, or a percentage such as 25%")
            elif percent > 100 and not may_exceed_all:
                yield field.wrong("must be at most 100%")

    return rule


def percentage(field: Cursor) -> float | None:
    digits = field.text[:-1]
    return float(digits) if field.text.endswith("%") and digits.isascii() and digits.isdigit() else None
