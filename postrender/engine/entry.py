"""A resource in the stream: parsed on demand, with a record of what each step changed, and able to undo a step."""

from collections.abc import Iterable
from typing import Any

from postrender.data.access import Map, ShapeError, get_map, get_text, path_of, peek
from postrender.data.values import Path, freeze, revise, thaw
from postrender.engine.body_text import BodyText
from postrender.engine.host_annotations import restore_bookkeeping
from postrender.errors import Error, StepError
from postrender.kube.kinds import is_secret
from postrender.kube.resource import Resource, type_of
from postrender.kube.run_context import RunContext
from postrender.yamltext.skim import may_spell

_NAMING_FIELDS: list[Path] = [("apiVersion",), ("kind",), ("metadata", "name"), ("metadata", "namespace")]
_AT_NAMING_FIELDS = frozenset([(), ("metadata",), *_NAMING_FIELDS])
_Savepoint = tuple[bytes, dict[int, list[Path]]]  # a snapshot, and the changes until then


class FormerName:
    def __init__(self, step: int, api_version: str, kind: str, stated_namespace: str, name: str) -> None:
        self.step = step  # the one that ended it
        self.api_version = api_version
        self.kind = kind
        self.stated_namespace = stated_namespace
        self.name = name


def _naming_fields(data: Any) -> list[Any]:
    return [peek(data, *path) for path in _NAMING_FIELDS]


class Entry(Resource):
    """It knows five versions of its data, which docs/architecture.md draws:

    original   as it was read, before any step
    parsed     what its document's text says now
    savepoint  as it was when a scope with `onError: warn` first changed it
    committed  as the last successful step left it
    working    `data`, which the running step edits

    While steps ask only for `metadata`, each version ends there. The first use of `data` completes them all.
    """

    def __init__(self, document: BodyText, number: int, path: Path, type: tuple[str, str], context: RunContext) -> None:
        """`number` is that of its document."""
        super().__init__(*type, context=context)
        self.document = document
        self.path = path  # in its document as that is now; not empty for an item of a List
        self.original_path = path
        self.serial = (number, path)
        self.is_exempt = False  # a host keeps it from the steps
        self.is_dirty = False  # whether the committed version may differ from the parsed one

        # Scopes are known by their numbers.
        self.counted_by: set[int] = set()
        self.failed_in: set[int] = set()
        self.changes: dict[int, list[Path]] = {}  # the steps that changed it, in order, and where

        self.replaced: list[tuple[int, str, str, tuple[str, ...]]] = []  # a step, and what it gave record_replaced
        self._former_names: list[tuple[int, str, str, str, str]] = []  # see FormerName
        self.labels_lost_by: int | None = None  # the step that took a label by which it may have been selected

        # A snapshot is frozen data, which is far quicker to make and to compare than a copy.
        self._original_snapshot = b""  # set by the first change
        self._savepoints: dict[int, _Savepoint] = {}
        self._original: Map | None = None  # that snapshot's data, where it is at hand
        self._committed: Any = None  # it shares its unchanged parts with the versions before it
        self._committed_snapshot = b""

    def pack(self, with_data: bool) -> tuple[Any, ...]:
        """What a run knows about it beyond its text, as plain data. `with_data` spares the reader a parse."""
        snapshot = self._committed_snapshot if with_data and not self.dropped else b""
        place = (self.path, self.original_path, self.api_version, self.kind)
        history = (self.counted_by, self.failed_in, self.changes, self._original_snapshot, self._savepoints)
        flags = (self.dropped, self.is_exempt, self._lacks_rest, self.labels_lost_by)
        return place, snapshot, history, self.replaced, self._former_names, flags

    @classmethod
    def unpack(cls, packed: tuple[Any, ...], document: BodyText, number: int, context: RunContext) -> "Entry":
        (path, original_path, api_version, kind), snapshot, history, replaced, former_names, flags = packed
        entry = cls(document, number, original_path, (api_version, kind), context)
        entry.path = path
        entry.dropped, entry.is_exempt, entry._lacks_rest, entry.labels_lost_by = flags
        entry.replaced, entry._former_names = replaced, former_names
        entry.counted_by, entry.failed_in, entry.changes, entry._original_snapshot, entry._savepoints = history
        if snapshot:
            entry._committed, entry._committed_snapshot = thaw(snapshot), snapshot
        return entry

    @property
    def line(self) -> int:
        """Where it starts in its file."""
        return self.document.line_of(self.original_path)

    @property
    def metadata(self) -> Map:
        return self.scaffold(self.head, "metadata")

    @property
    def head(self) -> Map:
        """The working version, at least up to the end of its metadata."""
        if self._data is not None:
            return self._data
        if not self._committed_snapshot:
            head = self.document.head if self._may_leave_rest() else None
            if head is None or not self.document.is_plain:
                return self.data
            self._lacks_rest = True
            self._start_from(head.value)
        working: Map = thaw(self._committed_snapshot)
        self._data = working
        return working

    @property
    def committed(self) -> Map:
        """The data as the last successful step left it, for reading only."""
        if self._lacks_rest:
            self._add_rest()
        data: Map = self._committed if self._committed_snapshot else self.parsed
        return data

    @property
    def committed_head(self) -> Map:
        """As `committed`, but it may end with its metadata."""
        if self._committed_snapshot:
            head: Map = self._committed
        elif self.path or self.document.is_parsed or self.document.head is None:
            head = self.parsed
        else:
            head = self.document.head.value
        return head

    @property
    def has_only_head(self) -> bool:
        """Whether no step has needed more than `head`, and the text can take an edit of that alone."""
        return self._lacks_rest and self.document.head is not None

    @property
    def original_head(self) -> Map | None:
        """As `original`, but it may end with its metadata."""
        if self._original_snapshot and self.document.original is not None:
            return self._original or thaw(self._original_snapshot)
        return self.original

    @property
    def original(self) -> Map | None:
        """The data as it was read, for reading only. None for a resource that a step added."""
        if self.document.original is None:
            return None
        if self._lacks_rest:
            self._add_rest()
        if self._original_snapshot:
            return self.original_head
        data: Map = self.document.original_data(self.original_path)
        return data

    @property
    def parsed(self) -> Map:
        """The data in the document's text, for reading only."""
        data: Map = peek(self.document.tree.value, *self.path)
        return data

    @property
    def former_names(self) -> list[FormerName]:
        """What it was called before each step that renamed, moved or dropped it."""
        return [FormerName(*former) for former in self._former_names if former[0] in self.changes]

    def commit(self, step: int, catching_scopes: Iterable[int]) -> None:
        """Accepts what a step did, and records where that changed anything. Every edit passes through here.

        `catching_scopes` are those that may later want to roll the resource back to before their first step.
        """
        if self._replaced:
            self.replaced += [(step, *replaced) for replaced in self._replaced]
            self._replaced.clear()
        if self.dropped:
            self._record_former_name(step)
            self.changes[step] = [()]
            return
        if self._data is None:
            return
        self._clear_scaffolds()
        kept_annotations, self._kept_annotations = self._kept_annotations, ()
        snapshot = self._freeze_working()
        if snapshot == self._committed_snapshot:
            return
        if kept_annotations or self.context.is_hosted:
            restore_bookkeeping(self, self._committed, kept_annotations)
            snapshot = self._freeze_working()
        revised, paths = revise(self._committed, self._data, snapshot)
        if not paths:
            return
        if not _AT_NAMING_FIELDS.isdisjoint([path[:2] for path in paths]):
            if _naming_fields(self._committed) != _naming_fields(self._data):
                self._record_former_name(step)
            self._adopt_working_type()

        before = (self._committed_snapshot, self.changes)
        self._savepoints = {scope: self._savepoints.get(scope, before) for scope in catching_scopes}
        if not self._original_snapshot:
            self._original, self._original_snapshot = self._committed, self._committed_snapshot
        self.changes = {**self.changes, step: paths}
        self._committed, self._committed_snapshot = revised, snapshot
        self._data = None  # a fresh copy will share nothing with the step's options or with other resources
        self.is_dirty = True

    def undo(self) -> None:
        """Forgets all since the last commit."""
        self._data = None
        self._scaffolds.clear()
        self._kept_annotations = ()
        self._replaced.clear()
        self.warnings.clear()
        self.dropped = False

    def roll_back(self, scope: int) -> None:
        """Forgets all that was done in a scope, and keeps that scope's later steps away."""
        self.failed_in.add(scope)
        if scope in self._savepoints:
            self._committed_snapshot, self.changes = self._savepoints.pop(scope)
            self._committed = thaw(self._committed_snapshot)
            self.api_version, self.kind = type_of(self._committed, (self.api_version, self.kind)) or ("", "")
            self.is_dirty = True  # an earlier pass may have written the undone edits back
        self.undo()

    def forget_savepoints(self) -> None:
        """Makes the edits so far final."""
        self._savepoints = {}

    def forget_versions(self) -> None:
        """Call it only once no step can follow. Each version is read from the text again, if it is asked for."""
        self._data = self._committed = self._original = None
        self._committed_snapshot = self._original_snapshot = b""
        self._lacks_rest = False
        self.forget_savepoints()

    def explain(self, error: Error) -> str:
        """The error's message, with the whole path of a field that has the wrong type."""
        if isinstance(error, ShapeError):
            from postrender.data.paths import format_path

            for data in (self._data, self.committed_head):
                if (path := path_of(error.parent, data)) is not None:
                    return f"{format_path((*path, error.key))} {error.problem}"
        return error.message

    @property
    def is_secret(self) -> bool:
        return is_secret(self.kind)

    def scrub(self, message: str) -> str:
        """The message without this resource's values, if it is a Secret."""
        from postrender.kube.secrets import scrub

        if self.is_secret:
            for data in (self.data, self._committed):
                message = scrub(message, data)
        return message

    def may_contain(self, key: str) -> bool:
        if self._data is not None and not self._lacks_rest:
            return True
        if self._data is not None and key.encode() in self._freeze_working():
            return True
        return (self.document.is_parsed and not self._committed_snapshot) or self.may_have_text(key)

    def may_have_text(self, text: str) -> bool:
        """False if no string in the committed version contains this one."""
        wanted = text.encode(errors="replace")
        if self._committed_snapshot and not self._lacks_rest:
            return wanted in self._committed_snapshot
        return wanted in self._committed_snapshot or wanted in self.document.body

    def _may_have_value(self, text: str) -> bool:
        """Unlike `may_have_text` it allows for escapes, and so gives up on more documents."""
        is_as_in_text = self._data is None and not self._committed_snapshot
        return not is_as_in_text or may_spell(self.document.body, text)

    def _record_former_name(self, step: int) -> None:
        try:
            metadata = get_map(self.committed_head, "metadata")
            name, namespace = get_text(metadata, "name"), get_text(metadata, "namespace")
        except StepError:
            return  # with malformed metadata it had no identity
        self._former_names.append((step, self.api_version, self.kind, namespace, name))

    def _freeze_working(self) -> bytes:
        try:
            return freeze(self._data)
        except ValueError:
            raise StepError("the step left a value that is not plain data, or that contains itself") from None

    def _adopt_working_type(self) -> None:
        # An item of a PodList may lack its type from the start.
        implied = ("", "") if type_of(self._committed) else (self.api_version, self.kind)
        found = type_of(self._data, implied)
        if not found:
            raise StepError("the step left it without an apiVersion or a kind", "use the drop transform to remove it")
        self.api_version, self.kind = found

    def _load(self) -> Any:
        if self._lacks_rest:
            self._add_rest()
        if not self._committed_snapshot:
            self._start_from(self.parsed)
        return thaw(self._committed_snapshot) if self._data is None else self._data

    def _start_from(self, parsed: Map) -> None:
        """Takes what the text says as the committed version."""
        self._committed, self._committed_snapshot = parsed, freeze(parsed)

    def _may_leave_rest(self) -> bool:
        """Whether there is a parse to be saved, and no version so far has more than the head."""
        if self.path or self.document.is_parsed or self.document.original is None:
            return False
        return self._lacks_rest or not self._original_snapshot

    def _add_rest(self) -> None:
        """Completes each version. They differ only in their metadata, since no step has seen the rest."""
        parsed = self.parsed

        def completed(snapshot: bytes) -> bytes:
            return snapshot and freeze({**parsed, "metadata": thaw(snapshot)["metadata"]})

        self._lacks_rest = False
        self._original, self._original_snapshot = None, completed(self._original_snapshot)
        self._committed_snapshot = completed(self._committed_snapshot)
        for scope, (snapshot, changes) in self._savepoints.items():
            self._savepoints[scope] = (completed(snapshot), changes)
        if self._committed_snapshot:
            self._committed = {**parsed, "metadata": self._committed["metadata"]}
        if self._data is not None:  # in place, since the running step may hold its metadata
            self._data.update(thaw(self._committed_snapshot), metadata=self._data["metadata"])

    def _metadata(self) -> Map:
        return get_map(self.committed_head if self._data is None else self._data, "metadata")
