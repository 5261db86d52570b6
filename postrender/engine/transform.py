"""What the engine asks of a transform."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

from postrender.config.options import Options
from postrender.data import globs
from postrender.kube.resource import Resource


class Sought(NamedTuple):
    """A thing that a step names, such as a container. If `required`, `Resource.saw` must report it."""

    what: str
    name: str
    required: bool = True


def sought(what: str, patterns: Sequence[str] | None) -> list[Sought]:
    """For an option that holds globs: each literal one must be found."""
    if patterns is not None and not patterns:
        return [Sought(what, "in an empty list", required=False)]
    return [Sought(what, pattern, globs.is_literal(pattern)) for pattern in patterns or ()]


class Stream(Protocol):
    """Every resource as the steps before left it. It can be read repeatedly; changes to what it yields are lost."""

    def __iter__(self) -> Iterator[Resource]: ...

    def selects(self, resource: Resource) -> bool:
        """Whether the step's match, exclude and when let it apply to `resource`."""


class Transform(Options):
    """Declare options as annotated attributes, describe them in the docstring, and write `apply`.

    A transform that overrides `prepare`, `follow` or `finish` works on the stream as a whole. One instance then
    serves the run, so its options cannot read `resource` or `pod`. Any other must keep no state.
    """

    needs_match: ClassVar[bool] = False
    reports_all: ClassVar[bool] = False  # go on after a StepError, and fail at the end with all of them
    subject: ClassVar[str] = "nothing that the step edits"  # completes "it has ..." for a resource that does not count

    def apply(self, resource: Resource) -> bool:
        """Edits a selected resource. Returns whether the transform found its subject there, changed or not."""
        raise NotImplementedError

    def seeks(self) -> Sequence[Sought]:
        """What the options name to be found. If there is any, finding nothing is an error by default."""
        return ()

    def implied_match(self) -> dict[str, Any] | list[dict[str, Any]] | None:
        """The `match` for a step that states none."""
        return None

    def prepare(self, stream: Stream) -> None:
        """Reads the whole stream before the first `apply`. Overriding this costs a second pass."""

    def follow(self, resource: Resource) -> None:
        """Edits any resource, selected or not, after `apply`."""

    def finish(self) -> Iterable[dict[str, Any]]:
        """Resources to add at the end of the stream."""
        return ()


def overrides(cls: type[Transform], *methods: str) -> bool:
    return any(getattr(cls, method) is not getattr(Transform, method) for method in methods)
