"""Sends documents through a profile's steps, and checks at the end that each step found what it should."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from postrender.engine.document import Document
from postrender.engine.loader import Profile
from postrender.engine.passes import Pass, split_into_passes
from postrender.engine.step import Step
from postrender.engine.verdict import Verdict
from postrender.engine.verify import Verifier
from postrender.engine.warning_log import WarningLog
from postrender.errors import Error, StepError, UsageError, combine
from postrender.kube.resource import Resource
from postrender.kube.run_context import RunContext


class Run:
    """One use of a profile. Its output must not be trusted until `documents` has ended without an error."""

    def __init__(
        self,
        profile: Profile,
        warn: Callable[[str], None],
        *,
        default_namespace: str = "",
        allow_empty: bool = False,
        is_hosted: bool = False,
        is_exempt: Callable[[Resource], bool] | None = None,
        may_fork: bool = False,
        warnings_as_errors: bool = False,
    ) -> None:
        """See RunContext for `is_hosted` and `is_exempt`. Only a program of our own can allow `may_fork`."""
        self.profile = profile
        self.context = RunContext(default_namespace, profile.pod_paths, is_hosted, is_exempt)
        self.warnings = WarningLog(warn, as_errors=warnings_as_errors or profile.warnings_as_errors)
        self._allow_empty = allow_empty
        self._may_fork = may_fork
        self._document_numbers = count(1)
        self._verifier = Verifier(profile.steps, self.context)
        self._verdict = Verdict(profile.steps, self.warnings)

    def documents(self, incoming: Iterable[Document]) -> Iterator[Document]:
        """Every document in order, edited. Dropped ones are there too, marked."""
        try:
            yield from self._run(incoming)
        except Error as error:
            # An earlier miss is often the cause.
            raise combine([*self._verdict.errors(), error]) from None
        if errors := self._verdict.errors():
            raise combine(errors)

    def check_without_input(self) -> None:
        """In place of `documents`: gives the warnings that need no stream, and raises if they count as errors."""
        self._warn_of_profile()
        self._warn_of_misspelt_kinds(set())
        self.warnings.raise_if_fatal()

    def _warn_of_profile(self) -> None:
        for code, message in self.profile.warnings:
            self.warnings.report(code, message)

    def _run(self, incoming: Iterable[Document]) -> Iterator[Document]:
        self._warn_of_profile()
        documents = self._numbered(incoming)
        passes = split_into_passes(self.profile.steps)
        for steps in passes:
            documents = self._run_pass(documents, steps, is_first=steps is passes[0], is_last=steps is passes[-1])

        for document in documents:
            if self.profile.steps:
                self._verifier.record(document)
            if not self._verdict.is_failure:  # --stream stops as soon as the run is known to fail
                yield document
        self._verifier.check_stream(self.warnings.report)
        self._verdict.check_expectations(self.profile.scopes)

    def _numbered(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            document.number = next(self._document_numbers)
            yield document

    def _run_pass(
        self, incoming: Iterator[Document], steps: Sequence[Step], is_first: bool, is_last: bool
    ) -> Iterator[Document]:
        verify = self._verifier.check_resource if is_last else None
        may_fold = is_first and is_last and not self.context.pod_paths and all(step.allows_folding for step in steps)
        this_pass = Pass(incoming, steps, self.context, self.warnings.report, verify, may_fold)
        last = None
        kinds: set[str] = set()
        for document in this_pass.documents(may_fork=self._may_fork and is_first):
            for entry in document.entries:
                kinds.add(entry.kind)
            if not document.is_blank:
                last = document
            yield document
        if is_first and not kinds and not self._allow_empty:
            raise Error(
                "the input contains no resources",
                "check that the command which renders them succeeded, or pass --allow-empty",
            )
        if is_first:
            self._warn_of_misspelt_kinds(kinds)
        yield from this_pass.additions(last, self._document_numbers)
        self._verdict.check_expectations(step.scope for step in steps)

    def _warn_of_misspelt_kinds(self, in_stream: set[str]) -> None:
        present = {kind.lower() for kind in in_stream}
        if absent := [named for named in self.profile.named_kinds if named.kind.lower() not in present]:
            from postrender.engine.misspelt_kinds import CODE, find_misspelt_kinds

            for message in find_misspelt_kinds(absent, in_stream):
                self.warnings.report(CODE, message)


def default_namespace(name: str | None, where: str) -> str:
    """Checks the caller's namespace for a Run. `where` says how it was given."""
    if name is None:
        return ""
    from postrender.kube.names import namespace_name

    try:
        return namespace_name(name)
    except StepError as error:
        raise UsageError(error.message, *error.hints, where=where) from None
