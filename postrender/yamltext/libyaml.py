"""The one place that touches PyYAML: its C parser, and its errors in our words."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

# From the submodules, since cli/yaml_import.py leaves the rest of the package unloaded.
from yaml.error import YAMLError
from yaml.events import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from postrender.errors import UsageError
from postrender.yamltext.limits import TextError, line_at, too_deep

try:
    CParser: Any = import_module("yaml._yaml").CParser
except ImportError:
    CParser = None

__all__ = [
    "AliasEvent",
    "DocumentStartEvent",
    "MappingEndEvent",
    "MappingStartEvent",
    "ScalarEvent",
    "SequenceEndEvent",
    "SequenceStartEvent",
    "YAMLError",
]

# Advice by a phrase of libyaml's message, which is all that it tells about an error.
_ADVICE = {
    "mapping values are not allowed": "fix the indentation, quote a value with ': ' in it, or use { } for a map",
    "cannot start any token": "quote a value that starts with @, ` or %",
    "unknown escape": "inside double quotes write a backslash as \\\\, or use single quotes",
    "end of stream": "close the quote",
    "expected ',' or": "close the bracket, and quote a value that contains any of , [ ] { }",
    "expected ':'": "put ': ' after the key, or indent the line if it continues a value",
    "expected key": "align this line with the other keys of its map, and check the quotes before it",
    "expected '-'": "start this line with '- ' for a new entry, or align it with the keys of the entry above",
}
# Advice by a pattern in the lines near the error, which explains it better than the parser can.
_CAUSES = {
    r"^(?:```|~~~)": "remove the Markdown fence (```)",
    r"(?:^ *|:|^ *-)[\xa0\u2000-\u200b\u202f\u3000]": "replace the non-breaking space with a plain one",
    r"^\s*(?://|/\*)": "remove the comment: JSON has none, and YAML's start with #",
    r"^(?:<{7}|={7}|>{7})": "resolve the merge conflict",
    r"^ *\t": "indent with spaces, not tabs",
}


def _parser(text: str | bytes) -> Any:
    if CParser is None:
        raise UsageError(
            "this PyYAML was built without its C parser (libyaml)",
            "install a wheel: pip install --force-reinstall --only-binary PyYAML PyYAML",
        )
    return CParser(text)


def events(text: str) -> Iterator[Any]:
    """The parser's events, one by one. Iterating raises YAMLError."""
    return iter(_parser(text).get_event, None)


def is_well_formed(text: bytes) -> bool:
    """Checks the syntax without building Python objects."""
    try:
        _parser(text).raw_parse()
    except YAMLError:
        return False
    return True


def is_at_colon(error: Any, text: str) -> bool:
    """Whether the parser stopped at a colon."""
    mark = getattr(error, "problem_mark", None)
    return mark is not None and text.startswith(":", mark.index)


def second_document(line: int) -> TextError:
    """The error for a second document that no `---` line announces."""
    return TextError(
        "content follows the end of the document, and Kubernetes would silently drop it",
        "start a new document with a '---' line, or fix the indentation",
        line=line,
    )


def explain(error: Any, text: str) -> TextError:
    """The error to report for a YAMLError in `text`."""
    if hasattr(error, "character"):  # a ReaderError
        return TextError(
            f"the text contains the control character U+{error.character:04X}",
            "remove it; a binary file, or UTF-16 without a byte order mark, cannot be read",
            line=text.encode().count(b"\n", 0, error.position) + 1,
        )
    line = line_at(text, min(error.problem_mark.index, len(text.rstrip())))
    if "nesting depth" in error.problem:
        return too_deep(line)
    if "<document start>" in error.problem:
        if text.lstrip().startswith("%"):
            return TextError("Kubernetes cannot read a directive such as %YAML", "remove the line")
        return second_document(line)
    context = ""
    if error.context and error.context_mark:
        context_line = line_at(text, error.context_mark.index)
        if context_line < line and _is_noticed_late(error):
            line = context_line
        elif context_line < line:
            distance = "1 line" if line - context_line == 1 else f"{line - context_line} lines"
            context = f" ({error.context} that starts {distance} above)"
    return TextError(
        f"broken YAML: {error.problem}{context}",
        _advice(error.problem, text, line),
        line=line,
        in_flow_collection="expected ',' or" in error.problem,
    )


def _is_noticed_late(error: Any) -> bool:
    """Whether this is a key without a colon or an unclosed quote, which the parser notices only further on."""
    is_unclosed_quote = "quoted scalar" in error.context and "end of" in error.problem
    return is_unclosed_quote or "simple key" in error.context


def _advice(problem: str, text: str, line: int) -> str:
    last_three_lines = "\n".join(text.split("\n", line + 1)[max(line - 3, 0) : line])
    for pattern, advice in _CAUSES.items():
        if re.search(pattern, last_three_lines, re.MULTILINE):
            return advice
    for phrase, advice in _ADVICE.items():
        if phrase in problem:
            return advice
    return "fix the syntax there"
