"""A value with its place, for rules. Reading never fails: what has the wrong type counts as unset."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from postrender.data.values import Path
from postrender.kube import quantities
from postrender.kube.validation.problem import MISSING, WRONG, Problem


class Cursor:
    """It is true if its value is neither null nor empty. `is_set` is for fields where 0 and {} have a meaning."""

    __slots__ = ("_parent", "key", "value")

    def __init__(self, value: Any, parent: Cursor | None = None, key: str | int = "") -> None:
        self.value = value
        self.key = key
        self._parent = parent

    def __bool__(self) -> bool:
        return bool(self.value)

    def __getitem__(self, keys: str) -> Cursor:
        """The member at a path with dots."""
        cursor = self
        for key in keys.split("."):
            cursor = cursor.child(key)
        return cursor

    def __iter__(self) -> Iterator[Cursor]:
        """The entries of a list."""
        if isinstance(self.value, list):
            for index, entry in enumerate(self.value):
                yield Cursor(entry, self, index)

    def child(self, key: str) -> Cursor:
        return Cursor(self.value.get(key) if isinstance(self.value, dict) else None, self, key)

    def members(self) -> list[Cursor]:
        """The values of a map."""
        return [self.child(key) for key in self.value] if isinstance(self.value, dict) else []

    def each(self, keys: str) -> list[Cursor]:
        """All that is set at a path with dots. A list on the way, or at the end, stands for its entries."""
        found = [self]
        for key in keys.split("."):
            parents, found = found, []
            for parent in parents:
                value = parent.value.get(key) if isinstance(parent.value, dict) else None
                if isinstance(value, list):
                    found += Cursor(value, parent, key)
                elif value is not None:
                    found.append(Cursor(value, parent, key))
        return found

    @property
    def parent(self) -> Cursor:
        return Cursor(None) if self._parent is None else self._parent

    @property
    def root(self) -> Cursor:
        return self if self._parent is None else self._parent.root

    @property
    def path(self) -> Path:
        return () if self._parent is None else (*self._parent.path, self.key)

    @property
    def is_set(self) -> bool:
        return self.value is not None

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def number(self) -> float | None:
        return self.value if type(self.value) in (int, float) else None

    @property
    def amount(self) -> float | None:
        """A quantity as a number."""
        return None if self.value is None else quantities.amount(self.value)

    def wrong(self, reason: str, fix: str = "", cause: str = WRONG) -> Problem:
        """A problem here. The reason follows the path, and may show this value as {value}."""
        value = str(self.value) if "{value}" in reason else ""
        return Problem(self.path, f"{{path}} {reason}", fix, cause, value)

    def missing(self, reason: str = "is required", fix: str = "") -> Problem:
        return self.wrong(reason, fix, MISSING)
