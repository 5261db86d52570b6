"""Sets, appends to and removes fields by path.

A path is what the user wrote, and may reach many places. A place is the keys and indexes that lead to one value.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from postrender.data.access import peek
from postrender.data.paths import FieldPath, ListIndexes, find_overlap, format_path, parent_of
from postrender.data.values import Path, append_missing, describe
from postrender.edits.coercion import Coercion, follows_conventions
from postrender.edits.edit_order import remove_then_add
from postrender.edits.field_rules import PRUNED, conflicting_fields
from postrender.edits.within import edit_resource, record_neighbours
from postrender.errors import StepError
from postrender.kube.field_types import ANY, CUSTOM_RESOURCE, Field
from postrender.kube.kinds import is_secret
from postrender.kube.resource import Resource

_OVERLAP_FIX = "join them, or give each its own step"
_MOST_EXPLAINED_MISSES = 10
_LEADING_KEYS = ("jobTemplate", "metadata", "spec", "template")


class PathEdits:
    """The edits of one step. The values are raw, since their types depend on the resource."""

    def __init__(
        self,
        set: Mapping[FieldPath, Any],
        append: Mapping[FieldPath, Any],
        remove: Sequence[FieldPath],
        within: FieldPath | None,
    ) -> None:
        self.set = set
        self.append = append
        self.remove = remove
        self.within = within

    def check(self) -> None:
        """Refuses what is wrong for any resource."""
        if overlap := find_overlap([*self.set, *self.append]):
            raise StepError(f"the paths {overlap[0]} and {overlap[1]} overlap", _OVERLAP_FIX)
        # The kind is not known yet, but metadata is the same in all.
        coercion = Coercion(ANY if self.within else CUSTOM_RESOURCE)
        for path, value in self.set.items():
            coercion.coerce(value, path.outline)
        for path, entries in self.append.items():
            if entries is None:
                raise StepError(f"there is nothing to append to {path}", "list the entries")
            coercion.coerce(_as_list(entries), path.outline)
        for path in self.remove:
            coercion.check_path(path.outline)

    def outermost_fields(self) -> list[str] | None:
        """For each path, its first key past those that lead to a spec or to metadata. None if one has no such key."""
        fields = []
        for path in (*self.set, *self.append, *self.remove):
            key = next((segment for segment in path.segments if segment not in _LEADING_KEYS), None)
            if self.within or not isinstance(key, str):
                return None
            fields.append(key)
        return fields

    def apply(self, resource: Resource) -> bool:
        """Returns whether there was anything to edit."""
        editor = _Editor(self, resource)
        edit_resource(resource, self.within, editor.edit)
        return editor.has_applied


class _Editor:
    """Carries out the edits on one resource."""

    def __init__(self, edits: PathEdits, resource: Resource) -> None:
        self._edits = edits
        self._resource = resource
        self.has_applied = False

    def edit(self, original: Any, root: Field) -> Any:
        """Edits the resource's data, or that of an embedded text, which is None if the text is empty."""
        data = {} if original is None else original
        coercion = Coercion(root, existing=data)
        remove_then_add(
            lambda: self._remove(data, coercion),
            lambda: self._write(data, coercion),
            may_reorder=self._may_reorder(),
        )
        if self._edits.within and self._edits.remove:
            self._warn_of_dotted_keys(data)
        for warning in dict.fromkeys(coercion.warnings):
            self._resource.warn(warning, "unknown-field")
        if original is None and not data:
            return None
        return data

    def _warn_of_dotted_keys(self, data: Any) -> None:
        """Warns of each path to remove that misses its setting only because the dots are inside a key, or are not."""
        from postrender.edits.dotted_keys import spellings, split_at_dots

        known = spellings(data)
        written = {path.outline for path in (*self._edits.set, *self._edits.append)}
        for path in self._edits.remove:
            for twin in known.get(split_at_dots(path.outline), ()):
                if twin != path.outline and twin not in written and not path.names_entry:
                    fix = "name the key as it is written there"
                    if not is_secret(self._resource.kind):
                        fix = f"write {format_path(twin)}"
                    self._resource.warn(f"in {self._edits.within}, {path} is not removed; {fix}", "dotted-key")

    def _may_reorder(self) -> bool:
        for path in self._edits.remove:
            if any(isinstance(segment, int) for segment in path.segments):
                return False  # repeating a removal by index would remove another entry
        return bool(self._edits.remove and self._edits.append)

    def _remove(self, data: Any, coercion: Coercion) -> None:
        for path in self._edits.remove:
            coercion.check_path(path.outline)
            self.has_applied = True  # removing what is absent counts too
        indexes: ListIndexes = {}
        places = {place for path in self._edits.remove for place in path.locate(data, indexes=indexes)}
        # From last to first, so that one removal moves none of those to come.
        for place in sorted(places, reverse=True):
            parent = peek(data, *place[:-1])
            del parent[place[-1]]
            if not parent and self._prunes_parent(place):
                grandparent = peek(data, *place[:-2])
                del grandparent[place[-2]]

    def _prunes_parent(self, place: Path) -> bool:
        """Whether the map or list around `place` goes away with its last entry."""
        if self._edits.within or len(place) < 2:
            return False
        return place[-2] in PRUNED and follows_conventions(place)

    def _write(self, data: Any, coercion: Coercion) -> None:
        # All places are found before any changes, so that the order of the paths does not matter.
        places = self._locate(data)
        _refuse_nested(places)
        written = _by_prefix(places)
        for place, path in places.items():
            self.has_applied = True
            if path in self._edits.set:
                value = coercion.coerce(self._edits.set[path], place)
                parent_of(data, place)[place[-1]] = value
                if value is not None:
                    _remove_conflicting_fields(data, place, coercion.root, written)
            elif entries := coercion.coerce(_as_list(self._edits.append[path]), place):
                self._append(data, place, entries)

    def _locate(self, data: Any) -> dict[Path, FieldPath]:
        """Each place to set or append to, with the path that reaches it."""
        is_secret_value = self._edits.within is not None and is_secret(self._resource.kind)
        places: dict[Path, FieldPath] = {}
        indexes: ListIndexes = {}
        misses = 0
        for path in (*self._edits.set, *self._edits.append):
            found = path.locate(data, create=True, indexes=indexes)
            misses += not found
            if found:
                self._resource.record_found("path", path.text)
            elif misses <= _MOST_EXPLAINED_MISSES and not is_secret_value:  # neighbours would be parts of that value
                record_neighbours(self._resource, path, data, "path")
            for place in found:
                if places.setdefault(place, path) is not path:
                    raise _overlap_error(places[place], path, place)
        return places

    def _append(self, data: Any, place: Path, entries: list[Any]) -> None:
        parent = parent_of(data, place)
        existing = peek(data, *place)
        if existing is None:
            existing = []
            parent[place[-1]] = existing
        if not isinstance(existing, list):
            raise StepError(f"{format_path(place)} is {describe(existing)}, so nothing can be appended", "use 'set'")
        old_length = len(existing)
        append_missing(existing, entries)
        added = existing[old_length:]
        if added and place[-1] in ("args", "command") and _skips_flag_value(entries, added):
            self._resource.warn(
                f"a word that {format_path(place)} already has is skipped, so a flag may lack its value; use args",
                "repeated-flag",
            )


def _as_list(entries: Any) -> list[Any]:
    return entries if isinstance(entries, list) else [entries]


def _overlap_error(one: FieldPath, other: FieldPath, place: Path) -> StepError:
    return StepError(f"the paths {one} and {other} overlap at {format_path(place)}", _OVERLAP_FIX)


def _refuse_nested(places: Mapping[Path, FieldPath]) -> None:
    for place, path in places.items():
        for depth in range(len(place)):
            outer = place[:depth]
            if outer in places:
                raise _overlap_error(places[outer], path, place)


def _by_prefix(places: Iterable[Path]) -> dict[Path, list[Path]]:
    """The places at or inside each place."""
    inside: dict[Path, list[Path]] = {}
    for place in places:
        for length in range(1, len(place) + 1):
            inside.setdefault(place[:length], []).append(place)
    return inside


def _remove_conflicting_fields(data: Any, place: Path, root: Field, written: Mapping[Path, list[Path]]) -> None:
    """Removes the other members of each union on the way to `place`. Fails if the step itself has set one."""
    for depth, key in enumerate(place):
        parent_place = place[:depth]
        parent = peek(data, *parent_place)
        for name in conflicting_fields(root.at(parent_place), key, parent[key]):
            if parent.get(name) is None:
                continue
            for other in written.get((*parent_place, name), ()):
                if peek(data, *other) is not None:
                    raise StepError(f"{format_path(place[: depth + 1])} and {name} exclude each other", "set only one")
            del parent[name]


def _skips_flag_value(wanted: list[Any], added: list[Any]) -> bool:
    """Whether a wanted word that is no flag was left out."""
    values = Counter(str(word) for word in wanted if not str(word).startswith("-"))
    return bool(values - Counter(map(str, added)))
