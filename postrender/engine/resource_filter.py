"""A step's `match`, `exclude` and `when`."""

from collections.abc import Sequence

from postrender.config.expressions import Condition
from postrender.config.match import Match, any_holds
from postrender.kube.resource import Resource


class ResourceFilter:
    def __init__(self, match: Sequence[Match] | None, exclude: Sequence[Match] | None) -> None:
        self.match = match or ()
        self.exclude = exclude or ()
        self.when: Condition | None = None  # only one that reads the resource; the others decide the whole step

    @property
    def reads_stream(self) -> bool:
        conditions = [self.when, *(match.where for match in (*self.match, *self.exclude))]
        return any(condition and condition.reads_stream for condition in conditions)

    def admits(self, resource: Resource) -> bool | None:
        """Whether `match` and `exclude` let the resource in. None if that depends on the unknown namespace."""
        matched = any_holds(self.match, resource) if self.match else True
        if matched is False:
            return False
        excluded = any_holds(self.exclude, resource)
        if excluded is None:
            return None
        return False if excluded else matched

    def explain_rejection(self, resource: Resource) -> list[str]:
        """Why `admits` said no, by the alternative of `match` that came closest."""
        by_alternative = [[match.explain(key, resource) for key in match.failures(resource)] for match in self.match]
        return min(by_alternative, key=len, default=[]) or ["'exclude' matches it"]
