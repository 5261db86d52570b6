"""The one place that touches PyYAML: its C parser, and its errors in our words."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from yaml import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
    YAMLError,
)

from postrender.errors import UsageError
from postrender.yamltext.limits import TextError, line_at, too_deep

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
# What a line near the fault may hold that explains it better than the parser can.
_CAUSES = {
    r"^(?:```|~~~)": "remove the Markdown fence (```)",
    r"(?:^ *|:|^ *-)[\xa0\u2000-\u200b\u202f\u3000]": "replace the non-breaking space with a plain one",
    r"^\s*(?://|/\*)": "remove the comment: JSON has none, and YAML's start with #",
    r"^(?:<{7}|={7}|>{7})": "resolve the merge conflict",
    r"^ *\t": "indent with spaces, not tabs",
}


def _parser(text: str | bytes) -> Any:
    if not yaml.__with_libyaml__:
        raise UsageError(
            "this PyYAML was built without its C parser (libyaml)",
            "install a wheel: pip install --force-reinstall --only-binary PyYAML PyYAML",
        )
    return yaml.cyaml.CParser(text)  # type: ignore[attr-defined]


def events(text: str) -> Iterator[Any]:
    return iter(_parser(text).get_event, None)


def is_well_formed(text: bytes) -> bool:
    """Checks the syntax without building Python objects."""
    try:
        _parser(text).raw_parse()
    except YAMLError:
        return False
    return True


def second_document(line: int) -> TextError:
    return TextError(
        "content follows the end of the document, and Kubernetes would silently drop it",
        "start a new document with a '---' line, or fix the indentation",
        line=line,
    )


def explain(error: Any, text: str) -> TextError:
    if isinstance(error, yaml.reader.ReaderError):
        return TextError(
            f"the text holds the control character U+{error.character:04X}",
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
    if error.context and error.context_mark and (begun := line_at(text, error.context_mark.index)) < line:
        if "simple key" in error.context or "quoted scalar" in error.context and "end of" in error.problem:
            line = begun  # the parser only notices these further on
        else:
            context = f" ({error.context} that starts {line - begun} line{'s' * (line - begun > 1)} above)"
    near = "\n".join(text.split("\n", line + 1)[max(line - 3, 0) : line])
    causes = [advice for pattern, advice in _CAUSES.items() if re.search(pattern, near, re.MULTILINE)]
    causes += [advice for sign, advice in _ADVICE.items() if sign in error.problem]
    advice = causes[0] if causes else "fix the syntax there"
    in_flow_collection = "expected ',' or" in error.problem
    return TextError(f"broken YAML: {error.problem}{context}", advice, line=line, in_flow_collection=in_flow_collection)
