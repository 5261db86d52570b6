"""Sends documents through a profile's steps, and checks at the end that each step found what it should."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from postrender.engine.document import Document
from postrender.engine.entry import Entry
from postrender.engine.loader import Profile
from postrender.engine.passes import Pass, split_into_passes
from postrender.engine.scope import StepScope
from postrender.engine.step import Step, Warn
from postrender.errors import Error, StepError, UsageError
from postrender.kube.resource import Resource
from postrender.kube.run_context import RunContext


class Run:
    """One use of a profile. Its output must not be trusted until `documents` has ended without an error."""

    def __init__(
        self,
        profile: Profile,
        warn: Warn,
        *,
        default_namespace: str = "",
        allow_empty: bool = False,
        is_hosted: bool = False,
        is_exempt: Callable[[Resource], bool] | None = None,
        may_fork: bool = False,
    ) -> None:
        """See RunContext for `is_hosted` and `is_exempt`. Only a program of our own can allow `may_fork`."""
        self.profile = profile
        self.context = RunContext(default_namespace, profile.pod_paths, is_hosted, is_exempt)
        self._warn = warn
        self._allow_empty = allow_empty
        self._may_fork = may_fork
        self._steps = {step.scope.number: step for step in profile.steps}
        self._document_numbers = count(1)
        self._checked_scopes: set[int] = set()

    def documents(self, incoming: Iterable[Document]) -> Iterator[Document]:
        """Every document in order, edited. Dropped ones are there too, marked."""
        for warning in self.profile.warnings:
            self._warn(warning)
        documents = self._numbered(incoming)
        passes = split_into_passes(self.profile.steps)
        for steps in passes:
            documents = self._run_pass(documents, steps, is_first=steps is passes[0], is_last=steps is passes[-1])

        reporters = [step.scope.expectation for step in self.profile.steps if step.type.cls.reports_all]
        for document in documents:
            if not any(expectation.stats.failures for expectation in reporters):
                yield document
        self._check_expectations(self.profile.scopes)

    def _numbered(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            document.number = next(self._document_numbers)
            yield document

    def _run_pass(
        self, incoming: Iterator[Document], steps: Sequence[Step], is_first: bool, is_last: bool
    ) -> Iterator[Document]:
        this_pass = Pass(incoming, steps, self.context, self._warn, self._verify if is_last else None)
        last, has_resources = None, False
        for document in this_pass.documents(may_fork=self._may_fork and is_first):
            has_resources = has_resources or bool(document.entries)
            if not document.is_blank:
                last = document
            yield document
        if is_first and not has_resources and not self._allow_empty:
            raise Error(
                "the input contains no resources",
                "check that the command which renders them succeeded, or pass --allow-empty",
            )
        yield from this_pass.additions(last, self._document_numbers)
        self._check_expectations([step.scope for step in steps])

    def _verify(self, entry: Entry, warn: Warn) -> None:
        from postrender.engine.verify import verify_resource

        verify_resource(entry, self._steps, warn)

    def _check_expectations(self, scopes: Sequence[StepScope]) -> None:
        if failures := [failure for scope in scopes for failure in scope.expectation.stats.failures]:
            raise Error("\n".join(failures))
        for scope in scopes:
            if scope.number in self._checked_scopes or scope.expectation.is_met:
                continue
            from postrender.engine.misses import explain_miss

            self._checked_scopes.add(scope.number)
            if not scope.miss_only_warns:
                raise explain_miss(scope)
            self._warn(str(explain_miss(scope)))


def default_namespace(name: str | None, where: str) -> str:
    """Checks the caller's namespace for a Run. `where` says how it was given."""
    if name is None:
        return ""
    from postrender.kube.names import namespace_name

    try:
        return namespace_name(name)
    except StepError as error:
        raise UsageError(error.message, *error.hints, where=where) from None
