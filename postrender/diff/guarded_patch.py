"""Writes a JSON patch for kustomize, with `test` operations that fail where a later chart would change its meaning."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from postrender.data.access import Map, get_text, peek
from postrender.data.delta import END, Operation, operations, pointer
from postrender.data.values import Path, copy
from postrender.kube.secrets import LAST_APPLIED, VALUE_FIELDS, is_secret
from postrender.yamltext import emit

_IDENTIFYING_FIELDS = ("name", "mountPath", "alert", "record")
_DATE = re.compile(r"\d{4}-\d\d?-\d\d?(?![^Tt ])")
_LONGEST_LINE = 120


def guarded_patch(before: Map, after: Map) -> str:
    """Returns the patch as YAML text, which is empty if kustomize would see no change."""
    return _format_patch(_guarded_operations(before, after))


def kustomize_operations(before: Map, after: Map) -> Iterator[Operation]:
    """Yields the operations between the two as kustomize sees them."""
    return operations(_with_annotations(before), _with_annotations(after))


def _with_annotations(data: Map) -> Map:
    """kustomize adds annotations of its own while it patches, so that map always exists and must not be replaced."""
    result: Map = copy(data)
    if isinstance(result.get("metadata"), dict) and peek(result, "metadata", "annotations") is None:
        result["metadata"]["annotations"] = {}
    return result


def _guarded_operations(before: Map, after: Map) -> Iterator[Map]:
    data = _with_annotations(before)  # as the operations so far have left it
    tested_items: dict[int, Any] = {}  # by id; it keeps them alive, so that no id is used again
    for operation in kustomize_operations(before, after):
        parent: Any = data
        for depth, key in enumerate(operation.path, 1):
            if isinstance(key, int) and id(parent[key]) not in tested_items:
                yield _test_list_item(parent, key, operation.path[:depth])
                if isinstance(parent[key], (dict, list)):
                    tested_items[id(parent[key])] = parent[key]
            if depth < len(operation.path):
                parent = parent[key]
        if isinstance(parent, dict) and _depends_on_old(operation) and not _is_secret_value(before, operation.path):
            yield _test(operation.path, operation.old)  # in kustomize, a test for null also passes for a missing key
        yield operation.as_patch()
        _apply(operation, parent)


def _test_list_item(items: list[Any], index: int, path: Path) -> Map:
    """Returns a test of the field that tells an item from the others, or else of the whole item."""
    for field in _IDENTIFYING_FIELDS:
        name = peek(items[index], field)
        if not isinstance(name, str):
            continue
        all_names = [peek(item, field) for item in items]
        if all_names.count(name) == 1:
            return _test((*path, field), name)
    return _test(path, items[index])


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


def _test(path: Path, value: Any) -> Map:
    return {"op": "test", "path": pointer(path), "value": copy(value)}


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
