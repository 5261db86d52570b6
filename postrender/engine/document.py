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
from postrender.kube.bookkeeping import HELM_FILENAME
from postrender.kube.resource import members
from postrender.kube.run_context import RunContext
from postrender.yamltext.limits import DanglingAliasError, TextError
from postrender.yamltext.parse import parse
from postrender.yamltext.skim import is_sound, skim_type
from postrender.yamltext.split import decode, split
from postrender.yamltext.tree import Node, Tree

STDIN = "<stdin>"
_TEMPLATE = rb"""(?m)^# Source: *([^\r\n]+)|postrenderer\.helm\.sh/postrender-filename: *['"]?([^\r\n'",}]+)"""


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
            self._tree = self._parse()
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
        """How a message names a line of this document."""
        if self.original is None:
            return "a resource that a step added"
        if self.template:
            return f"{self.file}:{line} ({self.template})"
        return f"{self.file}:{line}"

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
        """Raises InputError if the text is broken. It is parsed only where the quick check cannot tell."""
        # A changed text has been parsed and read back. A dropped one may not have been.
        if self.body is self.original and not self.is_parsed and not is_sound(self.body):
            self._tree = self._parse()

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
        # A new block scalar at the end keeps its line end: without it, kustomize and Kubernetes read it differently.
        if not self.body.endswith(b"\n") and _last_block_scalar(parse(text)) in (None, _last_block_scalar(self.tree)):
            text = text.removesuffix("\n").removesuffix("\r")
        self.body, self._tree = text.encode(), None
        for entry in pending:
            entry.is_dirty = False

    def _edited_list(self, pending: list[Entry]) -> Any:
        """The data of a List with its items' changes. The entries get their new paths."""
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

    def _parse(self) -> Tree:
        try:
            return read_tree(self.body)
        except TextError as error:
            raise self._located(error) from None

    def _located(self, error: TextError) -> InputError:
        hints = error.hints
        if isinstance(error, DanglingAliasError) and HELM_FILENAME.encode() in self.body:
            hints = [
                "Helm 4 splits a List into its items for a post-renderer, and so parts an alias from its anchor",
                "write the value out in the chart, or leave out --post-renderer and pipe 'helm template' to postrender",
            ]
        return InputError(error.message, *hints, where=self.place(self.line + error.line - 1))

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
    """Parses a document. Kubernetes ends the last line for us, which matters to a block scalar."""
    text = decode(body)
    if not text.endswith("\n"):
        text += "\r\n" if "\r\n" in text else "\n"
    return parse(text)


def read_documents(chunks: Iterable[bytes], file: str = STDIN) -> Iterator[Document]:
    try:
        for prefix, body, line in split(chunks):
            yield Document(prefix, body, file, line)
    except TextError as error:
        raise InputError(error.message, *error.hints, where=f"{file}:{error.line}") from None


def _last_block_scalar(tree: Tree) -> Any:
    """The value of the block scalar with which the text ends, or None."""
    last = tree.node(len(tree.spans) - 1)
    return last.value if last.style in ("|", ">") else None


def _item_lines(tree: Tree) -> dict[Path, int]:
    """How many lines come before each item of a List."""
    lines: dict[Path, int] = {}
    count = position = 0
    for path, node in _list_items(tree, tree.root, ()):
        count += tree.text.count("\n", position, node.start)
        position = max(position, node.start)
        lines[path] = count
    return lines


def _list_items(tree: Tree, node: Node, path: Path) -> Iterator[tuple[Path, Node]]:
    """The node, and then the items of any List in it, in the order of the text."""
    yield path, node
    if not (isinstance(node.value, dict) and isinstance(node.value.get("items"), list)):
        return
    if items := tree.child(node, "items"):
        for index, child in enumerate(tree.children(items)):
            yield from _list_items(tree, child, (*path, "items", index))
