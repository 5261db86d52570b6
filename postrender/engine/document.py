"""One document of the stream: its bytes, where they came from, and the resources in them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from postrender.data.access import peek
from postrender.data.values import Path, copy, freeze, thaw
from postrender.engine.entry import Entry
from postrender.errors import Error
from postrender.kube.resource import members
from postrender.kube.run_context import RunContext
from postrender.yamltext.limits import TextError
from postrender.yamltext.parse import parse
from postrender.yamltext.skim import is_sound, skim_type
from postrender.yamltext.split import decode, split
from postrender.yamltext.tree import Tree

STDIN = "<stdin>"
_TEMPLATE = rb"""(?m)^# Source: *([^\r\n]+)|^ +postrenderer\.helm\.sh/postrender-filename: *['"]?([^\r\n'"]+)"""


class InputError(Error):
    """An error in the input's text."""

    aborts_run = True


class Document:
    """`prefix` and `body` are what is written. `original` is the body as it was read, and None for an added one."""

    def __init__(self, prefix: bytes, body: bytes, file: str = STDIN, line: int = 1) -> None:
        self.prefix = prefix
        self.body = body
        self.original: bytes | None = body
        self.file = file
        self.line = line
        self.number = 0
        self.entries: list[Entry] = []  # dropped ones stay here
        self.is_open = False  # whether `entries` has been filled
        self.dropped = False
        self._tree: Tree | None = None
        self._lines: dict[Path, int] = {}

    @classmethod
    def added(cls, data: Any, after: Document | None) -> Document:
        """A document for a new resource, in the format of the one that it follows."""
        from postrender.yamltext import emit
        from postrender.yamltext.edit import edit

        last = (after.original or after.body) if after else b""
        newline = "\r\n" if b"\r\n" in last else "\n"
        if after and after.is_json and b"---" not in after.prefix:
            prefix, text = "", emit.json_text(data, "  " if b"\n" in last.strip() else None) + "\n"
            text = text.replace("\n", newline)
        else:
            prefix, text = "---" + newline, edit(parse(""), data).replace("\n", newline)
        document = cls(prefix.encode(), text.encode(), after.file if after else STDIN, after.line if after else 1)
        document.original = None
        return document

    @property
    def is_parsed(self) -> bool:
        return self._tree is not None

    @property
    def is_json(self) -> bool:
        return re.match(rb'\s*\{\s*"', self.body) is not None and self.tree.is_json

    @property
    def is_blank(self) -> bool:
        """Whether it is only white space, such as may follow the last JSON object."""
        return not self.prefix and self.body.isspace()

    @property
    def is_changed(self) -> bool:
        return self.dropped or self.body != self.original

    @property
    def tree(self) -> Tree:
        if self._tree is None:
            try:
                self._tree = read_tree(self.body)
            except TextError as error:
                raise self._located(error) from None
        return self._tree

    @cached_property
    def _original_tree(self) -> Tree:
        return self.tree if self.body is self.original else read_tree(self.original or b"")

    @cached_property
    def template(self) -> str:
        """The chart's file that Helm rendered this from, or ""."""
        names = {(comment or note).strip() for comment, note in re.findall(_TEMPLATE, self.original or b"")}
        return names.pop().decode(errors="replace") if len(names) == 1 else ""

    def place(self, line: int) -> str:
        if self.original is None:
            return "a resource that a step added"
        return f"{self.file}:{line}" + (f" ({template})" if (template := self.template) else "")

    def line_of(self, path: Path) -> int:
        """The line on which the object at `path` began when it was read."""
        original = self.original or b""
        if not path:
            content = re.search(rb"(?m)^[ \t]*[^#\s]", original)
            return self.line + original.count(b"\n", 0, content.start() if content else 0)
        if not self._lines:
            self._lines = _item_lines(self._original_tree)
        return self.line + self._lines.get(path, 0)

    def original_data(self, entry: Entry) -> Any:
        """The data that one of its resources had when it was read, for reading only."""
        return peek(self._original_tree.value, *entry.original_path)

    def open(self, context: RunContext) -> list[str]:
        """Finds the resources, unless that has been done. Returns a located description of each part that is none.

        Call `check_syntax` before the document is trusted.
        """
        if self.is_open:
            return []
        self.is_open = True
        others = []
        skimmed = skim_type(self.body)
        if skimmed and not skimmed[1].endswith("List"):
            self.entries = [Entry(self, (), skimmed, context)]
        else:
            for path, found in members(self.tree.value):
                if found:
                    self.entries.append(Entry(self, path, found, context))
                elif peek(self.tree.value, *path) is not None:
                    what = "an item of the list" if path else "the document"
                    others.append(f"{self.place(self.line_of(path))}: {what} has no apiVersion and kind")
        if context.is_exempt:
            for entry in self.entries:
                entry.is_exempt = context.is_exempt(entry)
        return others

    def check_syntax(self) -> None:
        # A changed text has been parsed and read back. A dropped one may not have been.
        if self.body is self.original and not self.is_parsed and not is_sound(self.body):
            self.tree  # noqa: B018 (the parse decides, and raises)

    def write_back(self) -> None:
        """Turns the changes to the resources into changes to the text."""
        pending = [entry for entry in self.entries if entry.is_dirty or (entry.dropped and entry.path != _GONE)]
        if not pending or self.dropped:
            return
        if pending[0].path == () and pending[0].dropped:
            self.dropped = True
            return
        from postrender.yamltext.edit import edit

        data = self._edited_list(pending) if pending[0].path else pending[0].data
        try:
            text = edit(self.tree, data)
        except TextError as error:
            raise self._located(error) from None
        if not self.body.endswith(b"\n") and _last_block_scalar(parse(text)) in (None, _last_block_scalar(self.tree)):
            text = text.removesuffix("\n").removesuffix("\r")
        self.body, self._tree = text.encode(), None
        for entry in pending:
            entry.is_dirty = False

    def _edited_list(self, pending: list[Entry]) -> Any:
        data = copy(self.tree.value)
        for entry in reversed(pending):
            items = peek(data, *entry.path[:-1])
            if entry.dropped:
                del items[entry.path[-1]]
            else:
                items[entry.path[-1]] = entry.data
        paths = iter([path for path, found in members(data) if found])
        for entry in self.entries:
            entry.path = _GONE if entry.dropped else next(paths)
        return data

    def _located(self, error: TextError) -> InputError:
        return InputError(error.message, *error.hints, where=self.place(self.line + error.line - 1))

    def pack(self) -> bytes:
        """The document as bytes, for a spool or a pipe. Call `write_back` first."""
        original = True if self.original is self.body else self.original  # most are unchanged, and need one copy
        entries = [entry.pack() for entry in self.entries] if self.is_open else None
        return freeze((self.prefix, self.body, self.file, self.line, self.number, self.dropped, original, entries))

    @classmethod
    def unpack(cls, record: bytes, context: RunContext) -> Document:
        prefix, body, file, line, number, dropped, original, entries = thaw(record)
        document = cls(prefix, body, file, line)
        document.number, document.dropped = number, dropped
        if original is not True:
            document.original = original
        if entries is not None:
            document.is_open = True
            document.entries = [Entry.unpack(packed, document, context) for packed in entries]
        return document


_GONE: Path = ("gone",)  # the path of an item that has been taken out of its List


def read_tree(body: bytes) -> Tree:
    """Kubernetes ends the last line for us, which matters to a block scalar."""
    text = decode(body)
    return parse(text if text.endswith("\n") else text + ("\r\n" if "\r\n" in text else "\n"))


def read_documents(chunks: Iterable[bytes], file: str = STDIN) -> Iterator[Document]:
    try:
        for prefix, body, line in split(chunks):
            yield Document(prefix, body, file, line)
    except TextError as error:
        raise InputError(error.message, *error.hints, where=f"{file}:{error.line}") from None


def _last_block_scalar(tree: Tree) -> Any:
    """A new one must get its line end: without it, kustomize and Kubernetes read it differently."""
    style, _, _, value, _ = tree.spans[-1]
    return value if style in ("|", ">") else None


def _item_lines(tree: Tree) -> dict[Path, int]:
    """How many lines come before each item of a List."""
    lines: dict[Path, int] = {}
    count = position = 0
    pending = [((), tree.root)]
    while pending:
        path, node = pending.pop()
        count += tree.text.count("\n", position, node.start)
        position, lines[path] = max(position, node.start), count
        items = tree.child(node, "items") if isinstance(node.value, dict) and "items" in node.value else None
        children = list(enumerate(tree.children(items))) if items and isinstance(items.value, list) else []
        pending += [((*path, "items", index), child) for index, child in reversed(children)]  # type: ignore[misc]
    return lines
