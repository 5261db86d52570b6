"""One document of the stream: its text, and the resources in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from postrender.data.access import peek
from postrender.data.values import Path, freeze, thaw
from postrender.engine.body_text import BodyText, InputError
from postrender.engine.entry import Entry
from postrender.kube.pod_templates import large_list_paths
from postrender.kube.resource import members
from postrender.kube.run_context import RunContext
from postrender.yamltext.limits import TextError
from postrender.yamltext.parse import parse
from postrender.yamltext.split import split
from postrender.yamltext.tree import Tree

STDIN = "<stdin>"
# A document's state, its body, and its original if that differs. The texts stand apart so that they need no copying.
Packed = tuple[bytes, bytes, bytes]
_GONE: Path = ("gone",)  # the path of an item that has been taken out of its List


class Document:
    """`prefix` and `body` are what is written. `original` is the body as it was read, and None for an added one."""

    def __init__(self, prefix: bytes, body: bytes, file: str = STDIN, line: int = 1) -> None:
        self.prefix = prefix
        self.text = BodyText(body, body, file, line)
        self.file = file
        self.line = line
        self.number = 0
        self.entries: list[Entry] = []  # dropped ones stay here
        self.is_open = False  # whether `entries` has been filled
        self.dropped = False

    @classmethod
    def added(cls, data: Any, after: Document | None) -> Document:
        """A document for a new resource, in the format of the one that it follows."""
        from postrender.yamltext import emit
        from postrender.yamltext.edit import edit

        if after is None:
            after = cls(b"", b"")
        model = after.original or after.body
        if after.is_json and b"---" not in after.prefix:
            is_indented = b"\n" in model.strip()
            prefix, text = "", emit.json_text(data, "  " if is_indented else None) + "\n"
        else:
            prefix, text = "---\n", edit(parse(""), data)
        if b"\r\n" in model:
            prefix, text = prefix.replace("\n", "\r\n"), text.replace("\n", "\r\n")
        document = cls(prefix.encode(), text.encode(), after.file, after.line)
        document.text.original = None
        return document

    @property
    def body(self) -> bytes:
        return self.text.body

    @property
    def original(self) -> bytes | None:
        return self.text.original

    @property
    def tree(self) -> Tree:
        return self.text.tree

    @property
    def template(self) -> str:
        return self.text.template

    @property
    def is_json(self) -> bool:
        return self.text.is_json

    @property
    def is_blank(self) -> bool:
        """Whether it is only white space, such as may follow the last JSON object."""
        return not self.prefix and self.body.isspace()

    @property
    def is_changed(self) -> bool:
        return self.dropped or self.body != self.original

    def open(self, context: RunContext) -> list[str]:
        """Finds the resources, unless that has been done. Returns a located description of each part that is none.

        Call `text.check_syntax` before the document is trusted.
        """
        if self.is_open:
            return []
        self.is_open = True
        others = []
        skimmed = self.text.skim()
        if skimmed and not skimmed[1].endswith("List"):
            self.entries = [Entry(self.text, self.number, (), skimmed, context)]
        else:
            for path, found in members(self.tree.value):
                if found:
                    self.entries.append(Entry(self.text, self.number, path, found, context))
                elif peek(self.tree.value, *path) is not None:
                    what = "an item of the list" if path else "the document"
                    others.append(f"{self.text.place(self.text.line_of(path))}: {what} has no apiVersion and kind")
        if context.is_exempt:
            for entry in self.entries:
                entry.is_exempt = context.is_exempt(entry)
        return others

    def start_folding(self) -> None:
        """If this is one workload, its containers and volumes may stay text. Its data then has placeholders."""
        if len(self.entries) == 1 and not self.entries[0].path:
            self.text.unread_lists = large_list_paths(self.entries[0])

    def stop_folding(self) -> None:
        """Call it after `write_back`. Whoever reads the data from now on gets the whole."""
        if self.text.unread_lists:
            self.text.stop_folding()
            self.entries[0].forget_versions()

    def write_back(self) -> None:
        """Turns the changes to the resources into changes to the text."""
        pending = [entry for entry in self.entries if entry.is_dirty or (entry.dropped and entry.path != _GONE)]
        if not pending or self.dropped:
            return
        if pending[0].path == () and pending[0].dropped:
            self.dropped = True
            return
        if pending[0].path:
            self.text.write(self._edited_list(pending))
        elif pending[0].has_only_head:
            self.text.write_head(pending[0].committed_head)
        else:
            self.text.write(pending[0].committed)
        for entry in pending:
            entry.is_dirty = False

    def _edited_list(self, pending: list[Entry]) -> Any:
        """The data of a List with its items' changes. The entries get their new paths."""
        data = _with_own_lists(self.tree.value)
        for entry in reversed(pending):
            items = peek(data, *entry.path[:-1])
            if entry.dropped:
                del items[entry.path[-1]]
            else:
                items[entry.path[-1]] = entry.committed
        paths = iter([path for path, found in members(data) if found])
        for entry in self.entries:
            entry.path = _GONE if entry.dropped else next(paths)
        return data

    def pack(self, with_data: bool = False) -> Packed:
        """The document as bytes, for a spool or a pipe. Call `write_back` first. See Entry for `with_data`."""
        text = self.text
        is_added, is_unchanged = text.original is None, text.original is text.body
        flags = (self.dropped, is_added, is_unchanged, text.is_skimmable, text.passed_quick_check)
        entries = [entry.pack(with_data) for entry in self.entries] if self.is_open else None
        state = freeze((self.prefix, self.file, self.line, self.number, flags, entries))
        return state, text.body, b"" if is_unchanged else text.original or b""

    @classmethod
    def unpack(cls, packed: Packed, context: RunContext) -> Document:
        state, body, original = packed
        prefix, file, line, number, flags, entries = thaw(state)
        document = cls(prefix, body, file, line)
        document.number, text = number, document.text
        document.dropped, is_added, is_unchanged, text.is_skimmable, text.passed_quick_check = flags
        if not is_unchanged:
            text.original = None if is_added else original
        if entries is not None:
            document.is_open = True
            document.entries = [Entry.unpack(entry, text, number, context) for entry in entries]
        return document


def read_documents(chunks: Iterable[bytes], file: str = STDIN) -> Iterator[Document]:
    try:
        for prefix, body, line in split(chunks):
            yield Document(prefix, body, file, line)
    except TextError as error:
        raise InputError(error.message, *error.hints, where=f"{file}:{error.line}") from None


def _with_own_lists(data: Any) -> Any:
    """A copy of a List in which items can be replaced, also in the Lists inside it. It shares all else."""
    if isinstance(data, dict) and isinstance(data.get("items"), list):
        return {**data, "items": list(map(_with_own_lists, data["items"]))}
    return data
