"""Checks what a run has changed once all steps are done, whichever transforms changed it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from postrender.data.access import Map, peek
from postrender.data.values import Path
from postrender.engine.document import Document
from postrender.engine.entry import Entry
from postrender.engine.index import StreamIndex
from postrender.engine.recording import Recording
from postrender.engine.step import Step
from postrender.engine.warning_log import Report
from postrender.errors import StepError
from postrender.kube import kinds
from postrender.kube.resource import Resource
from postrender.kube.run_context import RunContext

if TYPE_CHECKING:
    from postrender.kube.validation.problem import Problem


class Verifier:
    """Judges each resource as it leaves the last pass. What takes the whole stream is judged at the end."""

    def __init__(self, steps: Sequence[Step], context: RunContext) -> None:
        self._steps = {step.scope.number: step for step in steps}
        self._context = context
        self._finished = Recording(())
        self._has_identity_changes = False
        self._has_lost_labels = False
        self._with_custom_resources: list[int] = []  # the documents in which one was changed

    def check_resource(self, entry: Entry, report: Report) -> None:
        """Warns of what the API server would refuse, and of leftovers. It may run in the second process."""
        if entry.changes:
            self._report_problems(entry, _new_problems(entry), report)
            entry.labels_lost_by = _step_that_took_labels(entry)
        if entry.replaced:
            self._check_replaced(entry, report)

    def record(self, document: Document) -> None:
        """Takes each document of the result."""
        needs_schema = False
        for entry in document.entries:
            if entry.changes:
                self._has_identity_changes |= bool(entry.former_names) or document.original is None
                self._has_lost_labels |= entry.labels_lost_by is not None
                needs_schema |= _needs_schema(entry)
        if needs_schema:
            self._with_custom_resources.append(len(self._finished))
        self._finished.append(document, with_data=self._has_identity_changes)  # then all of it is read again

    def check_stream(self, report: Report) -> None:
        """Warns of what only the whole result can show. Most runs have nothing to look up."""
        if not (self._with_custom_resources or self._has_identity_changes or self._has_lost_labels):
            return
        self._finished.read_to_end()
        index = StreamIndex(self._finished, self._context)
        find_crd = lru_cache(maxsize=16)(index.crd)
        for number in self._with_custom_resources:
            for entry in self._finished.open_document(number, index.context).entries:
                if _needs_schema(entry) and (crd := find_crd(entry.group, entry.kind)):
                    self._check_custom_resource(entry, crd, report)
        if self._has_identity_changes:
            self._check_identities(index, report)
        if self._has_lost_labels:
            from postrender.engine.lost_labels import find_emptied_selectors

            for step, entry, message in find_emptied_selectors(index):
                self._steps[step].warn(entry, "dangling-reference", message, report)

    def _check_identities(self, index: StreamIndex, report: Report) -> None:
        from postrender.engine.identity_checks import IdentityChecks

        def warn(step: int, entry: Entry, code: str, message: str) -> None:
            self._steps[step].warn(entry, code, message, report)

        IdentityChecks(index, warn).run()

    def _check_replaced(self, entry: Entry, report: Report) -> None:
        for number, what, old, ignore in entry.replaced:
            step = self._steps[number]
            if step.has_failed_on(entry) or not (entry.kind == "Secret" or entry.may_have_text(old.split("=")[-1])):
                continue
            from postrender.kube.leftovers.replaced_values import find_replaced
            from postrender.kube.texts import list_paths

            with suppress(StepError):
                if paths := find_replaced(entry, what, old, ignore):
                    thing = f"an old {what}" if entry.is_secret else f"the old {what} {old}"
                    step.warn(entry, "leftover", f"{thing} still stands in {list_paths(paths)}", report)

    def _check_custom_resource(self, entry: Entry, crd: Map, report: Report) -> None:
        from postrender.kube.validation.custom_resources import find_schema_problems

        self._report_problems(entry, find_schema_problems(entry, entry.original, crd), report)

    def _report_problems(self, entry: Entry, problems: Iterable[Problem], report: Report) -> None:
        with suppress(StepError):  # the input was malformed in a way that no step cared about
            blame = None
            for problem in problems:
                blame = blame or _Blame(entry.changes)
                self._steps[blame.step_for(problem.path)].warn(entry, problem.code, str(problem), report)


def _changed_paths(entry: Entry) -> list[Path]:
    return [path for paths in entry.changes.values() for path in paths]


def _step_that_took_labels(entry: Entry) -> int | None:
    """The last step that removed or changed a label of its pods, or of a Service. relabel takes the selectors along."""
    relabeling = {step for step, what, _, _ in entry.replaced if what == "label"}
    for step, paths in reversed(entry.changes.items()):
        for path in () if step in relabeling else paths:
            is_label = "labels" in path or path[-1:] in (("metadata",), ("podMetadata",))
            is_selectable = path[:1] != ("metadata",) or entry.kind in ("Pod", "Service")
            if is_label and is_selectable and peek(entry.original_head, *path):
                return step
    return None


def _new_problems(entry: Entry) -> list[Problem]:
    from postrender.kube.validation.changed_fields import find_new_problems, is_judged_by_metadata

    if entry.has_only_head and is_judged_by_metadata(entry, _changed_paths(entry)):
        head = Resource(entry.api_version, entry.kind, entry.committed_head, entry.context._replace(pod_paths=()))
        return find_new_problems(head, entry.original_head)
    return find_new_problems(Resource(entry.api_version, entry.kind, entry.committed, entry.context), entry.original)


def _needs_schema(entry: Entry) -> bool:
    """Whether it is a custom resource that changed its name or outside its metadata, which is what a CRD covers."""
    if entry.dropped or kinds.is_built_in(entry.group):
        return False
    return any(path[:1] != ("metadata",) or path == ("metadata", "name") for path in _changed_paths(entry))


class _Blame:
    """Finds the last step that changed a place of a resource, or else the one that came closest to it."""

    def __init__(self, changes: dict[int, list[Path]]) -> None:
        self._order = {step: position for position, step in enumerate(changes)}
        self._at = {path: step for step, paths in changes.items() for path in paths}
        self._at_or_inside = {
            path[:length]: step for step, paths in changes.items() for path in paths for length in range(len(path) + 1)
        }

    def step_for(self, path: Path) -> int:
        """A change at, around or inside the place counts alike."""
        starts = [path[:length] for length in range(len(path), -1, -1)]
        steps = [self._at[start] for start in starts if start in self._at]
        if path in self._at_or_inside:
            steps.append(self._at_or_inside[path])
        if steps:
            return max(steps, key=self._order.__getitem__)
        return next(self._at_or_inside[start] for start in starts if start in self._at_or_inside)
