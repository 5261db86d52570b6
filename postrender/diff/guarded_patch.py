"""Writes a JSON patch for kustomize, with `test` operations that fail where a later chart would change its meaning."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from postrender.data.access import Map, get_text, peek
from postrender.data.delta import END, Operation, operations, pointer
from postrender.data.values import Path, copy
from postrender.kube.kinds import is_secret
from postrender.kube.secrets import LAST_APPLIED, VALUE_FIELDS
from postrender.yamltext import emit

_IDENTIFYING_FIELDS = ("name", "mountPath", "alert", "record")
_DATE = re.compile(r"\d{4}-\d\d?-\d\d?(?![^Tt ])")
_LONGEST_LINE = 120
_UNSTEADY = object()


def guarded_patch(before: Map, after: Map, unsteady: Path | None = None) -> str:
    """Returns the patch as YAML text, which is empty if kustomize would see no change.

    `unsteady` is the path of a value that does not always reach kustomize as it is here, so that no test may cover it.
    """
    return _format_patch(_Guard(before, unsteady).guarded(kustomize_operations(before, after)))


def kustomize_operations(before: Map, after: Map) -> Iterator[Operation]:
    """Yields the operations between the two as kustomize sees them."""
    return operations(_with_annotations(before), _with_annotations(after))


def _with_annotations(data: Map) -> Map:
    """kustomize adds annotations of its own while it patches, so that map always exists and must not be replaced."""
    result: Map = copy(data)
    if isinstance(result.get("metadata"), dict) and peek(result, "metadata", "annotations") is None:
        result["metadata"]["annotations"] = {}
    return result


class _Guard:
    """Follows the data through the operations, and puts tests ahead of them."""

    def __init__(self, before: Map, unsteady: Path | None) -> None:
        self._before = before
        self._data = _with_annotations(before)  # as the operations so far have left it
        # These go by id, and keep what they describe alive, so that no id is used again.
        self._tested_items: dict[int, Any] = {}
        self._name_counts: dict[int, tuple[list[Any], Counter[tuple[str, str]]]] = {}
        self._around_unsteady: dict[int, Any] = {}
        if unsteady:
            parents = [peek(self._data, *unsteady[:depth]) for depth in range(len(unsteady))]
            self._around_unsteady = {id(parent): parent for parent in parents}
            parents[-1][unsteady[-1]] = _UNSTEADY

    def guarded(self, unguarded: Iterable[Operation]) -> Iterator[Map]:
        for operation in unguarded:
            path = operation.path
            parent: Any = self._data
            for depth, key in enumerate(path, 1):
                if isinstance(key, int) and id(parent[key]) not in self._tested_items:
                    yield from self._test_list_item(parent, key, path[: depth - 1])
                    if isinstance(parent[key], (dict, list)):
                        self._tested_items[id(parent[key])] = parent[key]
                if depth < len(path):
                    parent = parent[key]
            if isinstance(parent, dict) and _depends_on_old(operation) and not _is_secret_value(self._before, path):
                # In kustomize, a test for null also passes for a missing key.
                yield from self._test(path, parent.get(path[-1]))
            yield operation.as_patch()
            _apply(operation, parent)

    def _test_list_item(self, items: list[Any], index: int, list_path: Path) -> Iterator[Map]:
        """Tests the field that tells an item from the others, or else the whole item."""
        if items[index] is _UNSTEADY and index > 0:
            index -= 1  # it is the last, so it has moved if the one before it has
        if id(items) not in self._name_counts:
            self._name_counts[id(items)] = items, Counter(name for item in items for name in _names(item))
        _, counts = self._name_counts[id(items)]
        for field, name in _names(items[index]):
            if counts[field, name] == 1:
                return self._test((*list_path, index, field), name)
        return self._test((*list_path, index), items[index])

    def _test(self, path: Path, value: Any) -> Iterator[Map]:
        """A map or list with the unsteady value in it is tested piece by piece."""
        if id(value) in self._around_unsteady:
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                yield from self._test((*path, key), inner)
        elif value is not _UNSTEADY:
            yield {"op": "test", "path": pointer(path), "value": copy(value)}


def _names(item: Any) -> list[tuple[str, str]]:
    """Returns the fields by which a list's item may be known, with their values."""
    return [(field, item[field]) for field in _IDENTIFYING_FIELDS if isinstance(peek(item, field), str)]


def _depends_on_old(operation: Operation) -> bool:
    """Whether it could silently undo a later chart's work, as by wiping a grown list or pinning an old image."""
    if isinstance(operation.old, (dict, list)) or isinstance(operation.value, (dict, list)):
        return True
    # kustomize reformats an unquoted date, so a test of one could never pass.
    return operation.op == "replace" and isinstance(operation.old, str) and not _DATE.match(operation.old)


def _is_secret_value(data: Map, path: Path) -> bool:
    if not is_secret(get_text(data, "kind")):
        return False
    return path[0] in VALUE_FIELDS or path[-1] == LAST_APPLIED


def _apply(operation: Operation, parent: Any) -> None:
    """Carries out an operation on the map or list that contains its target."""
    key = operation.path[-1]
    if operation.op == "remove":
        del parent[key]
    elif operation.op == "add" and isinstance(parent, list):
        index = len(parent) if key == END else int(key)
        parent.insert(index, copy(operation.value))
    else:
        parent[key] = copy(operation.value)


def _format_patch(patch: Iterable[Map]) -> str:
    """Writes each operation on one line if it fits, and leaves out a test that repeats the one before."""
    texts = []
    previous = ""
    for operation in patch:
        text = f"- {emit.Style().flow(operation)}\n"
        if len(text) > _LONGEST_LINE:
            text = emit.Style(list_indent=2).block([operation])
        if operation["op"] != "test" or text != previous:
            texts.append(text)
        previous = text
    return "".join(texts)
