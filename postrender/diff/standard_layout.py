"""Writes data as YAML in one fixed layout, so that two texts differ only where their data does."""

from functools import lru_cache
from typing import Any

from postrender.data.access import Map, peek
from postrender.data.align import align
from postrender.data.paths import format_path
from postrender.data.values import freeze, same
from postrender.diff.line_diff import Line
from postrender.yamltext.emit import has_entries, scalar

_FIRST_KEYS = ("name", "apiVersion", "kind", "metadata")
_INDENT = "  "
_FOLDED = "(unchanged)"
_LARGEST_UNFOLDED = 2_000  # bytes
_CACHE_SIZE = 10_000  # a CRD has the same few keys and words thousands of times


def fold_equal_parts(old: Any, new: Any) -> tuple[Any, Any]:
    """Returns both with a word in place of each large part that they share. To lay out a CRD's schema is slow."""
    if not (has_entries(old) and has_entries(new) and type(old) is type(new)):
        return old, new
    if same(old, new):
        return (_FOLDED, _FOLDED) if len(freeze(old)) > _LARGEST_UNFOLDED else (old, new)
    pairs = [(key, key) for key in old.keys() & new.keys()] if isinstance(old, dict) else align(old, new)
    old, new = old.copy(), new.copy()
    for old_key, new_key in pairs:
        if old_key is not None and new_key is not None:
            old[old_key], new[new_key] = fold_equal_parts(old[old_key], new[new_key])
    return old, new


def standard_lines(data: Map) -> list[Line]:
    """Keys are sorted, and a text of several lines is always a block, so that it is compared line by line."""
    writer = _Writer()
    writer.write_collection(data, "", "", "")
    return writer.lines


class _Writer:
    def __init__(self) -> None:
        self.lines: list[Line] = []

    def write_collection(self, value: Map | list[Any], start: str, indent: str, path: str) -> None:
        """The first line begins with `start`, which has any dashes of the lists around; the others with `indent`."""
        if isinstance(value, list):
            for index, item in enumerate(value):
                item_path = f"{path}[{_item_label(item, index)}]"
                if has_entries(item):
                    self.write_collection(item, start + "- ", indent + _INDENT, item_path)
                else:
                    self._write_leaf(item, start + "-", indent + _INDENT, path, item_path)
                start = indent
            return
        for key in _sorted_keys(value):
            written, step = _spell_key(key)
            inner, inner_path = value[key], path + step if path else step.removeprefix(".")
            if has_entries(inner):
                self._add(f"{start}{written}:", path)
                self.write_collection(inner, indent + _INDENT, indent + _INDENT, inner_path)
            else:
                self._write_leaf(inner, f"{start}{written}:", indent + _INDENT, path, inner_path)
            start = indent

    def _write_leaf(self, value: Any, start: str, indent: str, parent: str, path: str) -> None:
        if not (isinstance(value, str) and "\n" in value):
            written = repr(value) if isinstance(value, (dict, list)) else _spell_scalar(value)
            self._add(f"{start} {written}", parent)
            return
        self._add(f"{start} {_block_header(value)}", parent)
        for line in value.removesuffix("\n").split("\n"):
            self._add(indent + line if line else "", path)

    def _add(self, text: str, parent: str) -> None:
        self.lines.append(Line(len(self.lines) + 1, text, parent))


def _sorted_keys(data: Map) -> list[str]:
    return [key for key in _FIRST_KEYS if key in data] + sorted(data.keys() - _FIRST_KEYS)


def _item_label(item: Any, index: int) -> str:
    name = peek(item, "name")
    return f"name={name}" if isinstance(name, str) else str(index)


def _block_header(text: str) -> str:
    if text.endswith("\n\n") or text == "\n":
        return "|+"
    return "|" if text.endswith("\n") else "|-"


@lru_cache(_CACHE_SIZE)
def _spell_key(key: str) -> tuple[str, str]:
    """Returns a key as YAML, and as the end of a path."""
    return scalar(key), format_path(("x", key)).removeprefix("x")


@lru_cache(_CACHE_SIZE, typed=True)
def _spell_scalar(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return scalar(value)
