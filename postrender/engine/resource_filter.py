"""A step's `match`, `exclude` and `when`."""

from collections.abc import Sequence
from functools import cached_property

from postrender.config.expressions import Condition
from postrender.config.match import Alternatives, Match
from postrender.kube.resource import Resource


class ResourceFilter:
    def __init__(self, match: Sequence[Match] | None, exclude: Sequence[Match] | None) -> None:
        self.match = match or ()
        self.exclude = exclude or ()
        self.when: Condition | None = None  # only one that reads the resource; the others decide the whole step

    @property
    def conditions(self) -> list[Condition]:
        stated = [self.when, *(match.where for match in (*self.match, *self.exclude))]
        return [condition for condition in stated if condition]

    @property
    def reads_stream(self) -> bool:
        return any(condition.reads_stream for condition in self.conditions)

    def admits(self, resource: Resource) -> bool | None:
        """Whether `match` and `exclude` let the resource in. None if that depends on the unknown namespace."""
        matched = self._matching.any_holds(resource) if self.match else True
        if matched is False:
            return False
        excluded = self._excluding.any_holds(resource)
        if excluded is None:
            return None
        return False if excluded else matched

    def explain_rejection(self, resource: Resource) -> list[str]:
        """Why `admits` said no, by the alternative of `match` that came closest."""
        candidates = self._matching.candidates(resource)
        by_alternative = [[match.explain(key, resource) for key in match.failures(resource)] for match in candidates]
        return min(by_alternative, key=len, default=[]) or ["'exclude' matches it"]

    # Made at first use, since the loader may still put a transform's implied match in place.
    @cached_property
    def _matching(self) -> Alternatives:
        return Alternatives(self.match)

    @cached_property
    def _excluding(self) -> Alternatives:
        return Alternatives(self.exclude)
