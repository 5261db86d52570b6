"""Reads the files that are imported, and checks the shape of their values."""

from collections.abc import Collection
from typing import Any

from postrender.config.named_files import read_file
from postrender.config.nodes import ConfigNode
from postrender.config.reader import TreeConverter
from postrender.config.text_files import decode_text
from postrender.errors import Error, UsageError, suggest
from postrender.yamltext.embedded import trees
from postrender.yamltext.limits import TextError


def read_source(path: str, named_at: str = "") -> str:
    try:
        content = read_file(path, named_at)
    except UsageError as error:
        hint = "a path is relative to its kustomization's directory" if named_at else "check the path"
        raise UsageError(error.message, hint, where=named_at) from None
    return decode_text(content, path, named_at)


def parse_documents(text: str, name: str, has_lines: bool = True) -> list[ConfigNode]:
    """The documents that are not empty. Without `has_lines` the text is a string, and `name` is its place."""
    try:
        return [
            TreeConverter(tree, name, line if has_lines else None, is_manifest=True).convert(tree.root)
            for _, tree, line in trees(text.encode())
            if tree.value is not None
        ]
    except TextError as error:
        if has_lines:
            raise UsageError(error.message, *error.hints, where=f"{name}:{error.line}") from None
        raise UsageError(f"in line {error.line} of the patch: {error.message}", *error.hints, where=name) from None


def refusal(node: ConfigNode, what: str, by_hand: str) -> Error:
    return Error(f"cannot import {what}", by_hand, where=(node.key or node).where)


class Record:
    """A map with known keys. Like kustomize, it ignores their letter case, and takes null for absent."""

    def __init__(self, node: ConfigNode, what: str, keys: Collection[str] | None = None) -> None:
        if not isinstance(node.value, dict):
            raise node.error(f"{what} must be a map, not {node.describe()}")
        self.node = node
        self._entries = {key.lower(): entry for key, entry in node.value.items() if entry.value not in (None, [], {})}
        for key, entry in node.value.items():
            if keys is not None and key.lower() not in map(str.lower, keys):
                raise entry.error(f"{what} has no key {key!r}", suggest(key, keys))

    def get(self, key: str) -> ConfigNode | None:
        return self._entries.get(key.lower())

    def text(self, key: str) -> str:
        node = self.get(key)
        return as_text(node, key) if node else ""

    def required_text(self, key: str) -> str:
        if not self.text(key):
            raise self.node.error(f"{key!r} is missing")
        return self.text(key)

    def flag(self, key: str) -> bool:
        node = self.get(key)
        if node and not isinstance(node.scalar, bool):
            raise node.error(f"{key} must be true or false, not {node.describe()}")
        return bool(node and node.scalar)

    def entries(self, key: str) -> list[ConfigNode]:
        node = self.get(key)
        if node and not isinstance(node.value, list):
            raise node.error(f"{key} must be a list, not {node.describe()}", "start each entry with '- '")
        return list(node.value) if node else []

    def record(self, key: str, keys: Collection[str] | None = None) -> "Record":
        return Record(self.get(key) or self.node.with_value({}), key, keys)

    def text_map(self, key: str) -> dict[str, Any]:
        entries = self.record(key).node.value
        return {name: "" if entry.value is None else as_text(entry, name) for name, entry in entries.items()}


def as_text(node: ConfigNode, what: str) -> str:
    if node.is_collection or node.value is None:
        raise node.error(f"{what} must be a string, not {node.describe()}")
    return node.as_text()
