"""Runs one transform on one resource, inside its guards, and undoes it if it fails."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from postrender.data.access import Map
from postrender.engine.document import InputError
from postrender.engine.entry import Entry
from postrender.engine.guard import Guard
from postrender.engine.transform import Transform, overrides
from postrender.errors import Error, StepError, UsageError
from postrender.kube.resource import Resource

Warn = Callable[[str], None]


class Step:
    def __init__(
        self, cls: type[Transform], make: Callable[[Resource | None], Transform], guards: Sequence[Guard]
    ) -> None:
        """`make` gives the transform for a resource. `guards` go from the outermost profile's to the step's own."""
        self.make = make
        self.guards = guards
        self.own = guards[-1]
        self.prepares = overrides(cls, "prepare")
        self.reports_all = cls.reports_all
        self.follows = overrides(cls, "follow")
        self.has_state = overrides(cls, "prepare", "follow", "finish")
        # Whether a custom resource has a namespace is told by its definition, which may come later in the stream.
        self.needs_stream = self.prepares or any(guard.needs_namespaces for guard in guards)
        self._catcher = next((guard for guard in reversed(guards) if guard.warns), None)
        self._bits = sum(guard.bit for guard in guards)
        self._abandoned = False

    def prepare(self, entries: Callable[[], Iterable[Entry]], warn: Warn) -> None:
        if not self.prepares:
            return
        stream = _Stream(self, entries)
        try:
            self.make(None).prepare(stream)
        except Exception as error:
            self._fail(error, stream.current, warn)
            self._abandoned = True
            for guard in self.guards:
                guard.tally.skipped += guard.expect.least  # it has been reported once already
                guard.sought = []

    def visit(self, entry: Entry, warn: Warn) -> None:
        if entry.dropped or entry.is_exempt or self._abandoned:
            return
        name = ""
        try:
            selected = self.selects(entry, tally=True)
            if not (selected or self.follows):
                return
            name = entry.name if any(guard.seeks_names for guard in self.guards) else ""
            transform = self.make(entry)
            if selected:
                found = transform.apply(entry)
                if found is None:
                    raise StepError("the transform's apply() returned None", "return whether it found its subject")
                self._count(entry, found, name)
            if self.follows and not entry.dropped:
                transform.follow(entry)
            self._commit(entry)
        except Exception as error:
            self._fail(error, entry, warn)
            entry.roll_back((self._catcher or self.own).bit)
            self._count(entry, True, name)
        for message in entry.warnings:
            warn(entry.scrub(f"{self.own.where}: {self.own.label}: {entry}: {message}"))
        entry.warnings.clear()

    def finish(self, warn: Warn) -> list[Map]:
        """The resources that the step adds. Each counts as one that it applied to."""
        if not self.has_state or self._abandoned:
            return []
        try:
            return list(self.make(None).finish())
        except Exception as error:
            self._fail(error, None, warn)
            return []

    def adopt(self, entry: Entry) -> None:
        self._count(entry, True, entry.name)
        entry.changed_by.append(self.own.bit)

    def selects(self, entry: Entry, tally: bool = False) -> bool:
        if entry.failed & self._bits:
            return False  # but it still follows, or a reference to another resource would break
        unsure = False
        for guard in self.guards:
            verdict = guard.admits(entry)
            if verdict is False:
                if tally:
                    guard.note_passed(entry, admitted=False)
                return False
            unsure |= verdict is None
            if guard.when and not guard.when.holds(entry):
                if tally and not unsure and self._would_apply(entry):
                    # It was found, so a step that `when` skips everywhere is no miss, unless it states a count.
                    for inner in self.guards:
                        inner.tally.skipped += not (inner is guard and guard.states_expect)
                        inner.note_seen(entry, [("resource", entry.name), *entry.sightings])
                entry.sightings.clear()
                return False
        if unsure and self._would_apply(entry):
            raise StepError(
                "it states no namespace, and whether the step applies depends on that",
                "give the release's namespace with -n",
            )
        return not unsure

    def _would_apply(self, entry: Entry) -> bool:
        """Tries the transform and undoes it."""
        if self.has_state:
            return True
        try:
            return all(guard.admits(entry) is not False for guard in self.guards) and self.make(entry).apply(entry)
        except Error:
            return True
        finally:
            entry.undo()

    def _count(self, entry: Entry, found: bool, name: str) -> None:
        self.own.note_seen(entry, entry.sightings)
        entry.sightings.clear()
        for guard in self.guards:
            if not found:
                guard.note_passed(entry, admitted=True)
            elif not entry.counted & guard.bit:
                entry.counted |= guard.bit
                guard.tally.count += 1
                guard.note_found(entry, name)

    def _commit(self, entry: Entry) -> None:
        # Undoing one resource's share of a whole-stream step would break the others' references to it.
        savepoints = () if self.has_state else [guard.bit for guard in self.guards if guard.warns]
        if entry.commit(savepoints):
            entry.changed_by.append(self.own.bit)

    def _fail(self, cause: Exception, entry: Entry | None, warn: Warn) -> None:
        """Raises the error with its places, or only warns of it under `onError: warn`."""
        if isinstance(cause, (OSError, MemoryError, InputError)):
            raise cause
        if not isinstance(cause, Error):
            cause = Error(f"the transform broke with {type(cause).__name__}", "report this to its authors")
        label = self.own.label
        error = Error(f"{label}: {cause.message}", *cause.hints, where=self.own.where)
        if entry:
            fault = entry.explain(cause)
            if isinstance(cause, UsageError) and entry.is_secret:
                # An option that was computed from the resource may hold any part of a value.
                fault = re.sub(r"""(?s)(?<!\w)(['"]).*\1""", "***", fault)
            message = f"{label}: {entry}: {fault}"
            hints = [f"in {entry.document.place(entry.line)}", *cause.hints]
            error = Error(entry.scrub(message), *map(entry.scrub, hints), where=self.own.where)
        if self._catcher:
            warn(str(error))
        elif self.reports_all and entry:
            self.own.tally.failures.append(str(error))
        else:
            raise error from None


class _Stream:
    def __init__(self, step: Step, entries: Callable[[], Iterable[Entry]]) -> None:
        self._step = step
        self._entries = entries
        self.current: Entry | None = None  # an error while iterating is about this one

    def __iter__(self) -> Iterator[Resource]:
        for self.current in self._entries():  # noqa: B020
            yield self.current
        self.current = None

    def selects(self, resource: Resource) -> bool:
        assert isinstance(resource, Entry)
        return self._step.selects(resource)
