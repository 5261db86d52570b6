"""Versions of charts and images, and the ranges that Helm, Flux and Argo CD take in their place."""

import re
from itertools import takewhile

_CONSTRAINT = (
    r"(?P<operator><=|>=|!=|~>|[<>=~^]|) ?v?(?P<version>[0-9]{1,9}(?:\.(?:[0-9]{1,9}|[xX*]))+)(?:[-+_][\w.+-]*)?"
)


def is_below(text: str, bound: str) -> bool:
    """Whether every version that `text` allows is below `bound`. False for a name such as `latest`, or a commit."""
    limit = _numbers(bound)
    alternatives = text.replace(" - ", " <=").split("||")
    return all(_range_is_below(alternative, limit) for alternative in alternatives)


def _range_is_below(text: str, limit: list[int]) -> bool:
    """A version must meet all constraints of a range, so one that stays below is enough."""
    for word in re.split(r"(?<![<>=~^])[ ,]+", text.strip()):
        found = re.fullmatch(_CONSTRAINT, word)
        if found and _constraint_is_below(found["operator"], _numbers(found["version"]), limit):
            return True
    return False


def _constraint_is_below(operator: str, numbers: list[int], limit: list[int]) -> bool:
    if operator in (">", ">=", "!="):
        return False
    if operator == "<":
        return _padded(numbers) <= _padded(limit)
    # The parts that no allowed version can raise.
    if operator in ("~", "~>"):
        pinned = numbers[:2]
    elif operator == "^":
        pinned = numbers[:1] if numbers[0] else numbers[:2]
    else:
        pinned = numbers[:3]
    return pinned < _padded(limit)[: len(pinned)]


def _numbers(version: str) -> list[int]:
    """The parts before any wildcard."""
    return [int(part) for part in takewhile(str.isdigit, version.removeprefix("v").split("."))]


def _padded(numbers: list[int]) -> list[int]:
    """Major, minor and patch, with 0 for a missing one."""
    return [*numbers, 0, 0][:3]
