"""Turns YAML or JSON text into ConfigNodes."""

from typing import Any

from postrender.config.nodes import ConfigNode, add_entry
from postrender.data.raw import RawScalar
from postrender.errors import UsageError
from postrender.yamltext.embedded import trees
from postrender.yamltext.limits import TextError
from postrender.yamltext.scalars import key_text
from postrender.yamltext.tree import Node, Tree


def read_config(content: bytes, name: str, with_lines: bool = True, what: str = "a profile") -> ConfigNode:
    """Parses the one document of a profile or the like. `name` is its file or flag, and `what` its sort, for errors."""
    try:
        documents = [(tree, line) for _, tree, line in trees(content) if tree.value is not None]
    except TextError as error:
        hints = error.hints
        if error.in_flow_collection and b"${{" in content:
            hints = ["inside { } or [ ], put quotes around a value that contains ${{ }}"]
        where = f"{name}:{error.line}" if with_lines else name
        raise UsageError(error.message, *hints, where=where) from None
    if not documents:
        return ConfigNode(None, name)
    if len(documents) > 1:
        _, second_line = documents[1]
        hint = "join them; manifests go on stdin or with -f"
        raise UsageError(f"{what} cannot have more than one document", hint, where=f"{name}:{second_line}")
    tree, first_line = documents[0]
    return TreeConverter(tree, name, first_line if with_lines else None).convert(tree.root)


class TreeConverter:
    """Makes the ConfigNodes of one parsed document. Without `first_line`, their places have no line numbers.

    With `is_manifest`, maps are read as Kubernetes reads them: the last of duplicate keys wins, also if it comes
    through `<<`. Otherwise a duplicate key is an error, and a map's own keys win over those of `<<`.
    """

    def __init__(self, tree: Tree, name: str, first_line: int | None = None, is_manifest: bool = False) -> None:
        self._tree = tree
        self._name = name
        self._is_manifest = is_manifest
        self._line = first_line
        self._counted_to = 0  # the position in the text up to which `_line` has counted
        self._converted: dict[int, ConfigNode] = {}  # by index in the tree, for aliases

    def convert(self, node: Node) -> ConfigNode:
        anchor = self._tree.target(node)
        if anchor is not node:
            return self._converted[anchor.index]
        where = self._where(node)
        value: Any = node.value
        if isinstance(value, dict):
            value = self._manifest_entries(node) if self._is_manifest else self._profile_entries(node)
        elif isinstance(value, list):
            value = [self.convert(child) for child in self._tree.children(node)]
        elif isinstance(value, (bool, int, float)):
            value = RawScalar(value, self._spelling(node))
        converted = ConfigNode(value, where, is_blank=value is None and not self._spelling(node))
        self._converted[node.index] = converted
        return converted

    def _where(self, node: Node) -> str:
        """The node's file and line. Nodes come in the order of the text, so each line is counted once."""
        if self._line is None:
            return self._name
        self._line += self._tree.text.count("\n", self._counted_to, node.start)
        self._counted_to = max(self._counted_to, node.start)
        return f"{self._name}:{self._line}"

    def _spelling(self, node: Node) -> str:
        # The last word, since an anchor or a tag may come first.
        _, _, last_word = self._tree.text[node.start : node.end].rpartition(" ")
        return last_word.strip("\"'")

    def _manifest_entries(self, node: Node) -> dict[str, ConfigNode]:
        entries: dict[str, ConfigNode] = {}
        for key_node, value_node in self._tree.pairs(node):
            key, value = self.convert(key_node), self.convert(value_node)
            if key_node.is_merge_key:
                entries.update(_merged_entries(value))
            else:
                entries[key_text(key.scalar)] = value.with_key(key)
        return entries

    def _profile_entries(self, node: Node) -> dict[str, ConfigNode]:
        """The entries of a map in a profile. It may turn out to be manifest data, so overrides are recorded."""
        own: dict[str, ConfigNode] = {}
        inherited: dict[str, ConfigNode] = {}
        for key_node, value_node in self._tree.pairs(node):
            key, value = self.convert(key_node), self.convert(value_node)
            if not key_node.is_merge_key:
                add_entry(own, key, value)
                continue
            for name, entry in _merged_entries(value).items():
                inherited[name] = entry
                if name in own:
                    own[name].merge_override = entry.merge_override or entry
        return inherited | own


def _merged_entries(value: ConfigNode) -> dict[str, ConfigNode]:
    """The entries that `<<: value` brings in. Among several maps, the first wins."""
    maps = value.value if isinstance(value.value, list) else [value]
    entries: dict[str, ConfigNode] = {}
    for source in reversed(maps):
        entries.update(source.value)
    return entries
