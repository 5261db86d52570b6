"""What a step must find: a number of resources, and each thing that it names."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from postrender.config.match import Match
from postrender.config.profile_keys import Expect
from postrender.engine.entry import Entry
from postrender.engine.match_stats import MAX_EXAMPLES, MAX_REMEMBERED, MatchStats, describe
from postrender.engine.transform import Target, targets_for
from postrender.errors import StepError
from postrender.kube.resource import Resource

RESOURCE = "resource"  # the sort of target that `match.name` names
_MOST_HEAD_BYTES = 200_000  # that one step keeps in place of descriptions


class Expectation:
    """Collects in `stats` only what it needs to decide on a miss and to explain it."""

    def __init__(self, stated: Expect | None) -> None:
        self.count = stated or Expect(0, None)
        self.is_stated = stated is not None
        self.targets: list[Target] = []
        self.miss_reason = "nothing that the steps edit"
        self.stats = MatchStats()
        self.explains_inner_miss = False  # whether a step inside this group or profile must find something
        self._last_rejected: Hashable = None
        self._head_bytes = 0
        self._is_waived = False
        self._found_elsewhere = 0  # in a second process: the resources that `stats` no longer counts
        self._awaited: set[tuple[str, str]] = set()

    def set_default(self, matches: Sequence[Match], targets: Sequence[Target]) -> None:
        """Without `expect`, a step that names anything must find it."""
        names = [target for match in matches for target in targets_for(RESOURCE, match.name)]
        self.targets = [*names, *targets]
        self._awaited = {(target.what, target.name) for target in self.targets if target.required}
        self.count = Expect(1 if matches or targets else 0, None)

    def waive(self) -> None:
        """For a step that was given up with a warning, so that it is not reported again as a miss."""
        self._is_waived = True

    @property
    def missing(self) -> list[Target]:
        found = self.stats.found
        return [target for target in self.targets if target.required and (target.what, target.name) not in found]

    @property
    def has_too_few(self) -> bool:
        return self.stats.count + self.stats.skipped + self._found_elsewhere < self.count.least

    @property
    def has_too_many(self) -> bool:
        return self.count.most is not None and self.stats.count > self.count.most

    @property
    def is_met(self) -> bool:
        if self.has_too_many:
            return False
        return self._is_waived or not (self.has_too_few or self.missing)

    @property
    def awaits_names(self) -> bool:
        return bool(self._awaited)

    def record_counted(self, resource: Resource, name: str) -> None:
        """`name` is the one by which the resource was selected, since the step may have changed it."""
        self.stats.count += 1
        if self.count.most is not None and len(self.stats.examples) < MAX_EXAMPLES:
            self.stats.examples.append(str(resource))
        if self._awaited:
            self.record_found(resource, [(RESOURCE, name)])

    def record_found(self, resource: Resource, things: Iterable[tuple[str, str]]) -> None:
        if not self.targets:
            return
        found = self.stats.found
        for thing in things:
            if thing not in found and (thing in self._awaited or len(found) < MAX_REMEMBERED):
                found[thing] = str(resource)
                self._awaited.discard(thing)

    def record_uncounted(self, resource: Entry, explain: Callable[[Resource], list[str]] | None = None) -> None:
        """Remembers a resource for as long as a miss is possible. `explain` is given if the filter rejected it."""
        if not self._may_miss(is_rejected=explain is not None) or len(self.stats.uncounted) >= MAX_REMEMBERED:
            return
        if explain:
            if resource.serial == self._last_rejected:
                return  # a group rejects it once for each of its steps
            self._last_rejected = resource.serial
        with suppress(StepError):  # malformed metadata is an error only for a step that needs it
            reasons = explain(resource) if explain else []
            self.stats.uncounted.append((self._head_to_keep(resource) or describe(resource), reasons))

    def start_share(self) -> None:
        """In a second process: starts new `stats`, for a part of the stream."""
        self._found_elsewhere += self.stats.count + self.stats.skipped
        self.stats = MatchStats()

    def add_share(self, share: dict[str, Any]) -> None:
        """Adds the `stats` that a second process has for the next part of the stream."""
        if not self._may_miss(is_rejected=True):
            share["uncounted"] = []  # this process would not have remembered them
        self.stats.add(share)
        self._awaited.difference_update(share["found"])

    def _head_to_keep(self, resource: Entry) -> bytes | None:
        """Few runs miss, so most never need the resource's name, which takes a parse."""
        if resource.changes or resource.path or self._head_bytes > _MOST_HEAD_BYTES:
            return None
        head = resource.document.unparsed_head
        self._head_bytes += len(head or b"")
        return head

    def _may_miss(self, is_rejected: bool) -> bool:
        may_explain = is_rejected and self.explains_inner_miss and not self.stats.count
        return may_explain or bool(self._awaited) or self.has_too_few
