"""Sends documents through a profile's steps, one at a time."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache
from itertools import count

from postrender.data.access import peek
from postrender.data.values import freeze, thaw
from postrender.engine import parallel
from postrender.engine.document import Document
from postrender.engine.entry import Entry
from postrender.engine.guard import Guard, Tally
from postrender.engine.loader import Profile
from postrender.engine.spool import Spool
from postrender.engine.step import Step, Warn
from postrender.errors import Error
from postrender.kube.resource import Site

_COLLECT_AFTER = 4_000_000  # bytes of text


class Run:
    """One use of a profile. Its output must not be trusted until `documents` has ended without an error."""

    def __init__(self, profile: Profile, warn: Warn, default_namespace: str = "", allow_empty: bool = False) -> None:
        self.profile = profile
        self.warn = warn
        self.site = Site(default_namespace, profile.pod_paths)
        self.allow_empty = allow_empty
        # A host may keep resources from the steps, as kustomize does with its local configuration.
        self.is_exempt: Callable[[Entry], bool] | None = None
        self.before_writing: Callable[[Entry], None] | None = None  # a host's last word on a changed resource
        # Whether a large input may be shared with a forked process, which only a program of our own can allow.
        self.parallel = False
        self._numbers = count(1)
        self._uncollected = 0

    def documents(self, incoming: Iterable[Document]) -> Iterator[Document]:
        """Every document in order, edited. Dropped ones are there too, marked."""
        for warning in self.profile.warnings:
            self.warn(warning)
        stages: list[list[Step]] = [[]]
        for step in self.profile.steps:
            if step.needs_stream:
                stages.append([])
            stages[-1].append(step)
        reporters = [step.own for step in self.profile.steps if step.reports_all]
        for document in self._stages(self._first_stage(incoming, stages[0]), stages[1:]):
            if not any(guard.tally.failures for guard in reporters):
                yield document
        self._judge(self.profile.guards)

    def _first_stage(self, incoming: Iterable[Document], steps: Sequence[Step]) -> Iterator[Document]:
        documents = map(self._number, incoming)
        if self.parallel and not any(step.has_state for step in steps) and parallel.can_share():
            edited = (done for pair in parallel.halves(documents) for done in self._edit_pair(*pair, steps))
        else:
            edited = (self._edit_input(document, steps) for document in documents)
        last, has_resources = None, False
        for document in edited:
            has_resources = has_resources or bool(document.entries)
            last = last if document.is_blank else document
            yield self._spend(document)
        if not has_resources and not self.allow_empty:
            raise Error(
                "the input holds no resources",
                "check that the command which renders them succeeded, or pass --allow-empty",
            )
        yield from self._additions(steps, last)

    def _stages(self, documents: Iterator[Document], stages: Sequence[Sequence[Step]]) -> Iterator[Document]:
        """Each later stage starts with a step that needs the whole stream, so all before it is spooled."""
        for steps in stages:
            spool = Spool()
            try:
                for document in documents:
                    spool.append(document.pack())
            except BaseException:
                spool.close()
                raise
            documents = self._spooled_stage(spool, steps)
        yield from documents

    def _spooled_stage(self, spool: Spool, steps: Sequence[Step]) -> Iterator[Document]:
        def unpacked() -> Iterator[Document]:
            return (self._spend(Document.unpack(record, self.site)) for record in spool)

        def entries() -> Iterator[Entry]:
            for document in unpacked():
                yield from (entry for entry in document.entries if not (entry.dropped or entry.is_exempt))

        with closing(spool):
            self.site.defines_cluster_scoped = cache(
                lambda group, kind: _defines_cluster_scoped(entries(), group, kind)
            )
            steps[0].prepare(entries, self.warn)
            last = None
            for document in unpacked():
                last = last if document.is_blank else document
                yield self._edit(document, steps)
            yield from self._additions(steps, last)

    def _number(self, document: Document) -> Document:
        document.number = next(self._numbers)
        return document

    def _spend(self, document: Document) -> Document:
        """A document and its entries refer to each other, and Python's collector counts objects but not their size."""
        self._uncollected += len(document.body)
        if self._uncollected > _COLLECT_AFTER:
            self._uncollected = 0
            gc.collect()
        return document

    def _open(self, document: Document) -> None:
        document.open(self.site, self.warn)
        if self.is_exempt:
            for entry in document.entries:
                entry.is_exempt = self.is_exempt(entry)

    def _edit_input(self, document: Document, steps: Sequence[Step]) -> Document:
        self._open(document)
        self._edit(document, steps)
        document.check_syntax()  # last, since a step may have parsed it anyway
        return document

    def _edit_pair(self, ours: list[Document], theirs: list[Document], steps: Sequence[Step]) -> Iterator[Document]:
        def edit_all(batch: list[Document]) -> Iterator[Document]:
            batch.reverse()
            while batch:  # taken off one by one, so that their parsed data can be freed
                yield self._edit_input(batch.pop(), steps)

        def in_child() -> bytes:
            warnings: list[str] = []
            self.warn = warnings.append
            for guard in self.profile.guards:
                guard.tally = Tally()
            records = [self._spend(document).pack() for document in edit_all(theirs)]
            return freeze((records, warnings, [vars(guard.tally) for guard in self.profile.guards]))

        if not theirs:
            yield from edit_all(ours)
            return
        with parallel.forked(in_child) as wait:
            yield from edit_all(ours)
            result = wait()
        if result is None:
            yield from edit_all(theirs)
            return
        records, warnings, tallies = thaw(result)
        for warning in warnings:
            self.warn(warning)
        for guard, tally in zip(self.profile.guards, tallies, strict=True):
            guard.tally.add(Tally(**tally))
        while theirs:
            yield theirs.pop(0).restore(records.pop(0), self.site)

    def _edit(self, document: Document, steps: Sequence[Step]) -> Document:
        for entry in document.entries:
            for step in steps:
                step.visit(entry, self.warn)
            if self.before_writing and entry.is_dirty and not entry.dropped:
                self.before_writing(entry)
        document.write_back()
        return document

    def _additions(self, steps: Sequence[Step], last: Document | None) -> Iterator[Document]:
        for done, step in enumerate(steps, 1):
            for data in step.finish(self.warn):
                document = self._number(Document.added(data, last))
                self._open(document)
                for entry in document.entries:
                    step.adopt(entry)
                yield self._edit(document, steps[done:])
        self._judge([step.own for step in steps])

    def _judge(self, guards: Sequence[Guard]) -> None:
        if failures := [failure for guard in guards for failure in guard.tally.failures]:
            raise Error("\n".join(failures))
        for guard in guards:
            if guard.is_judged:
                continue
            guard.is_judged = True
            too_many = guard.expect.most is not None and guard.tally.count > guard.expect.most
            if too_many or guard.is_short or guard.missing:
                from postrender.engine.misses import explain_miss

                error = explain_miss(guard)
                if not guard.is_excused:
                    raise error
                self.warn(str(error))


def _defines_cluster_scoped(entries: Iterable[Entry], group: str, kind: str) -> bool:
    # A definition's name is the plural and the group, so most need no parse.
    definitions = [e for e in entries if e.kind == "CustomResourceDefinition" and e.name.partition(".")[2] == group]
    for entry in sorted(definitions, key=lambda entry: not entry.name.startswith(kind.lower()[:-1])):
        if peek(entry.data, "spec", "names", "kind") == kind:
            return bool(peek(entry.data, "spec", "scope") == "Cluster")
    return False
