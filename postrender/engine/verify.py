"""Checks a changed resource once all steps are done with it, whichever transforms changed it."""

from collections.abc import Mapping
from contextlib import suppress

from postrender.data.values import Path
from postrender.engine.entry import Entry
from postrender.engine.step import Step, Warn
from postrender.errors import StepError
from postrender.kube.validation.changed_fields import find_new_problems


def verify_resource(entry: Entry, steps: Mapping[int, Step], warn: Warn) -> None:
    """Warns of what the API server would refuse because of the run. `steps` go by the numbers of their scopes."""
    before = entry.original
    if before is not None and before.get("kind", entry.kind) != entry.kind:
        before = None
    with suppress(StepError):  # the input was malformed in a way that no step cared about
        for problem in find_new_problems(entry, before):
            warn(steps[_responsible_step(entry, problem.path)].describe(entry, str(problem)))


def _responsible_step(entry: Entry, path: Path) -> int:
    """The last step that changed this place, or else the one that came closest to it."""

    def closeness(step: int) -> int:
        return max(_shared_length(changed, path) for changed in entry.changes[step])

    return max(reversed(entry.changes), key=closeness)


def _shared_length(changed: Path, path: Path) -> int:
    """How far the paths agree. A change at, around or inside `path` counts as agreeing in full."""
    for depth, (left, right) in enumerate(zip(changed, path, strict=False)):
        if left != right:
            return depth
    return len(path)
