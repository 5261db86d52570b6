"""Parts of manifests as a user wrote them, made fit for the place where they go.

A draft is plain data, except that each number and boolean is a Word: whether `1.10` is a number or the text "1.10"
is known only once its place is.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from postrender.data.paths import spell
from postrender.data.values import Path, describe
from postrender.errors import StepError, nearest, suggest
from postrender.kube import names, quantities
from postrender.kube._generated.api_types import VERSION
from postrender.kube.field_types import CUSTOM, Field
from postrender.kube.taints import EFFECTS
from postrender.yamltext.embedded import trees
from postrender.yamltext.limits import TextError
from postrender.yamltext.scalars import key_text
from postrender.yamltext.tree import Node, Tree

_LABEL_MAPS = ("labels", "annotations", "matchLabels", "nodeSelector")
_TEXT_PLACES = (
    r"(?:(?:[mM]etadata|rules/#)/(?:labels|annotations)/[^/]*|(?:matchLabels|nodeSelector)/[^/]*"
    r"|\benv/#/value|[cC]ontainers/#/(?:args|command)/#)\Z"
)
_CHOICES_OF_LATER_VERSIONS = ("Gt", "Lt")  # a toleration's operator
_SCALARS: dict[str, tuple[str, Callable[[Any], object]]] = {
    "int": ("a whole number, without quotes", lambda value: type(value) in (int, float) and value % 1 == 0),
    "number": ("a number, without quotes", lambda value: type(value) in (int, float)),
    "bool": ("true or false, without quotes", lambda value: isinstance(value, bool)),
    "quantity": ("a quantity such as 250m or 64Mi", lambda value: quantities.amount(value) is not None),
    "base64": ("base64", lambda value: re.fullmatch(r"[A-Za-z0-9+/\r\n]*={0,2}\s*", value) and _is_padded(value)),
}


class Word(NamedTuple):
    value: bool | int | float
    text: str | None  # None if the spelling was lost before it reached us


def plain(draft: Any) -> Any:
    """A copy with each word read as YAML reads it."""
    if isinstance(draft, dict):
        return {key: plain(inner) for key, inner in draft.items()}
    if isinstance(draft, list):
        return [plain(inner) for inner in draft]
    return draft.value if isinstance(draft, Word) else draft


def read_drafts(content: str | bytes, what: str) -> list[Any]:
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
        return Word(node.value, tree.text[node.start : node.end].rpartition(" ")[2].strip("\"'"))
    return node.value


class Fitting:
    """Turns drafts into data, with text where Kubernetes wants text, and notes what the API server may not take.

    Bad labels, annotations and taint effects are always refused. Other wrong values are refused if `strict`, and are
    otherwise `doubts`. An unknown field is never more than a doubt, since a later Kubernetes may have it.
    """

    def __init__(self, root: Field, strict: bool = False) -> None:
        self.root = root
        self.strict = strict
        self.doubts: list[str] = []

    def fit(self, draft: Any, path: Path = ()) -> Any:
        """The data for the place at `path`."""
        return self._fit(draft, self.check_path(path, writes=draft is not None), path)

    def check_path(self, path: Path, writes: bool = False) -> Field:
        field = self.root
        for depth in range(len(path)):
            if self._is_label(path[:depth]):
                key = ".".join(map(str, path[depth - 1 :]))
                right = spell((*path[: depth - 1], key))
                raise StepError(f"{spell(path[:depth])} can only be a string", f"if the key has dots, write {right}")
            if field.is_text:
                self._fault(f"{spell(path[:depth])} must be a string", 'write a key with dots like data["a.yaml"]')
            field = self._child(field, path[: depth + 1], writes)
        return field

    def _fit(self, draft: Any, field: Field, path: Path) -> Any:
        if isinstance(draft, dict):
            value: Any = {}
            for key, inner in draft.items():
                value[key] = self._fit(inner, self._child(field, (*path, key), inner is not None), (*path, key))
        elif isinstance(draft, list):
            value = [self._fit(inner, field.child(index), (*path, index)) for index, inner in enumerate(draft)]
        elif isinstance(draft, Word) and (field.is_text or (field == CUSTOM and _is_text_by_convention(path))):
            value = _as_typed(draft)
        else:
            value = plain(draft)
        if value is not None and not _is_directive(value, path):
            self._check(value, field, path)
        elif value is None and self.strict and path and isinstance(path[-1], int):
            self._fault(f"{spell(path)} is empty")
        return value

    def _child(self, field: Field, path: Path, writes: bool) -> Field:
        key, members = path[-1], field.members
        if members and isinstance(key, str) and key not in members and not key.startswith("$"):
            close = nearest(key, members, cutoff=0.8)
            if close or writes:
                hint = f"; did you mean {close!r}?" if close else ""
                self.doubts.append(f"Kubernetes {VERSION} has no field {spell(path)}{hint}")
        return field.child(key)

    def _is_label(self, path: Path) -> bool:
        """Whether a label or an annotation stands there. A definition's schema has other things under these names."""
        return len(path) > 1 and path[-2] in _LABEL_MAPS and self.root.at(path[:-1]) == Field("{}")

    def _check(self, value: Any, field: Field, path: Path) -> None:
        if self._is_label(path):
            _check_label(value, path)
        elif field.is_text and not isinstance(value, str):
            self._fault(f"{spell(path)} is {describe(value)}, but must be a string")
        elif (field.is_list and not isinstance(value, list)) or (field.is_map and not isinstance(value, dict)):
            self._fault(f"{spell(path)} is {describe(value)}, but must be {'a list' if field.is_list else 'a map'}")
        elif field.type in _SCALARS and not _SCALARS[field.type][1](value):
            self._fault(f"{spell(path)} must be {_SCALARS[field.type][0]}")
        elif field.choices and value not in (*field.choices, "", *_CHOICES_OF_LATER_VERSIONS):
            message, hint = f"{spell(path)} cannot be {value!r}", suggest(value, field.choices)
            if set(field.choices) == set(EFFECTS):
                raise StepError(message, hint)
            self._fault(message, hint)

    def _fault(self, message: str, fix: str = "") -> None:
        if self.strict:
            raise StepError(message, fix)
        self.doubts.append(f"{message}; {fix}" if fix else message)


def _as_typed(word: Word) -> str:
    if word.text is None:
        raise StepError(
            "a number that must be text may have lost its spelling, as kustomize reads an inline profile before us",
            "quote it, or keep the profile in a file of its own: steps: [{profile: ./real.yaml}]",
        )
    return word.text


def _is_directive(value: Any, path: Path) -> bool:
    """Whether a strategic patch's directive stands here, where the type may want something else."""
    return (bool(path) and str(path[-1]).startswith("$")) or (isinstance(value, dict) and "$patch" in value)


def follows_conventions(path: Path) -> bool:
    """False in a chart's values and in a schema, where a name such as `env` or `labels` may mean anything."""
    return not {"values", "valuesObject", "properties"}.intersection(path[:-1])


def _is_text_by_convention(path: Path) -> bool:
    """In a custom resource, whether the place looks like one where Kubernetes' own kinds want text."""
    shape = "/".join("#" if isinstance(key, int) else key.replace("/", "~") for key in path[-4:])
    return follows_conventions(path) and re.search(_TEXT_PLACES, shape) is not None


def _check_label(value: Any, path: Path) -> None:
    if not isinstance(value, str):
        raise StepError(f"{spell(path)} is {describe(value)}, but must be a string", "put quotes around it")
    if path[-2] == "annotations":
        names.annotation_key(str(path[-1]))
    else:
        names.qualified_name(str(path[-1]))
        names.label_value(value)


def _is_padded(text: str) -> bool:
    return len("".join(text.split())) % 4 == 0
