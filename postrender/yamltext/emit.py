"""Writes new text that Kubernetes, Helm and kustomize all read the same way."""

import re
from collections.abc import Iterable
from typing import Any

from postrender.yamltext.scalars import resolve

_NOT_PLAIN = re.compile(r"""\A(?:[ ?:,\[\]{}#&*!|>'"%@`]|- |-?\Z)|: | #|[: ]\Z""")
# Text to Kubernetes, but a time, a date, a number or an operator to some other parser.
_AMBIGUOUS = (
    r"(?ai)[-+]?(?:[\d_]+:[\d_:]+(?:\.[\d_]*)?|0[box][-+\da-f_]*|[\d_]*(?:\.[\d_]*)?(?:e[-+]?\d+)?|\.inf|\.nan)"
    r"|\d{4}-\d\d?-\d\d?(?:[t ].*)?|=|<<|(?:---|\.\.\.).*"
)
_FLOW_INDICATORS = frozenset(",[]{}:?")
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}
# Characters that JSON allows unescaped, but that YAML rejects or takes for line breaks.
_VALID_ONLY_IN_JSON = "[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]"
# YAML cannot see a ':' that comes later than this, so a longer key must be marked with '?'.
_LONGEST_KEY = 1000


def scalar(value: Any, quote: str = "", in_flow: bool = False) -> str:
    """A scalar on one line. A string gets `quote` if that can express it, and otherwise quotes only if needed."""
    if not isinstance(value, str):
        return _non_string(value)
    if value.isprintable():
        if quote == "'":
            return "'" + value.replace("'", "''") + "'"
        if quote != '"' and _can_be_plain(value, in_flow):
            return value
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return '"' + "".join(map(_escape, value)) + '"'


def has_entries(value: Any) -> bool:
    """Whether `value` is a map or list that is not empty, and so can be written as a block."""
    return isinstance(value, (dict, list)) and len(value) > 0


def fits_literal(text: str) -> bool:
    """Whether the lines of `text` can be written as they are in a `|` block."""
    lines = text.rstrip("\n").split("\n")
    printable = all(line.replace("\t", " ").isprintable() for line in lines)
    return printable and bool(lines[-1].strip()) and not text[0].isspace()


class Style:
    """Writes values with given line breaks, indentation and quotes. `literals` allows `|` blocks."""

    def __init__(
        self, newline: str = "\n", list_indent: int = 0, literals: bool = True, quote: str = "", key_quote: str = ""
    ) -> None:
        self.newline = newline
        self.indent = 2
        self.list_indent = list_indent  # of a dash, from its key
        self.dash_width = 2  # from a dash to the map after it
        self.literals = literals
        self.quote = quote
        self.key_quote = key_quote

    def block(self, value: dict[str, Any] | list[Any], column: int = 0) -> str:
        """The whole lines of a map or list that is not empty."""
        entries: Iterable[tuple[str | None, Any]]
        entries = value.items() if isinstance(value, dict) else [(None, item) for item in value]
        lines = []
        for key, item in entries:
            start = "-" if key is None else self._block_key(key, column)
            same_line, next_lines = self.entry_value(item, column, after_dash=key is None)
            lines.append(f"{' ' * column}{start}{same_line}{self.newline}{next_lines}")
        return "".join(lines)

    def entry_value(self, value: Any, column: int, after_dash: bool, quote: str = "") -> tuple[str, str]:
        """What follows a key's colon or a dash at `column`: the rest of that line, and further lines."""
        if has_entries(value):
            if after_dash:
                first_line, _, next_lines = self.block(value, column + self.dash_width).partition(self.newline)
                return first_line[column + 1 :], next_lines
            indent = self.indent if isinstance(value, dict) else self.list_indent
            return "", self.block(value, column + indent)
        if self._wants_literal(value):
            indent = 2 if after_dash else self.indent
            header = " |" if value.endswith("\n") else " |-"
            return header, self._literal_lines(value, column + indent)
        return " " + self.flow(value, quote, in_flow=False), ""

    def flow(self, value: Any, quote: str = "", in_flow: bool = True) -> str:
        """Any value on one line."""
        if isinstance(value, dict):
            return "{" + ", ".join([self.flow_key(key) + self.flow(item) for key, item in value.items()]) + "}"
        if isinstance(value, list):
            return "[" + ", ".join([self.flow(item) for item in value]) + "]"
        return scalar(value, quote or self.quote, in_flow)

    def flow_key(self, key: str) -> str:
        """A key in a flow map, with its colon and the space after that."""
        name = scalar(key, self.key_quote, in_flow=True)
        return f"{name}: " if len(name) <= _LONGEST_KEY else f"? {name}: "

    def _block_key(self, key: str, column: int) -> str:
        name = scalar(key, self.key_quote)
        if len(name) <= _LONGEST_KEY:
            return f"{name}:"
        return f"? {name}{self.newline}{' ' * column}:"

    def _wants_literal(self, value: Any) -> bool:
        # More than one final newline would need `|+`, which Helm 4 damages.
        multiline = isinstance(value, str) and "\n" in value and not value.endswith("\n\n")
        return self.literals and multiline and fits_literal(value)

    def _literal_lines(self, text: str, column: int) -> str:
        lines = []
        for line in text.removesuffix("\n").split("\n"):
            indent = " " * column if line else ""
            lines.append(indent + line + self.newline)
        return "".join(lines)


def json_text(value: Any, indent: str | None = None, compact: bool = False) -> str:
    """JSON that is also valid YAML, since a JSON document after a `---` is read as YAML."""
    import json

    separators = (",", ":") if compact else None
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, indent=indent, separators=separators)
    return re.sub(_VALID_ONLY_IN_JSON, lambda found: f"\\u{ord(found[0]):04x}", text)


def _can_be_plain(text: str, in_flow: bool) -> bool:
    """Whether every parser reads `text` without quotes as that same string."""
    if _NOT_PLAIN.search(text):
        return False
    is_word_or_flag = text.removeprefix("--")[:2].isalpha()  # these need not wait for the pattern to compile
    if not is_word_or_flag and re.fullmatch(_AMBIGUOUS, text):
        return False
    if in_flow and _FLOW_INDICATORS.intersection(text):
        return False
    return resolve(text) is text


def _escape(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character.isprintable():
        return character
    return f"\\u{ord(character):04x}" if character <= "\uffff" else f"\\U{ord(character):08x}"


def _non_string(value: Any) -> str:
    if value is None:
        return "null"
    text = repr(value).lower()
    if isinstance(value, float) and "." not in text:
        return text.replace("e", ".0e")  # YAML 1.1 parsers need a point in a float
    return text
