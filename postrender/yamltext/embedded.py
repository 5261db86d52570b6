"""YAML or JSON that is kept in a string or a file, read and edited like a manifest."""

from collections.abc import Iterator
from typing import Any

from postrender.data.values import copy
from postrender.errors import StepError
from postrender.yamltext.limits import TextError
from postrender.yamltext.parse import parse
from postrender.yamltext.split import decode, split
from postrender.yamltext.tree import Tree


class EmbeddedTextError(StepError):
    """An embedded text cannot be read or edited. `what` names it, and `line` is None if no one line is to blame."""

    def __init__(self, message: str, fix: str = "", *, what: str, line: int | None = None) -> None:
        super().__init__(message, fix)
        self.what = what
        self.line = line

    @classmethod
    def from_text_error(cls, error: TextError, what: str) -> "EmbeddedTextError":
        """The error for `error` in the text that `what` names."""
        return cls(f"{what}, line {error.line}: {error.message}", *error.hints[:1], what=what, line=error.line)


def trees(content: bytes) -> Iterator[tuple[str, Tree, int]]:
    """Yields each document's separator, tree and first line. Raises TextError, with a line in `content`."""
    for prefix, body, line in split([content]):
        try:
            yield prefix.decode(errors="replace"), parse(decode(body)), line
        except TextError as error:
            error.line += line - 1
            raise


def read_all(content: str | bytes, what: str) -> list[Any]:
    """The data of each document that is not empty. Raises EmbeddedTextError, in which `what` names the text."""
    return [copy(tree.value) for _, tree in _read_documents(content, what) if tree.value is not None]


class Embedded:
    """One document in a string. Change or replace `data` (None if there is none), then ask for the `text`.

    Raises EmbeddedTextError, in which `what` names the string.
    """

    def __init__(self, text: str, what: str) -> None:
        self._what = what
        self._documents = _read_documents(text, what) or [("", parse(""))]
        with_data = [index for index, (_, tree) in enumerate(self._documents) if tree.value is not None]
        if len(with_data) > 1:
            raise EmbeddedTextError(
                f"{what} contains {len(with_data)} documents", "only a single document can be edited there", what=what
            )
        # Where all documents are empty, new data goes into the last.
        self._index = with_data[0] if with_data else -1
        _, tree = self._documents[self._index]
        self._tree = _prefer_json(tree)
        self.data: Any = copy(self._tree.value)

    def text(self) -> str:
        """The original string, changed as little as possible to read as `data`."""
        from postrender.yamltext.edit import edit

        try:
            edited = edit(self._tree, self.data)
        except TextError as error:
            raise EmbeddedTextError.from_text_error(error, self._what) from None
        separator, _ = self._documents[self._index]
        if edited and "---" in separator and "\n" not in separator:
            separator += "\n"
        texts = [prefix + tree.text for prefix, tree in self._documents]
        texts[self._index] = separator + edited
        return "".join(texts)


def _read_documents(content: str | bytes, what: str) -> list[tuple[str, Tree]]:
    """Each document's separator and tree."""
    if isinstance(content, str):
        content = content.encode(errors="surrogatepass")
    try:
        return [(separator, tree) for separator, tree, _ in trees(content)]
    except TextError as error:
        raise EmbeddedTextError.from_text_error(error, what) from None


def _prefer_json(tree: Tree) -> Tree:
    """The tree read as JSON if it can be. `{}` and `[1]` are YAML too, but their reader may know only JSON."""
    if tree.is_json or not tree.text.lstrip().startswith(("{", "[", '"')):
        return tree
    from postrender.yamltext.json_text import parse_json

    return parse_json(tree.text) or tree
