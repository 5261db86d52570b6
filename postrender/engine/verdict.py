"""Collects what fails a run without stopping it at once, so that one run can report all of it."""

from collections.abc import Iterable, Sequence

from postrender.engine.scope import StepScope
from postrender.engine.step import Step
from postrender.engine.warning_log import STEP_FAILED, WarningLog
from postrender.errors import Error


class Verdict:
    """Knows the misses, the failures of transforms that report all, and the warnings that count as errors."""

    def __init__(self, steps: Sequence[Step], warnings: WarningLog) -> None:
        self._warnings = warnings
        self._reporters = [step.scope for step in steps if step.type.cls.reports_all]
        self._misses: list[Error] = []
        self._judged: set[int] = set()
        self._around_misses: set[int] = set()
        self._enclosing: dict[int, Sequence[StepScope]] = {}
        for step in steps:
            for depth, scope in enumerate(step.scopes):
                self._enclosing[scope.number] = step.scopes[:depth]
                if scope.expectation.count.least:
                    for outer in step.scopes[:depth]:
                        outer.expectation.explains_inner_miss = True

    @property
    def has_step_failed(self) -> bool:
        return bool(self._reporters) and any(scope.expectation.stats.failures for scope in self._reporters)

    @property
    def is_failure(self) -> bool:
        return bool(self._misses) or self._warnings.has_fatal or self.has_step_failed

    def check_expectations(self, scopes: Iterable[StepScope]) -> None:
        """Judges scopes that have seen the whole stream. Inner ones must come first."""
        for scope in scopes:
            if scope.number in self._judged or scope.expectation.is_met:
                continue
            enclosing = self._enclosing.get(scope.number, ())
            if any(each.is_skipped for each in (scope, *enclosing)):
                continue
            if scope.number in self._around_misses and scope.expectation.has_too_few:
                continue  # it would only repeat the miss of a step inside
            from postrender.engine.misses import explain_miss

            self._judged.add(scope.number)
            if scope.miss_only_warns:
                if STEP_FAILED not in scope.ignored_warnings:
                    self._warnings.report(STEP_FAILED, str(explain_miss(scope, enclosing)))
                continue
            self._misses.append(explain_miss(scope, enclosing))
            self._around_misses.update(outer.number for outer in enclosing)

    def errors(self) -> list[Error]:
        failures = [Error(text) for scope in self._reporters for text in scope.expectation.stats.failures]
        return [*self._warnings.take_errors(), *self._misses, *failures]
