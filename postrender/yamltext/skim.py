"""Reads a document's kind and checks its syntax without building its data. Unclear cases are left to the parser."""

import re

from postrender.yamltext import libyaml
from postrender.yamltext.limits import TextError
from postrender.yamltext.parse import parse
from postrender.yamltext.scalars import WORDS
from postrender.yamltext.split import decode
from postrender.yamltext.tree import Tree

_BLANK_LINES = rb"(?: *(?:#[^\n]*)?\r?\n){0,500}"  # bounded, since each repeat costs the regex engine memory
# At the very top nothing can be inside a quoted string, and a key must follow, or the value might go on.
_TYPE_LINE = re.compile(
    rb"""%s(apiVersion|kind): +(["']?)([A-Za-z][\w./-]*)\2(?: +#[^\n]*| *\r?)\n%s(?=[A-Za-z])"""
    % (_BLANK_LINES, _BLANK_LINES)
)
# Captures each simple key in column 0. Anything else there gives b"".
_TOP_LEVEL = re.compile(rb"\n(?=[^ #\r\n])(?!- )(?:([A-Za-z]\w*):(?=\s)|)")
# A line that nests too deeply starts with 96 spaces and dashes. So it has 80 spaces, or else a dash with at least 16 of
# the 96 still to go. Both are quick to search for.
_DEEP_INDENT = b" " * 80
_DEEP_DASHES = re.compile(rb"- [ -]{14}")
_FLAT_ITEM = rb""" *(?:[\w./=-]+|"[^"\\\n]*"|'[^'\n]*') *"""
# The brackets of an empty map, or of a one-line list of scalars, that ends its line.
_HARMLESS_BRACKETS = {
    b"[": re.compile(rb"\[(?=(?:%s(?:,%s){0,200})?\][ \t]*[\r\n#])" % (_FLAT_ITEM, _FLAT_ITEM)),
    b"{": re.compile(rb"\{(?=\}[ \t]*[\r\n#])"),
}
# Infinity, NaN, and null as a key, none of which Kubernetes can read.
_RISKY_WORDS = [
    re.compile(rb"\.(?:inf|Inf|INF|nan|NaN|NAN)(?<=[\s,\[+-]....)(?!\w)"),
    re.compile(rb"ull[ \t]*:"),
    re.compile(rb"ULL[ \t]*:"),
]
# Characters at which YAML sees the start of a line, and the patterns above do not.
_UNUSUAL_LINE_BREAKS = [character.encode() for character in "\x85\u2028\u2029\ufeff"]


def skim_type(body: bytes) -> tuple[str, str] | None:
    """The apiVersion and kind that the document has unless it is broken, or None if only a full parse can tell."""
    first = _TYPE_LINE.match(body)
    second = first and _TYPE_LINE.match(body, first.end())
    if not (first and second) or first[1] == second[1]:
        return None
    fields = {first[1]: first[3].decode(), second[1]: second[3].decode()}
    keys = _TOP_LEVEL.findall(body, second.end() - 1)
    if b"" in keys or b"kind" in keys or b"apiVersion" in keys or _has_unusual_line_breaks(body):
        return None
    if keys.count(b"metadata") > 1:  # the last one counts, and `cut_head` stops at the first
        return None
    if not WORDS.keys().isdisjoint(fields.values()):  # each starts with a letter, so it is no number
        return None
    return fields[b"apiVersion"], fields[b"kind"]


def cut_head(body: bytes) -> bytes | None:
    """The text up to the key that follows `metadata`. If the cut falls inside a quoted string, it does not parse."""
    start = body.find(b"\nmetadata:")
    following = _TOP_LEVEL.search(body, start + 1)
    return body[: following.start() + 1] if start >= 0 and following else None


def skim_head(body: bytes) -> Tree | None:
    """Parses a document that `skim_type` accepted up to the end of its metadata. None if that cannot be cut off."""
    text = cut_head(body)
    if text is None:
        return None
    try:
        head = parse(decode(text))
    except TextError:
        return None
    metadata = head.value.get("metadata")
    return head if metadata and isinstance(metadata, dict) else None


def may_spell(body: bytes, text: str) -> bool:
    """False if no string value in the document can be this one."""
    if not text.isprintable() or " " in text or "'" in text:  # these may be folded or doubled
        return True
    # An escape or a tag, such as !!binary, can spell anything.
    return any(part in body for part in (text.encode(), b"\\", b"!!", b"!<"))


def _has_unusual_line_breaks(body: bytes) -> bool:
    if b"\r" in body and body.count(b"\r") != body.count(b"\r\n"):
        return True
    if body.isascii():
        return False
    # The last byte first, since one byte is far quicker to look for.
    return any(encoded[-1] in body and encoded in body for encoded in _UNUSUAL_LINE_BREAKS)


def is_sound(body: bytes) -> bool:
    """Whether a document that `skim_type` accepted would certainly parse.

    libyaml's syntax check is fast, but blind to aliases, tags, invalid keys and depth. So each character that could
    start one of those is swapped for '@', which is harmless inside text or a comment and an error at the start of a
    token. A document that still passes has none of them.
    """
    if _DEEP_INDENT in body or _DEEP_DASHES.search(body) or any(pattern.search(body) for pattern in _RISKY_WORDS):
        return False
    for bracket, harmless in _HARMLESS_BRACKETS.items():
        if bracket in body:
            body = bracket.join([part.replace(bracket, b"@") for part in harmless.split(body)])
    for indicator in (b"*", b"&", b"!", b"?", b"~", b"<"):
        body = body.replace(indicator, b"@")
    return libyaml.is_well_formed(body)
