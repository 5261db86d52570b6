"""Strategic merge patches, with the results and the list order of `kubectl patch`.

Where kubectl would leave a directive or a null in its result, it is taken out here.
"""

from collections.abc import Callable, Sequence
from typing import Any

from postrender.data.access import Map, peek
from postrender.data.paths import format_path
from postrender.data.values import Path, same
from postrender.edits.merge import conflicting_fields
from postrender.errors import StepError
from postrender.kube.field_types import ANY, CUSTOM, Field

PATCH, _RETAIN = "$patch", "$retainKeys"
_ORDER, _DELETE = "$setElementOrder/", "$deleteFromPrimitiveList/"
_DIRECTIVES = ("replace", "delete", "merge")  # kustomize takes merge, which is the default
_LIST_MARKERS = [{PATCH: "replace"}, {PATCH: "merge"}]


def check_directives(patch: Any, path: Path = ()) -> None:
    """Refuses a malformed patch, whatever its target."""
    for key, value in patch.items() if isinstance(patch, dict) else enumerate(patch) if isinstance(patch, list) else ():
        if key == PATCH and value not in _DIRECTIVES:
            raise StepError(f"{format_path((*path, key))} is not a known directive", "write replace or delete")
        if key != PATCH and _is_directive(key) and not isinstance(value, list):
            raise StepError(f"{format_path((*path, key))} must be a list")
        if key == _RETAIN:
            stated = [name for name, inner in patch.items() if inner is not None and not _is_directive(name)]
            if lost := [name for name in stated if name not in value]:
                raise StepError(
                    f"{format_path((*path, lost[0]))} is set, but {_RETAIN} does not list it", "add it there"
                )
        check_directives(value, (*path, key))


class StrategicMerge:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn

    def apply(self, target: Any, patch: Map, field: Field) -> Map:
        """May change `target`, and shares nothing with `patch`."""
        return self._map(target if isinstance(target, dict) else {}, patch, field, ())

    def _map(self, old: Map, patch: Map, field: Field, path: Path) -> Map:
        if patch.get(PATCH) == "delete":
            self._warn(
                f"'$patch: delete' leaves {format_path(path) or 'it'} as an empty map, as in kubectl; null removes it"
            )
            return {}
        if patch.get(PATCH) == "replace" or field.is_replaced:
            replacement: Map = self._literal(patch, path)
            return replacement
        if _RETAIN in patch:
            old = {key: value for key, value in old.items() if key in patch[_RETAIN]}
        for key in dict.fromkeys(name.removeprefix(_ORDER).removeprefix(_DELETE) for name in patch):
            if key not in (PATCH, _RETAIN):
                self._member(old, patch, key, field.child(key), (*path, key))
        for key in patch:
            if both := [name for name in conflicting_fields(field, key, old.get(key)) if old.get(name) is not None]:
                self._warn(f"{format_path((*path, key))} and {both[0]} exclude each other; add '{both[0]}: null'")
        return old

    def _member(self, old: Map, patch: Map, key: str, field: Field, path: Path) -> None:
        before, value, order = old.get(key), patch.get(key), patch.get(_ORDER + key)
        if field.is_replaced and peek(value, PATCH) == "delete":
            old.pop(key, None)  # this is a disruption budget's selector, and an empty one would select every pod
        elif isinstance(before, dict) and isinstance(value, dict):
            old[key] = self._map(before, value, field, path)
        elif isinstance(before, list) and (isinstance(value, list) or (order and key not in patch)):
            old[key] = self._list(before, value, order, field, path)
        elif value is not None and not self._is_void(value, field, path):
            old[key] = self._literal(value, path, field)
        elif key in patch:
            old.pop(key, None)
        if isinstance(old.get(key), list) and (unwanted := patch.get(_DELETE + key)):
            old[key] = [entry for entry in old[key] if not any(same(entry, other) for other in unwanted)]

    def _list(self, old: list[Any], patch: list[Any] | None, order: Any, field: Field, path: Path) -> list[Any]:
        directives = [entry for entry in patch or () if peek(entry, PATCH) in ("replace", "delete")]
        entries = [entry for entry in patch or () if entry not in directives and entry != {PATCH: "merge"}]
        deletions = [entry for entry in directives if entry[PATCH] == "delete"]
        key = field.merge_key
        if field in (ANY, CUSTOM):
            key = _conventional_key(old, [*entries, *deletions] or order or [], path)
        if any(len(entry) > 1 for entry in directives if entry not in deletions):
            self._warn(
                f"in {format_path(path)}, '$patch: replace' replaces the whole list, and its own entry is left out"
            )
        if deletions and not key:
            raise StepError(
                f"{format_path(path)} has no merge key, so '$patch: delete' cannot find an entry",
                "list the entries that should stay, or use fields: {remove: [...]}",
            )
        identify = _identifier(key, path)
        literal = self._literal(entries, path)
        if patch is None:
            merged, places = old, old
        elif key is None or len(directives) > len(deletions) or (not deletions and same(old, literal)):
            merged, places = literal, old
        else:
            deleted = {identify(entry, True) for entry in deletions}
            kept = [entry for entry in old if identify(entry) not in deleted]
            merged = self._entries(kept, entries, identify, field.child(0), path)
            # kubectl reads the old order from a list whose freed places the new entries have taken.
            places = merged[: len(old)]
            merged = _ordered(merged, entries, kept, identify)
        if order is None:
            return merged
        if not key and any(isinstance(entry, (dict, list)) for entry in (*merged, *order)):
            raise StepError(
                f"{format_path(path)} has no merge key, so it cannot be ordered", f"remove {_ORDER}{path[-1]}"
            )
        remaining = iter([identify(entry, True) for entry in order])
        if order and not all(identify(entry) in remaining for entry in entries):
            raise StepError(
                f"{_ORDER}{path[-1]} disagrees with {format_path(path)}", "list its entries in the same order"
            )
        return _ordered(merged, order, places, identify)

    def _entries(
        self, old: list[Any], patch: list[Any], identify: Callable[..., str], field: Field, path: Path
    ) -> list[Any]:
        if not any(isinstance(entry, dict) for entry in (*old, *patch)):
            return list({identify(entry): entry for entry in (*old, *patch)}.values())
        merged = list(old)
        places = {identify(entry): index for index, entry in reversed(list(enumerate(old)))}
        for entry in patch:
            index = places.setdefault(identify(entry, True), len(merged))
            if index < len(merged):
                merged[index] = self._map(merged[index], entry, field, (*path, index))
                continue
            merged.append(self._literal(entry, (*path, index)))
            if field.type == "Container" and "image" not in entry:
                self._warn(f"the patch adds the container {entry['name']!r} without an image; is the name misspelt?")
        return merged

    def _is_void(self, value: Any, field: Field, path: Path) -> bool:
        """Whether a value, for which the target has no counterpart, gives nothing."""
        if peek(value, PATCH) == "replace" and field not in (ANY, CUSTOM):
            self._warn(
                f"{format_path(path)} is missing, so '$patch: replace' sets nothing, as in kubectl; leave it out"
            )
            return True
        return bool(peek(value, PATCH) == "delete")

    def _literal(self, value: Any, path: Path, field: Field = ANY) -> Any:
        """A part of the patch as data."""
        if isinstance(value, list):
            kept = [entry for entry in value if peek(entry, PATCH) != "delete" and entry not in _LIST_MARKERS]
            return [self._literal(entry, (*path, index), field.child(index)) for index, entry in enumerate(kept)]
        if not isinstance(value, dict):
            return value
        field = ANY if field.is_replaced else field  # nothing below it is merged, so nothing there can be missing
        return {
            key: self._literal(inner, (*path, key), field.child(key))
            for key, inner in value.items()
            if inner is not None and not _is_directive(key) and not self._is_void(inner, field.child(key), (*path, key))
        }


def _is_directive(key: str | int) -> bool:
    return key in (PATCH, _RETAIN) or str(key).startswith((_ORDER, _DELETE))


def _conventional_key(old: list[Any], patch: list[Any], path: Path) -> str | None:
    """The merge key where no schema gives one: the name, if every entry has one."""
    # One volume may be mounted in several places.
    for key in ("mountPath", "name") if path[-1] == "volumeMounts" else ("name",):
        known, wanted = ([peek(entry, key) for entry in entries] for entries in (old, patch))
        stated = [name for name, entry in zip(wanted, patch, strict=True) if peek(entry, PATCH) != "delete"]
        if wanted and None not in (*known, *wanted) and len(set(map(repr, stated))) == len(stated):
            if any(known.count(name) > 1 for name in stated):
                raise StepError(
                    f"several entries of {format_path(path)} have the {key} that the patch gives",
                    "pick one with a path in fields, or replace the list with '- $patch: replace'",
                )
            return key
    return None


def _identifier(key: str | None, path: Path) -> Callable[..., str]:
    def identify(entry: Any, is_required: bool = False) -> str:
        identity = peek(entry, key) if key else entry
        if is_required and key and identity is None:
            raise StepError(f"an entry of {format_path(path)} in the patch has no {key}", "that list merges by it")
        return repr(identity)

    return identify


def _ordered(merged: list[Any], order: Sequence[Any], old: Sequence[Any], identify: Callable[..., str]) -> list[Any]:
    """The entries that `order` names follow it. Each other goes ahead of the next of those if it stood there before."""
    wanted, before = ({identify(e): i for i, e in reversed(list(enumerate(entries)))} for entries in (order, old))
    named = sorted((entry for entry in merged if identify(entry) in wanted), key=lambda e: wanted[identify(e)])
    others = [entry for entry in merged if identify(entry) not in wanted]
    others.sort(key=lambda entry: before.get(identify(entry), len(old)))
    result, done = [], 0
    for entry in named:
        while done < len(others) and before.get(identify(others[done]), len(old)) < before.get(identify(entry), -1):
            result.append(others[done])
            done += 1
        result.append(entry)
    return result + others[done:]
