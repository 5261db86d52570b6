"""One reason for which the API server would refuse a resource."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from postrender.data.access import peek
from postrender.data.paths import format_path
from postrender.data.values import Path

_NameIndexes = dict[int, dict[str, Any]]  # for a list, by its id(): the first entry of each name

# The causes of a problem.
WRONG = "wrong"  # a value, by itself or beside another
MISSING = "missing"  # a field; in a partial pod template, an operator may supply it
REPEATED = "repeated"  # an entry of a list that clashes with an earlier one
UNRESOLVED = "unresolved"  # the name of something that the resource does not declare, such as a volume
UNKNOWN = "unknown"  # a field that a later Kubernetes may have
UNSUPPORTED = "unsupported"  # a pod field that this custom kind lacks

_LONGEST_VALUE = 80


class Problem(NamedTuple):
    path: Path
    reason: str  # with {path} and perhaps {value}, so that it stays the same when its entry moves
    fix: str = ""
    cause: str = WRONG
    value: str = ""  # never one of a Secret

    @property
    def code(self) -> str:
        return "unknown-field" if self.cause in (UNKNOWN, UNSUPPORTED) else "invalid-field"

    @property
    def message(self) -> str:
        value = self.value if len(self.value) <= _LONGEST_VALUE else f"{self.value[:_LONGEST_VALUE]}..."
        parts = [part.replace("{value}", repr(value)) for part in self.reason.split("{path}")]
        return (format_path(self.path) or "it").join(parts)

    def __str__(self) -> str:
        return f"{self.message}; {self.fix}" if self.fix else self.message


def without_old(problems: Iterable[Problem], data: Any, old_problems: Iterable[Problem], before: Any) -> list[Problem]:
    """The problems of `data` that `before` did not have, wherever its parts have moved."""
    unmatched: dict[Hashable, list[Problem]] = {}
    absent = set()
    indexes: _NameIndexes = {}
    for problem in dict.fromkeys(old_problems):
        place = _place(problem, before, data, indexes)
        unmatched.setdefault((place, problem.reason), []).append(problem)
        if problem.cause == MISSING and peek(before, *problem.path) is None:
            absent.add(place)

    new = []
    # Those in entries that did not change come first, so that an equal fault in a new entry is the one reported.
    distinct = list(dict.fromkeys(problems))
    for problem in sorted(distinct, key=lambda found: _parent(found, data) != _parent(found, before)):
        place = _place(problem, data, before, indexes)
        # If a required map was missing, so was all that it requires.
        if problem.cause == MISSING and any(place[:depth] in absent for depth in _depths_of_maps(problem.path)):
            continue
        candidates = unmatched.get((place, problem.reason), [])
        # A bad name that only got a prefix or suffix is still the input's fault.
        old = next((candidate for candidate in candidates if candidate.value in problem.value), None)
        if old is None:
            new.append(problem)
        else:
            candidates.remove(old)
    kept = set(_without_moved(new, data, chain.from_iterable(unmatched.values()), before))
    return [problem for problem in distinct if problem in kept]


def _without_moved(problems: list[Problem], data: Any, gone: Iterable[Problem], before: Any) -> Iterator[Problem]:
    """A map that moved as it was, as from containers to initContainers, has taken its problems along."""
    old_parents: dict[Hashable, list[Any]] = {}
    for problem in gone:
        old_parents.setdefault((problem.path[-1:], problem.reason), []).append(_parent(problem, before))
    for problem in problems:
        parents, parent = old_parents.get((problem.path[-1:], problem.reason), []), _parent(problem, data)
        if parent and parent in parents:
            parents.remove(parent)
        else:
            yield problem


def _parent(problem: Problem, data: Any) -> Any:
    return peek(data, *problem.path[:-1])


def _depths_of_maps(path: Path) -> range:
    """The lengths of the path's prefixes from which only maps lead to its end."""
    last_index = max((depth for depth, key in enumerate(path) if isinstance(key, int)), default=0)
    return range(last_index + 1, len(path))


def _place(problem: Problem, data: Any, other: Any, indexes: _NameIndexes) -> tuple[str | None, ...]:
    """The path without its indexes. An entry goes by its name if the other version has one of that name."""
    if problem.cause == REPEATED:
        other = None  # which of two entries is the repeat depends on their order
    place: list[str | None] = []
    for key in problem.path:
        data = peek(data, key)
        if isinstance(key, str):
            other = peek(other, key)
            place.append(key)
            continue
        name = peek(data, "name")
        other = _entry_named(name, other, indexes)
        place.append(None if other is None else name)
    return tuple(place)


def _entry_named(name: Any, entries: Any, indexes: _NameIndexes) -> Any:
    if not (isinstance(entries, list) and isinstance(name, str)):
        return None
    if id(entries) not in indexes:
        named = [entry for entry in reversed(entries) if isinstance(peek(entry, "name"), str)]
        indexes[id(entries)] = {entry["name"]: entry for entry in named}
    return indexes[id(entries)].get(name)
