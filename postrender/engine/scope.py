"""What a step or an included profile applies to, and whether it found all that it should."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from postrender.config.expressions import Condition
from postrender.config.match import any_holds
from postrender.config.profile_keys import Expect, StepKeys
from postrender.engine.transform import Sought, sought
from postrender.errors import StepError
from postrender.kube.resource import Resource

# Enough to explain a miss, without letting memory grow with the stream.
_REMEMBERED = 5000


class Tally:
    """What a guard has met so far. It is plain data, so that the tallies of two processes can be added."""

    def __init__(self, **state: Any) -> None:
        self.count = 0
        self.skipped = 0  # by `when`
        self.failures: list[str] = []  # of a transform that reports all
        self.examples: list[str] = []  # the first few that counted
        self.seen: dict[tuple[str, str], str] = {}  # (what, name) -> the first resource that had it
        self.passed: dict[tuple[str, str, str], tuple[str, ...]] = {}  # (title, kind, name) -> why it did not count
        vars(self).update(state)

    def add(self, other: "Tally") -> None:
        self.count += other.count
        self.skipped += other.skipped
        self.failures += other.failures
        self.examples = (self.examples + other.examples)[:5]
        self.seen = other.seen | self.seen
        if len(self.passed) < _REMEMBERED:
            self.passed |= other.passed


class Guard:
    """The keys of a step beside its transform. A profile's guard stands around those of its steps."""

    def __init__(self, number: int, label: str, where: str, keys: StepKeys) -> None:
        self.bit = 1 << number  # in a resource's sets of guards
        self.label = label  # such as "step 2 (args)"
        self.title = label.partition("(")[2][:-1]
        self.where = where
        self.match, self.exclude = keys.match, keys.exclude
        self.when: Condition | None = None  # only one that reads the resource
        self.warns = keys.on_error == "warn"
        self.subject = "nothing that the steps edit"
        self.sought: list[Sought] = []
        self.expect = keys.expect or Expect(0, None)
        self.states_expect = keys.expect is not None
        self.is_excused = self.warns  # a miss only warns, because of this guard or one around it
        self.is_judged = False
        self.tally = Tally()
        self._missing: set[tuple[str, str]] = set()

    def expect_by_default(self, seeks: Sequence[Sought]) -> None:
        """A step that names anything must find it."""
        names = [entry for match in self.match or () for entry in sought("resource", match.name)]
        self.sought = [*names, *seeks]
        self._missing = {(what, name) for what, name, required in self.sought if required}
        self.expect = Expect(int(bool(self.match or seeks)), None)

    @property
    def needs_namespaces(self) -> bool:
        return any(match.namespace for match in (*(self.match or ()), *(self.exclude or ())))

    @property
    def missing(self) -> list[Sought]:
        return [entry for entry in self.sought if entry.required and entry[:2] not in self.tally.seen]

    @property
    def is_short(self) -> bool:
        return self.tally.count + self.tally.skipped < self.expect.least

    def admits(self, resource: Resource) -> bool | None:
        """None if that depends on a namespace which is not known."""
        matched = any_holds(self.match, resource) if self.match else True
        excluded = any_holds(self.exclude, resource) if self.exclude and matched is not False else False
        return False if excluded or matched is False else None if excluded is None else matched

    @property
    def seeks_names(self) -> bool:
        return bool(self._missing)

    def note_found(self, resource: Resource, name: str) -> None:
        """`name` is the one by which the resource was selected, before the step might change it."""
        if self.expect.most is not None and len(self.tally.examples) < 5:
            self.tally.examples.append(str(resource))
        if self._missing:
            self.note_seen(resource, [("resource", name)])

    def note_seen(self, resource: Resource, sightings: Sequence[tuple[str, str]]) -> None:
        seen = self.tally.seen
        for sighting in sightings if self.sought else ():
            if sighting not in seen and (sighting in self._missing or len(seen) < _REMEMBERED):
                seen[sighting] = str(resource)
                self._missing.discard(sighting)

    def note_passed(self, resource: Resource, admitted: bool) -> None:
        """Remembers why a resource did not count, for as long as a miss is possible."""
        if not (self._missing or self.is_short) or len(self.tally.passed) >= _REMEMBERED:
            return
        with suppress(StepError):  # malformed metadata is a fault only for a step that needs it
            reasons = [f"it has {self.subject}"]
            if not admitted:
                failures = [
                    [match.explain(key, resource) for key in match.failures(resource)] for match in self.match or ()
                ]
                reasons = (min(failures, key=len) if failures else []) or ["'exclude' matches it"]
            self.tally.passed.setdefault((str(resource), resource.kind, resource.name), tuple(reasons))
