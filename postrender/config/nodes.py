"""A profile's data, with the line and the spelling of every value."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from postrender.errors import UsageError
from postrender.yamltext.embedded import trees
from postrender.yamltext.limits import MAX_DEPTH, TextError
from postrender.yamltext.scalars import key_text
from postrender.yamltext.tree import Node, Tree


class ConfigNode:
    """A scalar, a list of Items, or a dict from each key's text to its Item."""

    __slots__ = ("key", "text", "value", "where")

    def __init__(self, value: Any, where: str, text: str | None = None, key: ConfigNode | None = None) -> None:
        self.value = value
        self.where = where  # file:line
        self.text = value if isinstance(value, str) else text  # as typed; None if a number's spelling is lost
        self.key = key  # in a map, this value's key

    def replaced(self, value: Any) -> ConfigNode:
        return ConfigNode(value, self.where, key=self.key)

    def error(self, message: str, *hints: str) -> UsageError:
        return UsageError(message, *hints, where=(self.key or self).where)

    def as_text(self) -> str:
        if self.text is None:
            raise self.error(
                f"the number {self.value} may have lost its spelling, as kustomize reads an inline profile before us",
                "quote it, or keep the profile in a file of its own: steps: [{profile: ./real.yaml}]",
            )
        return self.text

    def plain(self) -> Any:
        """The data as Kubernetes would read it."""
        if isinstance(self.value, dict):
            return {key_text(item.key.value): item.plain() for item in self.value.values()}
        return [item.plain() for item in self.value] if isinstance(self.value, list) else self.value


class Spelled:
    """A number that remembers how it was typed, so that 1.10 in a variable is still "1.10" in a label."""

    item: ConfigNode

    def __str__(self) -> str:
        return self.item.as_text()


class _SpelledInt(Spelled, int):
    pass


class _SpelledFloat(Spelled, float):
    pass


def to_data(item: ConfigNode) -> Any:
    """The data for an expression. `from_data` gives back the same spellings."""
    value = item.value
    if isinstance(value, dict):
        return {key: to_data(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [to_data(inner) for inner in value]
    if type(value) in (int, float):
        value = (_SpelledInt if isinstance(value, int) else _SpelledFloat)(value)
        value.item = item
    return value


def from_data(value: Any, where: str, spelled: bool = True, depth: int = 0) -> ConfigNode:
    """Items from Python data. Without `spelled`, a number may not be what the user typed."""
    if depth > MAX_DEPTH:
        raise UsageError(f"nesting is deeper than the limit of {MAX_DEPTH} levels", where=where)
    if isinstance(value, Spelled):
        return ConfigNode(value.item.value, where, value.item.text)
    if isinstance(value, Mapping):
        keys = [from_data(key, where, depth=depth + 1) for key in value]
        items = [from_data(inner, where, spelled, depth + 1) for inner in value.values()]
        return ConfigNode(entries(list(zip(keys, items, strict=True))), where)
    if isinstance(value, (list, tuple)):
        return ConfigNode([from_data(inner, where, spelled, depth + 1) for inner in value], where)
    if isinstance(value, str):
        return ConfigNode("".join(value) if type(value) is not str else value, where)
    if value is None or isinstance(value, bool):
        return ConfigNode(value, where, "null" if value is None else str(value).lower())
    if type(value) in (int, float) and value - value == 0:
        return ConfigNode(value, where, str(value) if spelled else None)
    raise UsageError(f"a value of the type {type(value).__name__} cannot be written as YAML", where=where)


def entries(pairs: list[tuple[ConfigNode, ConfigNode]]) -> dict[str, ConfigNode]:
    """The value of a map's Item. Refuses a key that stands twice."""
    result: dict[str, ConfigNode] = {}
    for key, item in pairs:
        if key.value is None or isinstance(key.value, (dict, list)):
            raise key.error("a key must be a string")
        name = key.as_text()
        if name in result:
            raise key.error(f"duplicate key {name!r}", "keep one; a second step needs its own '- '")
        result[name] = ConfigNode(item.value, item.where, item.text, key)
    return result


def read_config(content: bytes, name: str, with_lines: bool = True) -> ConfigNode:
    """Parses the one document in `content`. `name` is its file."""
    try:
        documents = [(tree, line) for _, tree, line in trees(content) if tree.value is not None]
    except TextError as error:
        hints = error.hints
        if b"${{" in content and ("expected ',' or" in error.message or "unrendered" in error.message):
            hints = ["inside { } or [ ], put quotes around a value that holds ${{ }}"]
        raise UsageError(error.message, *hints, where=f"{name}:{error.line}" if with_lines else name) from None
    if len(documents) > 1:
        hint = "put all steps in one; manifests go on stdin or with -f"
        raise UsageError("a profile cannot have more than one document", hint, where=f"{name}:{documents[1][1]}")
    if not documents:
        return ConfigNode(None, name)
    tree, line = documents[0]
    return _Converter(tree, name, line if with_lines else None).item(tree.root)


class _Converter:
    def __init__(self, tree: Tree, name: str, line: int | None) -> None:
        self.tree = tree
        self.name = name
        self.line = line
        self.position = 0
        self.done: dict[int, ConfigNode] = {}  # by position, for aliases

    def item(self, node: Node) -> ConfigNode:
        tree = self.tree
        if self.line is not None:
            self.line += tree.text.count("\n", self.position, node.start)
            self.position = max(self.position, node.start)
        where = self.name if self.line is None else f"{self.name}:{self.line}"
        if tree.target(node) is not node:
            return self.done[tree.target(node).index]
        if isinstance(node.value, dict):
            item = ConfigNode(self.mapping(node), where)
        elif isinstance(node.value, list):
            item = ConfigNode([self.item(child) for child in tree.children(node)], where)
        else:
            # The last word, since an anchor or a tag may come first.
            item = ConfigNode(node.value, where, tree.text[node.start : node.end].rpartition(" ")[2].strip("\"'"))
        self.done[node.index] = item
        return item

    def mapping(self, node: Node) -> dict[str, ConfigNode]:
        own: list[tuple[ConfigNode, ConfigNode]] = []
        inherited: dict[str, ConfigNode] = {}
        for key, value in self.tree.pairs(node):
            pair = self.item(key), self.item(value)
            if key.is_merge_key:
                for part in reversed(pair[1].value) if isinstance(pair[1].value, list) else [pair[1]]:
                    inherited.update(part.value)
            else:
                own.append(pair)
        return inherited | entries(own)
