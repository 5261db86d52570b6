"""Limits the time and memory of one expression, by charging for the data that it handles."""

import re
from collections.abc import ItemsView, Iterator, KeysView, ValuesView
from typing import Any

from postrender.errors import StepError

# Costs are in characters. A list entry or a call counts as several.
ENTRY_COST = 10
CALL_COST = 50
BUDGET = 10_000_000
MAX_SOURCE_LENGTH = 10_000
_MAX_INTEGER_BITS = 256
# A %-format whose width or precision is an argument, or has four digits or more.
_WIDE_FORMAT = r"%(?:\([^)]*\))?[^a-zA-Z%]*(?:\*|[0-9]{4})"
_MAX_FORMAT_WIDTH = 1000


class Budget:
    """What is left for one evaluation to spend."""

    def __init__(self, limit: int = BUDGET) -> None:
        self._left = limit

    def charge(self, cost: int) -> None:
        self._left -= cost
        if self._left < 0:
            raise too_large()

    def charge_call(self, name: str, arguments: list[Any]) -> None:
        """Charges for calling a filter, a test or a method."""
        self.charge(CALL_COST + sum(map(size, arguments)) + growth(name, arguments))

    def charge_result(self, value: Any) -> Any:
        """Charges for a result and returns it, as a list if it is lazy."""
        if isinstance(value, (Iterator, KeysView, ValuesView, ItemsView)):
            value = list(value)  # an empty generator would count as true
        if isinstance(value, int) and value.bit_length() > _MAX_INTEGER_BITS:
            raise too_large()
        self.charge(size(value))
        if isinstance(value, list):
            self.charge(sum(map(size, value)))
        return value


def too_large() -> StepError:
    """The error for an expression beyond a limit."""
    return StepError("the expression is too large, or makes too much data", "use smaller ranges, powers and repeats")


def size(value: Any) -> int:
    """The cost of a value, without that of the values in it."""
    if isinstance(value, str):
        return len(value)
    if isinstance(value, (dict, list, tuple)):
        return len(value) * ENTRY_COST
    return 1


def deep_size(value: Any) -> int:
    """The cost of a value and of all that it contains."""
    total = size(value)
    if isinstance(value, dict):
        total += sum(map(deep_size, value.items()))
    elif isinstance(value, (list, tuple)):
        total += sum(map(deep_size, value))
    return total


def growth(name: str, arguments: list[Any]) -> int:
    """An upper bound on the cost of a call that can multiply its input, or else 0. A method's name starts with `.`."""
    if name not in ("format", "replace", ".replace", "glob", ".join", "join"):
        return 0
    subject, others = arguments[0], arguments[1:]
    if name == "format":
        if re.search(_WIDE_FORMAT, str(subject)):
            raise too_large()
        return str(subject).count("%") * (_MAX_FORMAT_WIDTH + deep_size(others))
    if name == ".join":  # the subject is the separator
        return len(subject) * sum(map(size, others))

    lengths = [len(str(other)) for other in others]
    if name == "join":
        return size(subject) * sum(lengths)
    if name == "glob":
        return sum(length * (length + size(subject)) for length in lengths) // 10
    # Arguments may come by keyword, so any of them may be the old text or the new.
    text = str(subject)
    most_occurrences = max((text.count(str(other)) for other in others), default=0)
    return most_occurrences * max(lengths, default=0)
