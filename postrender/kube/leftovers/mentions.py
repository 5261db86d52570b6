"""Finds given words in a string, and tells from what stands around each how it is used."""

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from postrender.data.access import peek
from postrender.kube.texts import Text

WORD = re.compile(r"[\w-]+")
_DOTTED_WORDS = re.compile(r"[\w-]+(?:\.[\w-]+)*")
# `key=`, `"key":`, `key =~`, `key in` or `--flag `
_KEY = re.compile(r"""(?<![\w./-])(?:([\w./-]+)[\\"'\]]*(?:[ \t]*[=!:][=~]?| (?:not ?)?in\b)|(--?[a-zA-Z][\w-]*)\s)""")
# What may stand between a key and one of its values: quotes, brackets, and the earlier items of a list.
_LIST_START = re.compile(r"""[\s\\"'\[({]*(?:-\s+["']?)?(?:[\w.*-]+[\\"']*\s*(?:[,|]|\n\s*-\s)[\s\\"']*)*""")
_VALUE_END = re.compile(r"""[\\"',;|)\]}]|\s|$""")
_CONTEXT = 160  # characters; it keeps the work for one mention constant
_GENERAL_KEYS = ("name", "names", "value", "values", "matchNames", "matchLabels", "matchExpressions")


class Mention(NamedTuple):
    """A word in a string, with any others that dots join to it."""

    word: str
    before: str  # the text in front of it, as far as it matters
    after: str
    is_value: bool  # it is all of a value or of an item in a list, rather than a part of a path or a sentence
    hint: str  # in lower case, the key or flag that it is the value of, or else the word before it


def find_mentions(text: Text, words: Set[str]) -> Iterator[Mention]:
    """Yields each mention that has one of the words."""
    value = text.value.replace("\\.", ".")  # a host name in a regular expression
    if words.isdisjoint(WORD.findall(value)):
        return
    for found in _DOTTED_WORDS.finditer(value):
        if not words.isdisjoint(found[0].split(".")):
            start, end = found.span()
            before, after = value[max(0, start - _CONTEXT) : start], value[end : end + _CONTEXT]
            key = _key_before(before)
            if key is None and start <= _CONTEXT and _LIST_START.fullmatch(before):
                key = _key_of(text)
                is_value = not re.match(r"[ \t]+\w", after)
            else:
                is_value = key is not None
            if key is None:
                key = "".join(re.findall(r"(?<![\w./-])(\w+)[ /]$", before[-40:]))
            is_value = is_value and _VALUE_END.match(after) is not None
            yield Mention(found[0], before, after, is_value, key.lower())


def _key_before(before: str) -> str | None:
    keys = list(_KEY.finditer(before))
    if not keys or not _LIST_START.fullmatch(before, keys[-1].end()):
        return None
    key = keys[-1][1] or keys[-1][2]
    if key in _GENERAL_KEYS and len(keys) > 1:  # as in `secretRef: {name: x}`
        return f"{keys[-2][1] or keys[-2][2]} {key}"
    return key


def _key_of(text: Text) -> str:
    """What the data around a whole string says about it."""
    place = text.path[-1]
    if isinstance(place, int) and place > 0:
        previous = text.parent[place - 1]
        if isinstance(previous, str) and re.fullmatch(r"--?[\w.-]+|namespace|ns", previous):
            return previous
    keys = [key for key in text.path if isinstance(key, str)]
    if keys[-1] not in _GENERAL_KEYS:
        return keys[-1]
    # The name of an environment variable, the key of an expression, the kind of a reference.
    beside = [peek(text.holder, key) for key in ("name", "key", "kind") if key != keys[-1]]
    outer = [key for key in keys if key not in _GENERAL_KEYS][-1:]
    return " ".join([*outer, *(word for word in beside if isinstance(word, str))])
