"""Leaves large lists out of a parse. A folded list stays text, and a list of one placeholder stands in for it.

Each gets the syntax check by itself, which also shows that no quote or bracket is open at its end. The placeholder
shows that it is the list that was meant, and not one elsewhere or inside a string. Whatever is in doubt is not folded.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from postrender.data.access import peek
from postrender.data.values import Path
from postrender.yamltext.libyaml import is_well_formed
from postrender.yamltext.limits import TextError
from postrender.yamltext.parse import parse
from postrender.yamltext.skim import is_sound
from postrender.yamltext.split import decode
from postrender.yamltext.tree import Tree

_PLACEHOLDER = "postrender-folded-list-"
_MOST_LISTS = 10  # putting one back takes a search of the text
# A key and any comments below it, up to the line of the first dash. It captures the indentation of key and dash.
_OPENING = rb"\n(?P<key> +)(?:%s):\n(?: *(?:#.*)?\n){0,100}(?=(?P<dash>(?P=key) *)- )"
# Anywhere else the comment ends a value, and no token starts with @. Both are deeper than any line of a sound text.
_ONLY_IN_BLOCK_SCALAR = b"%s# a comment\n%s@\n" % (b" " * 120, b" " * 120)


class _List:
    """The two texts of a list. Each runs from the line break before its key to the one after its last line."""

    def __init__(self, placeholder: str, folded: bytes, whole: bytes) -> None:
        self.placeholder = placeholder
        self.folded = folded
        self.whole = whole


class Folded:
    """The parse of a document whose lists are folded, and the way back."""

    def __init__(self, tree: Tree, lists: Sequence[_List]) -> None:
        self.tree = tree
        self._lists = lists

    def unfold_text(self, text: bytes) -> bytes | None:
        """An edited text with the lists in it. None unless the edit has left the lines of each as they were."""
        for each in self._lists:
            if text.count(each.folded) != 1:
                return None
            text = text.replace(each.folded, each.whole)
        return text

    def unfold_data(self, data: Any) -> Any:
        """Edited data with the lists in it."""
        if isinstance(data, dict):
            return {key: self.unfold_data(value) for key, value in data.items()}
        if not isinstance(data, list):
            return data
        for each in self._lists:
            if data == [each.placeholder]:
                (entries,) = parse(decode(each.whole)).value.values()
                return entries
        return list(map(self.unfold_data, data))


def fold(body: bytes, paths: Sequence[Path]) -> Folded | None:
    """Parses a document that `skim_type` accepted, but for the block lists at these paths. None if it cannot."""
    if b"\t" in body or b"\r" in body or _PLACEHOLDER.encode() in body or not body.endswith(b"\n"):
        return None
    lists: list[_List] = []
    parts: list[bytes] = []
    copied = 0
    for opening, whole in islice(_find_lists(body, [str(path[-1]) for path in paths]), _MOST_LISTS):
        placeholder = f"{_PLACEHOLDER}{len(lists)}"
        folded = b"%s%s- %s\n" % (opening[0], opening["dash"], placeholder.encode())
        lists.append(_List(placeholder, folded, whole))
        parts += body[copied : opening.start()], folded[:-1]
        copied = opening.start() + len(whole) - 1  # the last line break may open the next list
    if not lists:
        return None
    try:
        tree = parse(decode(b"".join(parts) + body[copied:]))
    except TextError:
        return None
    at_paths = [peek(tree.value, *path) for path in paths]
    if tree.aliases or any([each.placeholder] not in at_paths for each in lists):
        return None
    return Folded(tree, lists)


def _find_lists(body: bytes, keys: Sequence[str]) -> Iterator[tuple[re.Match[bytes], bytes]]:
    """Yields the opening and the whole text of each list that can be folded."""
    pattern = re.compile(_OPENING % "|".join(keys).encode())
    end = 0
    while opening := pattern.search(body, end):
        end = _end_of_block(body, opening.end(), len(opening["key"]))
        whole = _without_last_comments(body[opening.start() : end + 1])
        if is_sound(whole) and not _ends_in_block_scalar(whole, opening["dash"]):
            yield opening, whole


def _end_of_block(text: bytes, start: int, indent: int) -> int:
    """The last line break of what belongs to a key at this indentation, or is a comment or a blank line after it."""
    # The entries of a list may stand in the column of its key.
    following = re.compile(rb"\n(?! {%d}(?: |-[ \n])) *[^ #\n]" % indent).search(text, start)
    return following.start() if following else len(text) - 1


def _ends_in_block_scalar(whole: bytes, dash_indent: bytes) -> bool:
    """If so, the comments and blank lines after it may be data, and an edit beside the list could change them."""
    last_entry = whole[whole.rfind(b"\n%s- " % dash_indent) :]  # no block scalar has a line that starts like this
    return (b"|" in last_entry or b">" in last_entry) and is_well_formed(whole + _ONLY_IN_BLOCK_SCALAR)


def _without_last_comments(lines: bytes) -> bytes:
    """They stay in the parsed text, where a new key may go above them."""
    end = len(lines) - 1
    while True:
        start = lines.rfind(b"\n", 0, end)
        if lines[start:end].lstrip()[:1] not in (b"", b"#"):
            return lines[: end + 1]
        end = start
