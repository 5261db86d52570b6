"""Strategic merge patches, with the results and the list order of `kubectl patch`.

Where kubectl would leave a directive or a null in its result, it is taken out here.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from postrender.data.access import Map, peek
from postrender.data.paths import format_path
from postrender.data.values import Path, copy, hashable, same
from postrender.edits.patches import strategic_losses
from postrender.errors import StepError
from postrender.kube.field_types import ANY, CUSTOM, Field

PATCH = "$patch"
_RETAIN = "$retainKeys"
ORDER = "$setElementOrder/"
_DELETE = "$deleteFromPrimitiveList/"
_DIRECTIVES = ("replace", "delete", "merge")  # kustomize takes merge, which is the default
_PORT_KEYS = ("port", "containerPort")
_LIST_MARKERS = [{PATCH: "replace"}, {PATCH: "merge"}]


def check_directives(patch: Any, path: Path = ()) -> None:
    """Refuses a malformed patch, whatever its target."""
    if isinstance(patch, list):
        for index, entry in enumerate(patch):
            check_directives(entry, (*path, index))
    elif isinstance(patch, dict):
        for key, value in patch.items():
            if _is_directive(key):
                _check_directive(patch, key, path)
            check_directives(value, (*path, key))


def _check_directive(patch: Map, key: str, path: Path) -> None:
    if key == PATCH:
        if patch[key] not in _DIRECTIVES:
            raise StepError(f"{format_path((*path, key))} is not a known directive", "write replace or delete")
    elif not isinstance(patch[key], list):
        raise StepError(f"{format_path((*path, key))} must be a list")
    elif key == _RETAIN:
        for name, value in patch.items():
            if value is not None and not _is_directive(name) and name not in patch[_RETAIN]:
                raise StepError(f"{format_path((*path, name))} is set, but {_RETAIN} does not list it", "add it there")


def _is_directive(key: str) -> bool:
    return key in (PATCH, _RETAIN) or str(key).startswith((ORDER, _DELETE))


class _ListPatch(NamedTuple):
    """The entries of a list in a patch, by what they ask for."""

    entries: list[Any]  # to merge
    deletions: list[Map]  # with `$patch: delete`
    replace_markers: list[Map]  # with `$patch: replace`


def _split_list_patch(patch: Iterable[Any]) -> _ListPatch:
    result = _ListPatch([], [], [])
    for entry in patch:
        directive = peek(entry, PATCH)
        if directive == "delete":
            result.deletions.append(entry)
        elif directive == "replace":
            result.replace_markers.append(entry)
        elif entry != {PATCH: "merge"}:
            result.entries.append(entry)
    return result


class _MergeKey(NamedTuple):
    """Tells the entries of the list at `path` apart: by their field `name`, or without one by their whole value."""

    name: str | None
    path: Path

    def identify(self, entry: Any) -> str:
        return repr(peek(entry, self.name) if self.name else entry)

    def require(self, entry: Any) -> str:
        """As `identify`, for an entry of the patch, which must have the key."""
        if self.name and peek(entry, self.name) is None:
            message = f"an entry of {format_path(self.path)} in the patch has no {self.name}"
            raise StepError(message, "that list merges by it")
        return self.identify(entry)

    def first_indexes(self, entries: Sequence[Any]) -> dict[str, int]:
        indexes: dict[str, int] = {}
        for index, entry in enumerate(entries):
            indexes.setdefault(self.identify(entry), index)
        return indexes


class StrategicMerge:
    """Applies patches, and calls `warn` where the result is kubectl's but probably not what was meant.

    `warn` gets a message and its code. Without `names_losses`, no message names a part of the target.
    """

    def __init__(self, warn: Callable[[str, str], None], names_losses: bool = True) -> None:
        self._report = warn
        self._names_losses = names_losses

    def apply(self, target: Any, patch: Map, field: Field) -> Map:
        """Returns the result, which shares nothing with `patch`. May change `target`."""
        return self._merge_map(target if isinstance(target, dict) else {}, patch, field, ())

    def _warn(self, message: str) -> None:
        self._report(message, "strategic-patch")

    def _warn_of_losses(self, messages: Iterable[str], code: str = "strategic-patch") -> None:
        if self._names_losses:
            for message in messages:
                self._report(message, code)

    def _merge_map(self, old: Map, patch: Map, field: Field, path: Path) -> Map:
        if patch.get(PATCH) == "delete":
            title = format_path(path) or "it"
            self._warn(f"'$patch: delete' leaves {title} as an empty map, as in kubectl; null removes it")
            return {}
        if patch.get(PATCH) == "replace" or field.is_replaced:
            replacement: Map = self._as_data(patch, path)
            return replacement
        if _RETAIN in patch:
            old = {key: value for key, value in old.items() if key in patch[_RETAIN]}

        # A list may be named only by a directive, or by several keys.
        members = dict.fromkeys(key.removeprefix(ORDER).removeprefix(_DELETE) for key in patch)
        for key in members:
            if key not in (PATCH, _RETAIN):
                self._merge_member(old, patch, key, field.child(key), (*path, key))
        return old

    def _merge_member(self, old: Map, patch: Map, key: str, field: Field, path: Path) -> None:
        before = old.get(key)
        value = patch.get(key)
        order = patch.get(ORDER + key)
        only_reorders = bool(order) and key not in patch
        if field.is_replaced and peek(value, PATCH) == "delete":
            old.pop(key, None)  # this is a disruption budget's selector, and an empty one would select every pod
        elif isinstance(before, dict) and isinstance(value, dict):
            old[key] = self._merge_map(before, value, field, path)
        elif isinstance(before, list) and (isinstance(value, list) or only_reorders):
            old_env = copy(before) if key == "env" else None
            old[key] = self._merge_list(before, value, order, field, path)
            if old_env is not None:
                self._warn_of_losses(strategic_losses.broken_references(old_env, old[key], path), "env-order")
        elif value is not None and not self._sets_nothing(value, field, path):
            old[key] = self._as_data(value, path, field)
        elif key in patch:
            old.pop(key, None)

        unwanted = patch.get(_DELETE + key)
        if unwanted and isinstance(old.get(key), list):
            unwanted_keys = set(map(hashable, unwanted))
            old[key] = [entry for entry in old[key] if hashable(entry) not in unwanted_keys]

    def _merge_list(self, old: list[Any], patch: list[Any] | None, order: Any, field: Field, path: Path) -> list[Any]:
        """`order` is the list's $setElementOrder, if it has one. `patch` is None if it has only that."""
        entries, deletions, replace_markers = _split_list_patch(patch or ())
        key = _MergeKey(field.merge_key, path)
        if field in (ANY, CUSTOM):
            mentioned = [*entries, *deletions] or order or []
            key = _MergeKey(_conventional_key(old, mentioned, path), path)
        if any(len(marker) > 1 for marker in replace_markers):
            self._warn(
                f"in {format_path(path)}, '$patch: replace' replaces the whole list, and its own entry is left out"
            )
        if deletions and not key.name:
            raise StepError(
                f"{format_path(path)} has no merge key, so '$patch: delete' cannot find an entry",
                "list the entries that should stay, or use fields: {remove: [...]}",
            )

        replacement = self._as_data(entries, path)
        old_order = old
        if patch is None:
            merged = old
        elif key.name is None or replace_markers or (not deletions and same(old, replacement)):
            merged = replacement
            if key.name is None and not replace_markers:
                self._warn_of_losses(strategic_losses.replaced_list_losses(old, replacement, path))
        else:
            kept = self._without(old, deletions, key)
            merged = self._merge_entries(kept, entries, key, field.child(0))
            if path[-1] == "env":
                self._warn_of_losses(strategic_losses.outranked_variables(merged, entries, path))
            # kubectl reads the old order from a list whose freed places the new entries have taken.
            old_order = merged[: len(old)]
            merged = _reorder(merged, entries, kept, key)

        if order is None:
            return merged
        _check_order(order, entries, merged, key)
        return _reorder(merged, order, old_order, key)

    def _without(self, old: list[Any], deletions: list[Map], key: _MergeKey) -> list[Any]:
        deleted: dict[str, list[Any]] = {key.require(entry): [] for entry in deletions}
        kept: list[Any] = []
        for entry in old:
            deleted.get(key.identify(entry), kept).append(entry)
        if key.name in _PORT_KEYS:
            for deletion in deletions:
                self._warn_of_losses(
                    strategic_losses.deleted_port_losses(deleted[key.identify(deletion)], deletion, key.path)
                )
        return kept

    def _merge_entries(self, old: list[Any], patch: list[Any], key: _MergeKey, field: Field) -> list[Any]:
        if not any(isinstance(entry, dict) for entry in (*old, *patch)):
            distinct = {key.identify(entry): entry for entry in (*old, *patch)}
            return list(distinct.values())
        merged = list(old)
        indexes = key.first_indexes(old)
        for entry in patch:
            index = indexes.setdefault(key.require(entry), len(merged))
            path = (*key.path, index)
            if index < len(merged):
                if key.name in _PORT_KEYS:
                    self._warn_of_losses(strategic_losses.port_losses(merged[index], entry, path))
                merged[index] = self._merge_map(merged[index], entry, field, path)
                continue
            merged.append(self._as_data(entry, path))
            if field.type == "Container" and "image" not in entry:
                self._warn(f"the patch adds the container {entry['name']!r} without an image; is the name misspelt?")
        return merged

    def _sets_nothing(self, value: Any, field: Field, path: Path) -> bool:
        """Whether a value gives nothing where the target has no counterpart to it."""
        if peek(value, PATCH) == "replace" and field not in (ANY, CUSTOM):
            self._warn(
                f"{format_path(path)} is missing, so '$patch: replace' sets nothing, as in kubectl; leave it out"
            )
            return True
        return bool(peek(value, PATCH) == "delete")

    def _as_data(self, value: Any, path: Path, field: Field = ANY) -> Any:
        """A part of the patch without its directives and nulls."""
        if isinstance(value, list):
            kept = [entry for entry in value if peek(entry, PATCH) != "delete" and entry not in _LIST_MARKERS]
            return [self._as_data(entry, (*path, index), field.child(index)) for index, entry in enumerate(kept)]
        if not isinstance(value, dict):
            return value
        if field.is_replaced:
            field = ANY  # nothing below it is merged, so nothing there can be missing
        data = {}
        for key, inner in value.items():
            if inner is None or _is_directive(key):
                continue
            if not self._sets_nothing(inner, field.child(key), (*path, key)):
                data[key] = self._as_data(inner, (*path, key), field.child(key))
        return data


def _conventional_key(old: list[Any], patch: list[Any], path: Path) -> str | None:
    """The merge key where no schema gives one: the name, if every entry has one and the patch repeats none."""
    if not patch:
        return None
    # One volume may be mounted in several places.
    candidates = ("mountPath", "name") if path[-1] == "volumeMounts" else ("name",)
    for key in candidates:
        if any(peek(entry, key) is None for entry in (*old, *patch)):
            continue
        names = [entry[key] for entry in patch if peek(entry, PATCH) != "delete"]
        if len({repr(name) for name in names}) < len(names):
            continue
        old_counts = Counter(repr(entry[key]) for entry in old)
        if any(old_counts[repr(name)] > 1 for name in names):
            raise StepError(
                f"several entries of {format_path(path)} have the {key} that the patch gives",
                "pick one with a path in fields, or replace the list with '- $patch: replace'",
            )
        return key
    return None


def _check_order(order: list[Any], patch: list[Any], merged: list[Any], key: _MergeKey) -> None:
    """Refuses a $setElementOrder that cannot apply, or that lacks the patch's entries in their order."""
    directive = f"{ORDER}{key.path[-1]}"
    if not key.name and any(isinstance(entry, (dict, list)) for entry in (*merged, *order)):
        raise StepError(f"{format_path(key.path)} has no merge key, so it cannot be ordered", f"remove {directive}")
    if not order:
        return
    remaining = iter([key.require(entry) for entry in order])
    for entry in patch:
        if key.identify(entry) not in remaining:  # the search uses up the iterator as far as the entry
            raise StepError(f"{directive} disagrees with {format_path(key.path)}", "list its entries in the same order")


def _reorder(merged: list[Any], order: Sequence[Any], old: Sequence[Any], key: _MergeKey) -> list[Any]:
    """Sorts the entries that `order` names by it. Each other goes ahead of the next of those if it did so in `old`."""
    wanted_indexes = key.first_indexes(order)
    old_indexes = key.first_indexes(old)

    def old_index(entry: Any, if_new: int) -> int:
        return old_indexes.get(key.identify(entry), if_new)

    named = [entry for entry in merged if key.identify(entry) in wanted_indexes]
    named.sort(key=lambda entry: wanted_indexes[key.identify(entry)])
    others = [entry for entry in merged if key.identify(entry) not in wanted_indexes]
    others.sort(key=lambda entry: old_index(entry, if_new=len(old)))

    result = []
    placed = 0  # how many of the others are in the result
    for entry in named:
        while placed < len(others) and old_index(others[placed], if_new=len(old)) < old_index(entry, if_new=-1):
            result.append(others[placed])
            placed += 1
        result.append(entry)
    return result + others[placed:]
