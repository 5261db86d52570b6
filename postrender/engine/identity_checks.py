"""Judges the finished stream of a run that renamed, moved, dropped or added something, whichever transform did."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from postrender.data.access import path_of
from postrender.data.values import Path
from postrender.engine.entry import Entry, FormerName
from postrender.engine.index import StreamIndex
from postrender.errors import StepError
from postrender.kube.identity import ResourceId
from postrender.kube.leftovers.identity_history import Former, IdentityHistory, Loss, Referrer, of_kind
from postrender.kube.leftovers.stale_names import StaleNames
from postrender.kube.references.implied_references import find_implied_losses
from postrender.kube.references.reference_search import ANY_NAMESPACE, Reference, find_references
from postrender.kube.references.selector_fields import POD, find_selectors
from postrender.kube.resource import Resource
from postrender.kube.selectors import read_selector
from postrender.kube.texts import list_paths

Warn = Callable[[int, Entry, str, str], None]  # takes the step's number, the resource, the code and the message


class IdentityChecks:
    """Reads the stream once for identities, and twice more only if one of them has ended."""

    def __init__(self, index: StreamIndex, warn: Warn) -> None:
        self._index = index
        self._warn = warn
        self._history = IdentityHistory()
        self._stale_names = StaleNames(self._history)
        # A label or annotation is often on every resource of a chart. It is reported for the first, with a count.
        self._repeated: dict[tuple[int, str, str | int], tuple[Entry, Path, set[ResourceId]]] = {}

    def run(self) -> None:
        if not self._check_duplicates():
            return
        for entry in self._index.all_entries():
            resource = _as_last_seen(entry)
            for add in (self._history.add, self._stale_names.add):
                with suppress(StepError):  # the input was malformed in a way that no step cared about
                    add(resource, _former_identities(entry))
        self._stale_names.finish()
        for entry in self._index.resources():
            with suppress(StepError):
                self._check_resource(entry)
        for (step, thing, _), (entry, path, owners) in self._repeated.items():
            others = f", here and in {len(owners) - 1} more" if len(owners) > 1 else ""
            self._warn(step, entry, "leftover", f"{thing} still stands in {list_paths([path])}{others}")

    def _check_duplicates(self) -> bool:
        """Warns of resources that have come to share an identity. Returns whether any identity has ended."""
        has_ended = False
        first_of: dict[ResourceId, tuple[ResourceId | None, int | None]] = {}
        for entry in self._index.all_entries():
            with suppress(StepError):
                former = _former_identities(entry)
                has_ended = has_ended or bool(former)
                if entry.dropped or not entry.name:
                    continue
                origin, step = _origin(entry, former)
                if entry.id not in first_of:
                    first_of[entry.id] = (origin, step)
                    continue
                other_origin, other_step = first_of[entry.id]
                if origin is None or origin != other_origin:  # or else the input had them twice already
                    names = " and ".join(str(one or "an added resource") for one in (other_origin, origin))
                    blamed = max(number for number in (step, other_step) if number is not None)
                    self._warn(blamed, entry, "duplicate-identity", f"{names} now share this identity")
        return has_ended

    def _check_resource(self, entry: Entry) -> None:
        referrer = Referrer(entry.namespace, _former_identities(entry))
        references = find_references(entry)
        dangling: dict[Loss, list[Path]] = defaultdict(list)
        for path, loss in self._losses(entry, referrer, references):
            dangling[loss].append(path)
        for loss, paths in dangling.items():
            self._warn(loss.step, entry, "dangling-reference", f"{list_paths(paths)} points to {loss}")

        reported = {path for paths in dangling.values() for path in paths}
        reported |= {reference.namespace_path or () for reference in references if reference.path in reported}
        self._check_leftovers(entry, referrer, references, reported)
        if (entry.group, entry.kind) == ("", "Namespace"):
            self._check_namespace(entry, referrer)

    def _check_leftovers(
        self, entry: Entry, referrer: Referrer, references: Sequence[Reference], reported: set[Path]
    ) -> None:
        things_at: dict[tuple[int, Path], dict[str, None]] = defaultdict(dict)
        for step, path, thing in self._stale_names.find(entry, referrer, references):
            if path in reported:
                continue
            if entry.is_secret and path[0] != "metadata":
                thing = "an old namespace, name or host"  # to say which would give away a part of the value
            things_at[step, path][thing] = None

        paths_of: dict[tuple[int, str], list[Path]] = defaultdict(list)
        for (step, path), (first, *others) in things_at.items():
            things = f"{first} (and {len(others)} more)" if others else first
            if path[-2:-1] in (("labels",), ("annotations",), ("matchLabels",), ("selector",)):
                self._repeated.setdefault((step, things, path[-1]), (entry, path, set()))[2].add(entry.id)
            else:
                paths_of[step, things].append(path)
        for (step, things), paths in paths_of.items():
            self._warn(step, entry, "leftover", f"{things} still stands in {list_paths(paths)}")

    def _check_namespace(self, entry: Entry, referrer: Referrer) -> None:
        """Resources do not name their Namespace as they name other objects: it is often installed by other means."""
        if (move := self._stale_names.vacated(entry.name)) and move.now:
            message = f"its resources have moved to {move.now.namespace}, which gets none of its labels or annotations"
            if not self._history.exists(move.now.namespace or "", "", of_kind("Namespace")):
                self._warn(move.step, entry, "leftover", f"{message}; rename or drop it")
        for former in referrer.former:
            if former.old.name != entry.name and self._stale_names.is_inhabited(former.old.name):
                message = f"it was called {former.old.name}, and resources are still in that namespace"
                self._warn(former.step, entry, "dangling-reference", message)

    def _losses(self, entry: Entry, referrer: Referrer, references: Sequence[Reference]) -> Iterator[tuple[Path, Loss]]:
        for reference in references:
            if reference.creates:
                continue
            if reference.is_namespace_stated or reference.namespace != entry.namespace:
                loss = self._history.lost_in(reference.name, reference.namespace, reference.accepts)
            else:
                loss = self._history.lost_beside(reference.name, referrer, reference.accepts)
            if loss and not (reference.kind == "Namespace" and loss.now is None):
                yield reference.path, loss
        with suppress(StepError):  # a malformed selector must not hide the other findings
            yield from self._lost_selections(entry, referrer)
        with suppress(StepError):
            yield from find_implied_losses(entry, referrer, self._history)

    def _lost_selections(self, entry: Entry, referrer: Referrer) -> Iterator[tuple[Path, Loss]]:
        for field in find_selectors(entry):
            if field.owns or field.target not in (POD, "Service") or not isinstance(field.parent, dict):
                continue
            terms = read_selector(field.parent, str(field.key))
            namespaces = field.scope.names if field.scope.terms is None else [ANY_NAMESPACE]
            if terms and (loss := self._history.lost_selection(field.target, terms, namespaces, referrer)):
                yield (*(path_of(field.parent, entry.data) or ()), field.key), loss


def _former_identities(entry: Entry) -> list[Former]:
    names = entry.former_names
    if not names:
        return []
    now = None if entry.dropped else entry.id
    identities = [(name.step, _identity(entry, name, now is not None and now.is_hook)) for name in names]
    # A step that only states the namespace of -n, or changes the version, ends no identity.
    following = [identity for _, identity in identities[1:]] + [now]
    return [Former(step, old, now) for (step, old), new in zip(identities, following, strict=True) if old != new]


def _origin(entry: Entry, former: Sequence[Former]) -> tuple[ResourceId | None, int | None]:
    """Its identity in the input, unless it was added, and the step that gave it its last one, if any did."""
    if entry.document.original is None:
        return None, former[-1].step if former else next(iter(entry.changes))
    if former:
        return former[0].old, former[-1].step
    return entry.id, None


def _identity(entry: Entry, name: FormerName, is_hook: bool) -> ResourceId:
    metadata = {"name": name.name, "namespace": name.stated_namespace}
    return Resource(name.api_version, name.kind, {"metadata": metadata}, entry.context).id._replace(is_hook=is_hook)


def _as_last_seen(entry: Entry) -> Resource:
    """An item that was dropped from a List has left the text, so its data is that of the input."""
    if not (entry.dropped and entry.path):
        return entry
    resource = Resource(entry.api_version, entry.kind, entry.original or {}, entry.context)
    resource.drop()
    return resource
