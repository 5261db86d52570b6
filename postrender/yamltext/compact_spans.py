"""The spans of a very large document, such as kustomize's ResourceList, in a fifth of the memory."""

from array import array
from typing import Any

from postrender.yamltext.tree import Span


class CompactSpans:
    """Stands in for a list of spans. It keeps a column for each of their fields, and is slower."""

    def __init__(self) -> None:
        self._styles: list[str] = []
        self._starts, self._ends, self._afters = array("I"), array("I"), array("I")
        self._values: list[Any] = []

    def append(self, span: Span) -> None:
        style, start, end, value, after = span
        self._styles.append(style)
        self._starts.append(start)
        self._ends.append(end)
        self._values.append(value)
        self._afters.append(after)

    def __len__(self) -> int:
        return len(self._styles)

    def __getitem__(self, index: int) -> Span:
        return self._styles[index], self._starts[index], self._ends[index], self._values[index], self._afters[index]

    def __setitem__(self, index: int, span: Span) -> None:
        self._styles[index], self._starts[index], self._ends[index], self._values[index], self._afters[index] = span
