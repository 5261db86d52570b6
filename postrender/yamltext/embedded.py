"""YAML or JSON that is kept in a string or a file, read and edited like a manifest."""

from collections.abc import Iterator
from typing import Any

from postrender.data.values import copy
from postrender.errors import StepError
from postrender.yamltext.limits import TextError
from postrender.yamltext.parse import parse
from postrender.yamltext.split import decode, split
from postrender.yamltext.tree import Tree


def trees(content: bytes) -> Iterator[tuple[str, Tree, int]]:
    """Each document's separator, tree and first line. Raises TextError, with a line in `content`."""
    for prefix, body, line in split([content]):
        try:
            yield prefix.decode(errors="replace"), parse(decode(body)), line
        except TextError as error:
            error.line += line - 1
            raise


def read_all(content: str | bytes, what: str) -> list[Any]:
    """The data of each document that is not empty. `what` names the text in errors."""
    return [copy(tree.value) for _, tree, _ in _trees(content, what) if tree.value is not None]


class Embedded:
    """One document in a string. Change or replace `data` (None if there is none), then ask for the `text`."""

    def __init__(self, text: str, what: str) -> None:
        self._what = what
        self._parts = [(prefix, tree) for prefix, tree, _ in _trees(text, what)] or [("", parse(""))]
        filled = [tree for _, tree in self._parts if tree.value is not None]
        if len(filled) > 1:
            raise StepError(f"{what} holds {len(filled)} documents", "only a single document can be edited there")
        self._place = next((place for place, (_, tree) in enumerate(self._parts) if tree in filled), -1)
        self._tree = self._parts[self._place][1]
        if self._tree.text.lstrip()[:1] in ("{", "[", '"') and not self._tree.is_json:
            from postrender.yamltext.json_text import parse_json

            # `{}` and `[1]` are YAML too, but the program that reads them may know only JSON.
            self._tree = parse_json(self._tree.text) or self._tree
        self.data: Any = copy(self._tree.value)

    def text(self) -> str:
        from postrender.yamltext.edit import edit

        try:
            edited = edit(self._tree, self.data)
        except TextError as error:
            raise _located(error, self._what) from None
        parts = [(prefix, tree.text) for prefix, tree in self._parts]
        prefix = parts[self._place][0]
        parts[self._place] = (prefix + "\n" * bool(edited and "---" in prefix and "\n" not in prefix), edited)
        return "".join(prefix + text for prefix, text in parts)


def _trees(content: str | bytes, what: str) -> list[tuple[str, Tree, int]]:
    try:
        return list(trees(content.encode(errors="surrogatepass") if isinstance(content, str) else content))
    except TextError as error:
        raise _located(error, what) from None


def _located(error: TextError, what: str) -> StepError:
    return StepError(f"{what}, line {error.line}: {error.message}", *error.hints[:1])
