"""The text of one document: where it came from, and as much of its parse as has been asked for."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from postrender.data.access import peek
from postrender.data.values import Path
from postrender.errors import Error
from postrender.kube.bookkeeping import HELM_FILENAME
from postrender.yamltext.limits import DanglingAliasError, TextError
from postrender.yamltext.parse import parse
from postrender.yamltext.skim import cut_head, is_sound, skim_head, skim_type
from postrender.yamltext.split import decode
from postrender.yamltext.tree import Node, Tree

if TYPE_CHECKING:
    from postrender.yamltext.folding import Folded

_TEMPLATE = rb"""(?m)^# Source: *([^\r\n]+)|postrenderer\.helm\.sh/postrender-filename: *['"]?([^\r\n'",}]+)"""

_SHORT_HEAD_BYTES = 2_000


class InputError(Error):
    """An error in the input's text."""

    aborts_run = True


class BodyText:
    """What a Document shares with its entries. It refers to neither, so that each is freed as soon as it has passed.

    `body` is what is written. `original` is the body as it was read, and None for an added document.
    """

    def __init__(self, body: bytes, original: bytes | None, file: str, line: int) -> None:
        self.body = body
        self.original = original
        self.file = file
        self.line = line
        self.is_skimmable = False  # whether `skim` has accepted it
        self.passed_quick_check: bool | None = None  # None until that has run
        self.unread_lists: Sequence[Path] = ()  # `tree` may have the lists at these paths folded
        self._folded: Folded | None = None
        self._tree: Tree | None = None
        self._head: Tree | None = None
        self._lines: dict[Path, int] = {}

    def replace(self, body: bytes) -> None:
        self.body, self._folded, self._tree, self._head = body, None, None, None

    def skim(self) -> tuple[str, str] | None:
        """The apiVersion and kind, if they can be had without a parse."""
        found = skim_type(self.body)
        self.is_skimmable = found is not None
        return found

    @property
    def is_parsed(self) -> bool:
        return self._tree is not None

    @property
    def is_json(self) -> bool:
        return re.match(rb'\s*\{\s*"', self.body) is not None and self.tree.is_json

    @property
    def tree(self) -> Tree:
        if self._tree is None:
            self._folded = self._fold()
            self._tree = self._folded.tree if self._folded else self._parse()
        return self._tree

    def stop_folding(self) -> None:
        """From now on `tree` is whole."""
        self.unread_lists = ()
        if self._folded:
            self._folded = self._tree = None

    @property
    def head(self) -> Tree | None:
        """The parse up to the end of `metadata`, or None if that cannot be cut off from the rest."""
        if self._head is None and self.is_skimmable:
            self._head = skim_head(self.body)
        return self._head

    @property
    def unparsed_head(self) -> bytes | None:
        """A short text that has the metadata, for a message that may never be needed.

        None if there is no such text, or a parse is at hand. It may have a Secret's values too.
        """
        if not self.is_skimmable or self.body is not self.original or self._head or self._tree:
            return None
        return self.body if len(self.body) <= _SHORT_HEAD_BYTES else cut_head(self.body[:_SHORT_HEAD_BYTES])

    @property
    def is_plain(self) -> bool:
        """Whether it is known to parse and to have no aliases, by which an edit of the head would reach the rest."""
        if self.passed_quick_check is None:
            self.passed_quick_check = self.is_skimmable and is_sound(self.body)
        return self.passed_quick_check

    @cached_property
    def _original_tree(self) -> Tree:
        is_current = self.body is self.original and not self.unread_lists
        return self.tree if is_current else read_tree(self.original or b"")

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

    def original_data(self, path: Path) -> Any:
        """The data that was at `path` when it was read, for reading only."""
        return peek(self._original_tree.value, *path)

    def check_syntax(self) -> None:
        """Raises InputError if the text is broken. It is parsed only where the quick check cannot tell."""
        # A changed text has been checked or parsed, and read back. A dropped one may not have been.
        if self.body is self.original and not self.is_parsed and not self.is_plain:
            self._tree = self._parse()

    def write(self, data: Any) -> None:
        """Changes the text so that it reads as `data`."""
        text = self._edited(self.tree, data)
        if self._folded:
            self._write_folded(self._folded, text, data)
            return
        # A new block scalar at the end keeps its line end: without it, kustomize and Kubernetes read it differently.
        if not self.body.endswith(b"\n") and _last_block_scalar(parse(text)) in (None, _last_block_scalar(self.tree)):
            text = text.removesuffix("\n").removesuffix("\r")
        self.replace(text.encode())

    def write_head(self, data: Any) -> None:
        """As `write`, for the `head` of a plain text. The rest starts with a key in column 0, so it reads as before."""
        head = self.head
        assert head and self.is_plain
        self.replace(self._edited(head, data).encode() + self.body[len(head.text.encode()) :])

    def _write_folded(self, folded: "Folded", text: str, data: Any) -> None:
        if body := folded.unfold_text(text.encode()):
            self.replace(body)
        else:
            self.replace(self._edited(self._parse(), folded.unfold_data(data)).encode())

    def _fold(self) -> "Folded | None":
        if not (self.unread_lists and self.is_skimmable):
            return None
        from postrender.yamltext.folding import fold

        return fold(self.body, self.unread_lists)

    def _edited(self, tree: Tree, data: Any) -> str:
        from postrender.yamltext.edit import edit

        try:
            return edit(tree, data)
        except TextError as error:
            raise self._located(error) from None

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


def read_tree(body: bytes) -> Tree:
    """Parses a document. Kubernetes ends the last line for us, which matters to a block scalar."""
    text = decode(body)
    if not text.endswith("\n"):
        text += "\r\n" if "\r\n" in text else "\n"
    return parse(text)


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
