"""What the engine asks of a transform."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

from postrender.compat import ReleasedTransformNames, member_of
from postrender.config.options import Options, declared
from postrender.data import globs
from postrender.kube.resource import Resource
from postrender.kube.run_context import RunContext

EMPTY_LIST = "in an empty list"  # stands for the name of a target where none is listed


class Target(NamedTuple):
    """A thing that a step names, such as a container. If `required`, `Resource.record_found` must report it."""

    what: str
    name: str
    required: bool = True


def targets_for(what: str, patterns: Sequence[str] | None) -> list[Target]:
    """The targets of an option that takes globs: each literal one must be found."""
    if patterns is None:
        return []
    if not patterns:
        return [Target(what, EMPTY_LIST, required=False)]
    return [Target(what, pattern, globs.is_literal(pattern)) for pattern in patterns]


class Stream(Protocol):
    """Every resource as the steps before left it. It can be read repeatedly; changes to what it yields are lost."""

    has_match: bool  # whether the step, or a group around it, states a `match`

    def __iter__(self) -> Iterator[Resource]: ...

    def selects(self, resource: Resource) -> bool:
        """Whether the step's match, exclude and when let it apply to `resource`."""


class Transform(ReleasedTransformNames, Options):
    """Declare options as annotated attributes, describe them in the docstring, and write `apply`.

    A transform that overrides `prepare`, `update_references` or `finish` works on the stream as a whole. One instance
    then serves the run, so its options cannot read `resource` or `pod`. Any other must keep no state.
    """

    needs_match: ClassVar[bool] = False
    reports_all: ClassVar[bool] = False  # go on after a StepError, and fail at the end with all of them
    miss_reason: ClassVar[str]  # completes "it has ..." for a selected resource that does not count

    def apply(self, resource: Resource) -> bool:
        """Edits a selected resource. Returns whether there was anything to edit, changed or not."""
        raise NotImplementedError

    def targets(self) -> Sequence[Target]:
        """What the options name to be found. If there is any, finding nothing is an error by default."""
        return ()

    def implied_match(self) -> dict[str, Any] | list[dict[str, Any]] | None:
        """The `match` for a step that states none."""
        return None

    def prepare(self, stream: Stream) -> None:
        """Reads the whole stream before the first `apply`. Overriding this costs a second pass."""

    def update_references(self, resource: Resource) -> None:
        """Edits any resource, selected or not, after `apply`."""

    def finish(self) -> Iterable[dict[str, Any]]:
        """Resources to add at the end of the stream."""
        return ()

    # The rest is no part of the API.

    def _edited_fields(self) -> Iterable[str] | None:
        """The keys in a workload's or a pod's spec or metadata under which it edits.

        Any answer but None is a promise to read no container and no volume unless their key is among these.
        """
        return None

    def _check_in_run(self, context: RunContext) -> None:
        """For `add`: like `validate`, for what depends on -n or on the stream's CRDs."""

    def _once_for_each(self, options_for: Callable[[Resource], Any]) -> "Transform | None":
        """For `add`: what to run in its place, if it works on the whole stream with options for each resource."""
        return None


class TransformType:
    """What a class of transform does, under whichever names it was written. The engine calls it through this."""

    def __init__(self, cls: type[Transform]) -> None:
        self.cls = cls
        options = [option.attribute for option in declared(cls).values()]
        self.miss_reason: str = member_of(cls, Transform, "miss_reason", options) or Transform.subject
        self._targets = member_of(cls, Transform, "targets", options)
        self.update_references = member_of(cls, Transform, "update_references", options)  # or None
        self.prepares = cls.prepare is not Transform.prepare
        self.adds = cls.finish is not Transform.finish
        self.implies_match = cls.implied_match is not Transform.implied_match
        self.has_state = self.prepares or self.adds or self.update_references is not None

    def targets_of(self, transform: Transform) -> list[Target]:
        if self._targets is None:
            return []
        return [Target(*target) for target in self._targets(transform)]
