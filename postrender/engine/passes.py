"""One pass: each document goes through a series of steps before the next is read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property, partial
from typing import TYPE_CHECKING

from postrender.data.values import freeze, thaw
from postrender.engine import parallel
from postrender.engine.document import Document
from postrender.engine.entry import Entry
from postrender.engine.index import StreamIndex
from postrender.engine.parallel import Batch, Window
from postrender.engine.recording import Recording
from postrender.engine.step import Step
from postrender.engine.warning_log import Report
from postrender.errors import Error
from postrender.kube.run_context import RunContext

if TYPE_CHECKING:
    from postrender.engine.finder import Finder


def split_into_passes(steps: Iterable[Step]) -> list[list[Step]]:
    """A step that reads the whole stream starts a pass, and one that adds resources ends its own.

    The first pass opens the input, so it is there even without steps.
    """
    passes: list[list[Step]] = [[]]
    for step in steps:
        current = passes[-1]
        if step.needs_whole_stream or (current and current[-1].type.adds):
            passes.append([])
        passes[-1].append(step)
    return passes


class Pass:
    """`verify` is given to the last pass, which calls it on each changed resource.

    `may_fold` is for the only pass of a run, if none of its steps reads containers or volumes. Those then stay text.
    """

    def __init__(
        self,
        incoming: Iterable[Document],
        steps: Sequence[Step],
        context: RunContext,
        report: Report,
        verify: Callable[[Entry, Report], None] | None,
        may_fold: bool,
    ) -> None:
        self._recording = Recording(incoming)
        if steps and steps[0].calls_find:
            context = context._replace(find=lambda *arguments: self._finder.find(*arguments))
        self._index = StreamIndex(self._recording, context)
        self._context = self._index.context
        self._steps = steps
        self._scopes = list({scope.number: scope for step in steps for scope in step.scopes}.values())
        self._report = report
        self._verify = verify
        self._may_fold = may_fold

    @cached_property
    def _finder(self) -> Finder:
        from postrender.engine.finder import Finder

        return Finder(self._index)

    def documents(self, may_fork: bool) -> Iterator[Document]:
        """The incoming documents, edited."""
        if self._steps and self._steps[0].needs_whole_stream:
            self._recording.read_to_end()
        for step in self._steps:
            step.start(self._index, self._report)
        documents = self._recording.play(self._context)
        if may_fork and not any(step.type.has_state for step in self._steps) and parallel.is_possible():
            yield from self._edit_in_parallel(documents)
        else:
            for document in documents:
                yield self._edit(document)

    def additions(self, last: Document | None, numbers: Iterator[int]) -> Iterator[Document]:
        """The documents that the last step adds after `last`."""
        if not (self._steps and self._steps[-1].type.adds):
            return
        step = self._steps[-1]
        for data in step.finish(self._report):
            document = Document.added(data, last)
            document.number = next(numbers)
            self._open(document)
            for entry in document.entries:
                step.adopt(entry)
            yield self._finish(document)

    def _open(self, document: Document) -> None:
        for description in document.open(self._context):
            self._report("not-a-resource", f"{description}, so it passes unchanged")

    def _edit(self, document: Document) -> Document:
        is_new_input = not document.is_open
        self._open(document)
        if self._may_fold and is_new_input:
            document.start_folding()
        for entry in document.entries:
            for step in self._steps:
                step.visit(entry, self._report)
        self._finish(document)
        if is_new_input:
            document.text.check_syntax()  # last, since a step may have parsed it anyway
            document.stop_folding()
        return document

    def _finish(self, document: Document) -> Document:
        for entry in document.entries:
            if self._verify and (entry.changes or entry.replaced) and not entry.dropped:
                self._verify(entry, self._report)
        document.write_back()
        return document

    def _edit_batch(self, batch: Batch) -> Iterator[Document]:
        batch.reverse()
        while batch:  # taken off one by one, so that their parsed data can be freed
            yield self._edit(batch.pop())

    def _edit_in_parallel(self, documents: Iterable[Document]) -> Iterator[Document]:
        """While a child works, the parent passes on the last child's result, reads ahead, and does its own share."""
        input_errors: list[Error] = []
        windows = parallel.windows(_until_error(documents, input_errors))
        window = next(windows, None)
        from_last_child: Iterable[Document] = ()
        while window:
            with ExitStack() as stack:
                # Each process is sure of one batch, and needs a ticket for any other.
                take_ticket = stack.enter_context(parallel.tickets(max(len(window) - 2, 0)))
                wait = None
                if len(window) > 1:
                    wait = stack.enter_context(parallel.forked(partial(self._edit_in_child, window, take_ticket)))
                yield from from_last_child
                upcoming = next(windows, None)
                yield from self._edit_batch(window.popleft())
                while take_ticket():
                    yield from self._edit_batch(window.popleft())
                from_last_child = self._take_over(wait() if wait else None, window)
                if upcoming is None:
                    yield from from_last_child  # here, so that the child has time to exit
            window = upcoming
        if input_errors:
            raise input_errors[0]

    def _edit_in_child(self, window: Window, take_ticket: Callable[[], bool]) -> bytes:
        """The results of the batches at the window's end, with the last one first."""
        results = [self._result_of(window.pop())]
        while take_ticket():
            results.append(self._result_of(window.pop()))
        return freeze(results)

    def _result_of(self, batch: Batch) -> bytes:
        warnings: list[tuple[str, str]] = []
        self._report = lambda code, message: warnings.append((code, message))
        for scope in self._scopes:
            scope.expectation.start_share()
        # The parent has the texts as they were read, so only the changed ones go back.
        packed = (document.pack() for document in self._edit_batch(batch))
        records = [(state, body if original else None) for state, body, original in packed]
        return freeze((records, warnings, [vars(scope.expectation.stats) for scope in self._scopes]))

    def _take_over(self, from_child: bytes | None, batches: Window) -> Iterator[Document]:
        """The documents of a child's batches. If it gave no results, they are edited here."""
        results = thaw(from_child) if from_child else None
        del from_child
        while batches:
            batch = batches.popleft()
            yield from self._adopt(results.pop(), batch) if results else self._edit_batch(batch)

    def _adopt(self, result: bytes, batch: Batch) -> Iterator[Document]:
        records, warnings, stats = thaw(result)
        for code, message in warnings:
            self._report(code, message)
        for scope, share in zip(self._scopes, stats, strict=True):
            scope.expectation.add_share(share)
        for (state, body), document in zip(records, batch, strict=True):
            original = document.body
            yield Document.unpack((state, original if body is None else body, original), self._context)


def _until_error(documents: Iterable[Document], errors: list[Error]) -> Iterator[Document]:
    """Holds back an error that reading ahead meets, since a step may fail on an earlier document."""
    try:
        yield from documents
    except Error as error:
        errors.append(error)
