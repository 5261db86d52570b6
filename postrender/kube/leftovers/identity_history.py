"""What the resources of a finished stream are called now, and what they were called earlier in the run."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from postrender.kube.identity import ResourceId
from postrender.kube.references.reference_search import ReferenceTargets, created_objects
from postrender.kube.references.selector_targets import SelectorTargets
from postrender.kube.resource import Resource
from postrender.kube.selectors import Term

Accepts = Callable[[ResourceId], bool]


def of_kind(kind: str) -> Accepts:
    return lambda identity: identity.kind == kind


class Former(NamedTuple):
    """An identity that a step ended."""

    step: int
    old: ResourceId
    now: ResourceId | None  # None if the resource was dropped


class Loss(NamedTuple):
    """Why something that led to an object no longer does. If `old` is `now`, it was the referrer that moved."""

    step: int
    old: ResourceId
    now: ResourceId | None

    def __str__(self) -> str:
        old, now = self.old, self.now
        if now is None:
            return f"{old}, which was dropped"
        if now == old:
            return f"{old}, which did not move along"
        return f"{old}, which is now {now}"


class Referrer(NamedTuple):
    """Where a resource is and was, which is where its references look unless they state a namespace."""

    namespace: str | None
    former: Sequence[Former]


class IdentityHistory:
    def __init__(self) -> None:
        self._current: ReferenceTargets[ResourceId] = ReferenceTargets()
        self._former: ReferenceTargets[Former] = ReferenceTargets()
        self._current_labels: SelectorTargets[ResourceId] = SelectorTargets()
        self._former_labels: SelectorTargets[Former] = SelectorTargets()

    def add(self, resource: Resource, former: Sequence[Former]) -> None:
        """Takes each resource, also one that was dropped."""
        created = created_objects(resource)
        if not resource.dropped:
            now = resource.id
            for identity in (now, *(made.identity(now) for made in created)):
                self._current.add(identity, identity)
        for earlier in former:
            self._former.add(earlier.old, earlier)
            for made in created:
                old = made.identity(earlier.old)
                self._former.add(old, Former(earlier.step, old, earlier.now and made.identity(earlier.now)))
        # Last, since malformed labels raise StepError.
        if not resource.dropped:
            self._current_labels.add(resource, resource.name, resource.namespace, resource.id)
        for earlier in former:
            self._former_labels.add(resource, earlier.old.name, earlier.old.namespace, earlier)

    def exists(self, name: str, namespace: str | None, accepts: Accepts) -> bool:
        return bool(self._current.find(name, namespace, accepts).certain)

    def lost_in(self, name: str, namespace: str | None, accepts: Accepts) -> Loss | None:
        """What a name in a stated namespace led to, if it leads to nothing now."""
        current = self._current.find(name, namespace, accepts)
        if current.certain:
            return None
        former = self._former.find(name, namespace, accepts)
        candidates = former.certain or ([] if current.possible else former.possible)
        return Loss(*candidates[-1]) if candidates else None

    def lost_beside(self, name: str, referrer: Referrer, accepts: Accepts) -> Loss | None:
        """As `lost_in`, for a name in the referrer's own namespace, which may have changed too."""
        if self.exists(name, referrer.namespace, accepts):
            return None
        if loss := self.lost_in(name, referrer.namespace, accepts):
            return loss
        for move in _moves(referrer):
            if stayed := self._current.find(name, move.old.namespace, accepts).certain:
                return Loss(move.step, stayed[0], stayed[0])
            if gone := self._former.find(name, move.old.namespace, accepts).certain:
                return Loss(*gone[-1])
        return None

    def lost_selection(
        self, kind: str, terms: Sequence[Term], namespaces: Sequence[str | None], referrer: Referrer
    ) -> Loss | None:
        """What a selector picked in these namespaces, if it picks nothing now."""
        for namespace in namespaces:
            if next(self._current_labels.selected(kind, namespace, terms), None):
                return None
        moves = _moves(referrer) if referrer.namespace in namespaces else []
        for namespace in (*namespaces, *(move.old.namespace for move in moves)):
            if former := next(self._former_labels.selected(kind, namespace, terms), None):
                return Loss(*former)
        for move in moves:
            if stayed := next(self._current_labels.selected(kind, move.old.namespace, terms), None):
                return Loss(move.step, stayed, stayed)
        return None


def _moves(referrer: Referrer) -> list[Former]:
    """The steps that took it out of a namespace, the last one first."""
    last_in = {former.old.namespace: former for former in referrer.former}
    return [former for former in reversed(last_in.values()) if former.old.namespace not in ("", referrer.namespace)]
