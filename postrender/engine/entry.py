"""A resource in the stream: parsed on demand, and restorable to what it was before a step."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from postrender.data.access import Map, ShapeError, path_of, peek
from postrender.data.values import Path, freeze, same, thaw
from postrender.errors import Error, StepError
from postrender.kube.resource import Resource, Site, type_of
from postrender.yamltext.skim import skim_metadata

if TYPE_CHECKING:
    from postrender.engine.document import Document


class Entry(Resource):
    def __init__(self, document: Document, path: Path, type: tuple[str, str], site: Site) -> None:
        super().__init__(*type, site=site)
        self.document = document
        self.path = path  # in its document as that is now; not empty for an item of a List
        self.original_path = path
        self.serial = (document.number, path)
        # Guards, by their bits: those that counted it, those under which it failed, and the steps that changed it.
        self.counted = 0
        self.failed = 0
        self.changed_by: list[int] = []
        self.is_exempt = False  # a host keeps it from the steps
        self.is_dirty = False  # whether the data may differ from the document's text
        self._snapshot = b""
        self._committed: Any = None  # the snapshot's data, for reading
        self._savepoints: dict[int, tuple[bytes, int]] = {}
        self._skimmed_metadata: Map | None = None

    @property
    def marks(self) -> tuple[Any, ...]:
        """What a run knows about it beyond its text."""
        return self.original_path, self.counted, self.failed, self.changed_by, self.dropped, self.is_exempt

    @marks.setter
    def marks(self, marks: tuple[Any, ...]) -> None:
        self.original_path, self.counted, self.failed, self.changed_by, self.dropped, self.is_exempt = marks
        self.serial = (self.document.number, self.original_path)

    @property
    def line(self) -> int:
        """Where it starts in its file."""
        return self.document.line_of(self.original_path)

    @property
    def is_local_config(self) -> bool:
        """Whether kustomize keeps it for itself and leaves it out of its output."""
        return self.annotations.get("config.kubernetes.io/local-config", "false") != "false"

    def commit(self, savepoints: Iterable[int]) -> bool:
        """Accepts what a step did, and returns whether that changed anything."""
        if self._data is None or self.dropped:
            return self.dropped
        self._clear_scaffolds()
        try:
            snapshot = freeze(self._data)
        except ValueError:
            raise StepError("the step left a value that is not plain data, or that contains itself") from None
        if snapshot == self._snapshot or same(self._committed, self._data):
            return False
        # An item of a PodList may lack its type from the start.
        implied = ("", "") if type_of(self._committed) else (self.api_version, self.kind)
        if not (found := type_of(self._data, implied)):
            raise StepError("the step left it without an apiVersion or a kind", "use the drop transform to remove it")
        before = (self._snapshot, len(self.changed_by))
        self._savepoints = {bit: self._savepoints.get(bit, before) for bit in savepoints}
        self.api_version, self.kind = found
        # A fresh copy, so that nothing is shared with the step's options or with other resources.
        self._snapshot, self._committed, self._data, self.is_dirty = snapshot, self._data, thaw(snapshot), True
        return True

    def undo(self) -> None:
        """Forgets all since the last commit."""
        self._data = thaw(self._snapshot) if self._snapshot else None
        self._scaffolds.clear()
        self.warnings.clear()
        self.dropped = False

    def roll_back(self, bit: int) -> None:
        """Forgets all that was done under a guard, and keeps that guard's later steps away."""
        self.failed |= bit
        if bit in self._savepoints:
            self._snapshot, count = self._savepoints.pop(bit)
            del self.changed_by[count:]
            self._committed = thaw(self._snapshot)
            self.api_version, self.kind = type_of(self._committed, (self.api_version, self.kind)) or ("", "")
        self.undo()

    def explain(self, error: Error) -> str:
        if isinstance(error, ShapeError):
            from postrender.data.paths import spell

            skimmed = {"metadata": self._skimmed_metadata}
            for data in (self._data, skimmed):
                if (path := path_of(error.parent, data)) is not None:
                    return f"{spell((*path, error.key))} {error.fault}"
        return error.message

    @property
    def is_secret(self) -> bool:
        from postrender.kube.secrets import is_secret

        return is_secret(self.kind)

    def scrub(self, message: str) -> str:
        from postrender.kube.secrets import scrub

        if self.is_secret:
            for data in (self.data, self._committed):
                message = scrub(message, data)
        return message

    def may_hold(self, key: str) -> bool:
        return self._data is not None or self.document.is_parsed or key.encode() in self.document.body

    def _load(self) -> Any:
        self._committed = peek(self.document.tree.value, *self.path)
        self._snapshot = freeze(self._committed)
        return thaw(self._snapshot)

    def _metadata(self) -> Map:
        if self._data is None and self._skimmed_metadata is None and not self.document.is_parsed:
            metadata = skim_metadata(self.document.body)
            self._skimmed_metadata = metadata if isinstance(metadata, dict) else None
        if self._data is None and self._skimmed_metadata is not None:
            return self._skimmed_metadata
        return super()._metadata()
