"""Runs one transform on one resource, inside its scopes, and undoes it if it fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from postrender.data.access import Map
from postrender.engine.entry import Entry
from postrender.engine.expectations import RESOURCE
from postrender.engine.index import StreamIndex
from postrender.engine.scope import StepScope
from postrender.engine.transform import Transform, TransformType
from postrender.engine.warning_log import STEP_FAILED, Report
from postrender.errors import Error, StepError, describe_crash
from postrender.kube.identity import UnknownNamespaceError
from postrender.kube.pod_templates import INDEPENDENT_FIELDS
from postrender.kube.resource import Resource

if TYPE_CHECKING:
    from postrender.engine.computed_options import ComputedOptions

# A plugin that called sys.exit() would otherwise end the run with no output, and perhaps with success.
TRANSFORM_FAILURES = (Exception, SystemExit)
_WITHHELD = "the message is withheld, since the step computed its options from a Secret's values"


class Step:
    def __init__(
        self,
        type: TransformType,
        make: Callable[[Resource], Transform],
        scopes: Sequence[StepScope],
        *,
        entered_scopes: Sequence[StepScope],
        computed_options: ComputedOptions | None,
        conditions_read_stream: bool,
        counts_additions: bool,
    ) -> None:
        """`make` gives the transform for a resource. `scopes` go from the outermost profile's to the step's own.

        `entered_scopes` are those of them in which it is the first step.
        """
        self.type = type
        self.scopes = scopes
        self.scope = scopes[-1]
        self._make = make
        self._computed_options = computed_options
        self._counts_additions = counts_additions
        self._scope_numbers = {scope.number for scope in scopes}
        self._catching_scopes = [scope.number for scope in scopes if scope.catches_errors]
        self._groups = [scope for scope in scopes if scope.is_group]
        self._skippable_scopes = [scope for scope in scopes if scope.precondition]
        self._scopes_to_decide = [scope for scope in entered_scopes if scope.precondition]
        self._is_abandoned = False
        self.calls_find = bool(
            conditions_read_stream
            or (computed_options and computed_options.reads_stream)
            or self._scopes_to_decide
            or any(scope.filter.reads_stream for scope in scopes)
        )

    @property
    def needs_whole_stream(self) -> bool:
        return self.type.prepares or self.calls_find

    @property
    def allows_folding(self) -> bool:
        """Whether it is known to need no container and no volume, and to edit nothing that is judged with them."""
        is_built_in = self.type.cls.__module__.startswith("postrender.")  # a plugin may have inherited the answer
        if not is_built_in or self._computed_options or any(scope.filter.conditions for scope in self.scopes):
            return False
        fields = self._make(Resource("", "", {}))._edited_fields()
        return fields is not None and INDEPENDENT_FIELDS.issuperset(fields)

    @property
    def _is_left_out(self) -> bool:
        if self._skippable_scopes and any(scope.is_skipped for scope in self._skippable_scopes):
            return True
        return self._is_abandoned

    def start(self, index: StreamIndex, report: Report) -> None:
        """Does what comes before the first resource of the step's pass."""
        self._no_resource = Resource("", "", {}, index.context)  # for expressions that read only the stream
        for scope in self._scopes_to_decide:
            if not self._is_left_out:
                self._decide(scope, report)
        if self._is_left_out:
            return
        stream = _Stream(self, index)
        try:
            if self.type.has_state:
                transform = self._make(self._no_resource)
                transform._check_in_run(index.context)
                transform.prepare(stream)
            elif self._computed_options:
                self._computed_options.settle(self._no_resource)
        except TRANSFORM_FAILURES as error:
            self._fail(error, stream.current, report)
            self._is_abandoned = True
            for scope in self.scopes:
                scope.expectation.waive()

    def _decide(self, scope: StepScope, report: Report) -> None:
        """Tests a scope's precondition. Under `onError: warn`, one that fails skips the scope."""
        assert scope.precondition
        try:
            scope.is_skipped = not scope.precondition.holds(self._no_resource)
        except Error as cause:
            if cause.aborts_run:
                raise
            error = Error(f"{scope.label}: when: {cause.message}", *cause.hints, where=scope.where)
            if not scope.miss_only_warns:
                raise error from None
            scope.is_skipped = True
            if STEP_FAILED not in scope.ignored_warnings:
                report(STEP_FAILED, str(error))

    def visit(self, entry: Entry, report: Report) -> None:
        if entry.dropped or entry.is_exempt or self._is_left_out:
            return
        if self.type.prepares:
            entry.forget_savepoints()  # its plan for the other resources rests on this one as it is now
        name = ""
        try:
            is_selected = self.selects(entry, record=True)
            if not is_selected and (group := self._group_left_by(entry)):
                message = f"an earlier step took it out of what {group.label} selects, so this step skips it"
                self.warn(entry, "edit-left-out", f"{message}\n  put that step last in the group", report)
            if not (is_selected or self.type.update_references):
                return
            if any(scope.expectation.awaits_names for scope in self.scopes):
                name = entry.name
            transform = self._make(entry)
            if is_selected:
                found = transform.apply(entry)
                if found is None:
                    raise StepError("the transform's apply() returned None", "return whether it had anything to edit")
                self._count(entry, found, name)
            if self.type.update_references and not entry.dropped:
                self.type.update_references(transform, entry)
            # Undoing one resource's share of a whole-stream step would break the others' references to it.
            entry.commit(self.scope.number, () if self.type.has_state else self._catching_scopes)
        except TRANSFORM_FAILURES as error:
            self._fail(error, entry, report)
            entry.roll_back(self._catching_scopes[-1] if self._catching_scopes else self.scope.number)
            self._count(entry, True, name)
        for code, message in entry.warnings:
            self.warn(entry, code, message, report)
        entry.warnings.clear()

    def finish(self, report: Report) -> list[Map]:
        """The resources that the step adds."""
        if self._is_left_out:
            return []
        try:
            return list(self._make(self._no_resource).finish())
        except TRANSFORM_FAILURES as error:
            self._fail(error, None, report)
            return []

    def adopt(self, entry: Entry) -> None:
        """Notes that the step added a resource. That counts as applying to it, unless `each` has counted its source."""
        if self._counts_additions:
            self._count(entry, True, entry.name)
        entry.counted_by.add(self.scope.number)
        entry.changes[self.scope.number] = [()]

    def has_failed_on(self, entry: Entry) -> bool:
        return not self._scope_numbers.isdisjoint(entry.failed_in)

    def warn(self, entry: Entry, code: str, message: str, report: Report) -> None:
        """Warns of what this step did to a resource, unless its `ignoreWarnings` accepts that."""
        if code not in self.scope.ignored_warnings:
            if self._has_secret_options(entry):
                message = _WITHHELD
            report(code, entry.scrub(f"{self.scope.where}: {self.scope.label}: {entry}: {message}"))

    def selects(self, entry: Entry, record: bool = False) -> bool:
        """Whether all scopes let the step apply. With `record`, a refusal goes into their statistics."""
        if self.has_failed_on(entry):
            return False  # but its references are still updated, or they would break
        is_undecided = False
        for scope in self.scopes:
            is_admitted = scope.filter.admits(entry)
            if is_admitted is False:
                if record:
                    scope.expectation.record_uncounted(entry, scope.filter.explain_rejection)
                return False
            is_undecided |= is_admitted is None
            if scope.filter.when and not scope.filter.when.holds(entry):
                if record and not is_undecided and self._would_apply(entry):
                    self._count_skipped(entry, scope)
                entry.found.clear()
                return False
        if is_undecided and self._would_apply(entry):
            raise UnknownNamespaceError("it states no namespace, and whether the step applies depends on that")
        return not is_undecided

    def _group_left_by(self, entry: Entry) -> StepScope | None:
        """The group whose earlier steps applied to the resource, if only its filter now keeps this step away."""
        if not (self._groups and entry.changes and any(group.number in entry.counted_by for group in self._groups)):
            return None
        if self.has_failed_on(entry) or entry.document.original is None:  # an added one counts without being selected
            return None
        left = None
        for scope in self.scopes:
            if scope.filter.admits(entry) is False or (scope.filter.when and not scope.filter.when.holds(entry)):
                if not (scope.is_group and scope.number in entry.counted_by):
                    return None
                left = left or scope
        return left

    def _would_apply(self, entry: Entry) -> bool:
        """Tries the transform and undoes it."""
        if self.type.has_state:
            return True
        try:
            is_admitted = all(scope.filter.admits(entry) is not False for scope in self.scopes)
            return is_admitted and self._make(entry).apply(entry)
        except Error as error:
            if error.aborts_run:
                raise
            return True
        finally:
            entry.undo()

    def _count(self, entry: Entry, found: bool, name: str) -> None:
        self.scope.expectation.record_found(entry, entry.found)
        entry.found.clear()
        for scope in self.scopes:
            if not found:
                scope.expectation.record_uncounted(entry)
            elif scope.number not in entry.counted_by:
                entry.counted_by.add(scope.number)
                scope.expectation.record_counted(entry, name)

    def _count_skipped(self, entry: Entry, skipping_scope: StepScope) -> None:
        """The resource was found, so a step that `when` skips everywhere is no miss, unless it states a count."""
        for scope in self.scopes:
            if not (scope is skipping_scope and scope.expectation.is_stated):
                scope.expectation.stats.skipped += 1
            scope.expectation.record_found(entry, [(RESOURCE, entry.name), *entry.found])

    def _fail(self, cause: BaseException, entry: Entry | None, report: Report) -> None:
        """Raises the error with its places, or only warns of it under `onError: warn`."""
        if isinstance(cause, MemoryError) or (isinstance(cause, Error) and cause.aborts_run):
            raise cause
        error = self._locate(cause if isinstance(cause, Error) else describe_crash(cause), entry)
        if self._catching_scopes:
            if STEP_FAILED not in self.scope.ignored_warnings:
                report(STEP_FAILED, str(error))
        elif self.type.cls.reports_all and entry:
            self.scope.expectation.stats.failures.append(str(error))
        else:
            raise error from None

    def _has_secret_options(self, entry: Entry) -> bool:
        """Whether a message about the resource may hold any part of a Secret's values, in any form."""
        sources = self.scope.expectation.stats.with_secret_options
        # What a step on the whole stream computed from one resource may end up in any other.
        return bool(sources) if self.type.has_state else entry.serial in sources

    def _locate(self, cause: Error, entry: Entry | None) -> Error:
        label, where = self.scope.label, self.scope.where
        if entry is None:
            return Error(f"{label}: {cause.message}", *cause.hints, where=where)
        if self._has_secret_options(entry):
            cause = Error(f"it failed; {_WITHHELD}", "to see it, put fixed text in place of those expressions")
        reason = entry.explain(cause)
        hints = [f"in {entry.document.place(entry.line)}", *cause.hints]
        return Error(entry.scrub(f"{label}: {entry}: {reason}"), *map(entry.scrub, hints), where=where)


class _Stream:
    """The `Stream` that a transform's `prepare` gets."""

    def __init__(self, step: Step, index: StreamIndex) -> None:
        self._step = step
        self._index = index
        self.has_match = step.scope.has_match
        self.current: Entry | None = None  # an error while iterating is about this one

    def __iter__(self) -> Iterator[Resource]:
        for entry in self._index.resources():
            self.current = entry
            yield entry
        self.current = None

    def selects(self, resource: Resource) -> bool:
        assert isinstance(resource, Entry)
        return self._step.selects(resource)
