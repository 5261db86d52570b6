"""The documents that enter a pass, kept so that they can be read again, or ahead of the pass."""

from collections.abc import Iterable, Iterator

from postrender.engine import parallel
from postrender.engine.document import Document, Packed
from postrender.engine.spool import Spool
from postrender.errors import Error
from postrender.kube.run_context import RunContext

_RECORDS_PER_DOCUMENT = 3


class Recording:
    """Reads its source no further than it is asked to, so a run that never looks ahead still streams."""

    def __init__(self, source: Iterable[Document]) -> None:
        self._source = iter(source)
        self._spool = Spool()
        self._count = 0
        self._is_complete = False
        self._source_error: Error | None = None
        self._spool_error: Error | None = None  # matters only to a run that reads the recording again

    def play(self, context: RunContext) -> Iterator[Document]:
        """The documents for the pass itself. Call it once."""
        number = 0
        while True:
            if number < self._count:
                yield self.document(number, context)
            elif (document := self._take()) is None:
                return
            elif document.is_open:
                # It comes from an earlier pass, and must be the same whether or not it was read ahead.
                yield Document.unpack(document.pack(), context)
            else:
                yield document
            number += 1

    def replay(self, context: RunContext, containing: bytes = b"") -> Iterator[tuple[int, Document]]:
        """Copies of all documents with their numbers, opened. `containing` skips those that lack these bytes."""
        self.read_to_end()
        for number in range(len(self)):
            if not containing or any(containing in part for part in self._packed(number)):
                yield number, self.open_document(number, context)

    def document(self, number: int, context: RunContext) -> Document:
        return Document.unpack(self._packed(number), context)

    def _packed(self, number: int) -> Packed:
        first = number * _RECORDS_PER_DOCUMENT
        return self._spool[first], self._spool[first + 1], self._spool[first + 2]

    def open_document(self, number: int, context: RunContext) -> Document:
        document = self.document(number, context)
        document.open(context)
        return document

    def read_to_end(self) -> None:
        if not self._is_complete:
            parallel.refuse_in_child()  # the source is the parent's to read
            while self._take() is not None and not self._spool_error:
                pass
        if self._spool_error:
            raise self._spool_error

    def _take(self) -> Document | None:
        """The source's next document, which is now recorded, or None at its end."""
        if self._source_error:
            raise self._source_error  # again, in case a transform that read ahead has swallowed it
        try:
            document = next(self._source, None)
        except Error as error:
            error.aborts_run = True
            self._source_error = error
            raise
        if document is None:
            self._is_complete = True
        else:
            self.append(document)
        return document

    def append(self, document: Document, with_data: bool = False) -> None:
        """Records a document. Call it from outside only on a recording without a source."""
        try:
            if not self._spool_error:
                self._spool.append(*document.pack(with_data))
                self._count += 1
        except Error as error:
            error.aborts_run = True
            self._spool_error = error

    def __len__(self) -> int:
        return self._count
