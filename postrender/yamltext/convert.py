"""Turns a parsed text into data that keeps its spelling."""

from typing import Any

from postrender.data.raw import RawScalar
from postrender.errors import StepError
from postrender.yamltext.embedded import trees
from postrender.yamltext.limits import TextError
from postrender.yamltext.scalars import key_text
from postrender.yamltext.tree import Node, Tree


def read_raw_values(content: str | bytes, what: str) -> list[Any]:
    """Each document of a YAML or JSON text that is not empty. `what` names the text in errors."""
    try:
        documents = trees(content.encode(errors="surrogatepass") if isinstance(content, str) else content)
        return [_draft(tree, tree.root) for _, tree, _ in documents if tree.value is not None]
    except TextError as error:
        raise StepError(f"{what}, line {error.line}: {error.message}", *error.hints[:1]) from None


def _draft(tree: Tree, node: Node) -> Any:
    node = tree.target(node)
    if isinstance(node.value, list):
        return [_draft(tree, child) for child in tree.children(node)]
    if isinstance(node.value, dict):
        entries: dict[str, Any] = {}
        for key, child in tree.pairs(node):
            inner = _draft(tree, child)
            if not key.is_merge_key:
                entries[key_text(key.value)] = inner
                continue
            for part in reversed(inner) if isinstance(inner, list) else [inner]:
                entries.update(part)
        return {key: entries[key] for key in node.value}
    if isinstance(node.value, (bool, int, float)):
        # The last word, since an anchor or a tag may come first.
        return RawScalar(node.value, tree.text[node.start : node.end].rpartition(" ")[2].strip("\"'"))
    return node.value
