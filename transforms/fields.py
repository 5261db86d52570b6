from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from postrender.api import PathOption, RawValue, Resource, StepError, Target, Transform
from postrender.data.access import peek
from postrender.data.paths import FieldPath, format_path, parent_of
from postrender.data.values import Path, describe
from postrender.edits.coercion import Coercion, follows_conventions
from postrender.edits.merge import PRUNED, append_missing, conflicting_fields
from postrender.edits.within import edit_resource, note_neighbours
from postrender.kube.field_types import ANY, CUSTOM_RESOURCE, Field
from postrender.kube.secrets import is_secret

_OVERLAP_FIX = "join them, or give each its own step"


class Fields(Transform):
    """Set, append to or remove fields by path, in any resource.

    A path is like `spec.ports[name=http].port`, `webhooks[*].failurePolicy`, `data["a.yaml"]`, `args[0]` or
    `verbs[=delete]`. Missing maps are created, but never a list entry: a path to set or append to that names one must
    find it. Where Kubernetes wants a string, a value is written as typed.

    Options:
        set: Paths and values. Each replaces the whole value, and removes the other members of a union. Paths must
            not overlap.
        append: Paths to lists, and the entries to add last. Equal entries are skipped.
        remove: Paths. Runs first. What is absent is no error. Removing by index removes again on a second run.
        within: The path of a string that holds YAML or JSON, to edit in place of the resource. A Secret's data is
            decoded and encoded again.

    Example:
        fields: {set: {"spec.ports[name=http].port": 8080}, remove: [spec.clusterIP]}
        ---
        apiVersion: v1
        kind: Service
        metadata: {name: web}
        spec:
          clusterIP: None
          ports:
          - name: http
            port: 80
    """

    needs_any = ("set", "append", "remove")
    miss_reason = "nothing at the step's paths"

    set: Mapping[PathOption, RawValue] = {}
    append: Mapping[PathOption, RawValue] = {}
    remove: Sequence[PathOption] = ()
    within: PathOption | None = None

    def validate(self) -> None:
        for one, other in combinations([*self.set, *self.append], 2):
            if one.overlaps(other):
                raise StepError(f"the paths {one} and {other} overlap", _OVERLAP_FIX)
        # The kind is not known yet, but metadata is the same in all.
        coercion = Coercion(ANY if self.within else CUSTOM_RESOURCE)
        for path, value in self.set.items():
            coercion.coerce(value, path.outline)
        for path, entries in self.append.items():
            if entries is None:
                raise StepError(f"there is nothing to append to {path}", "list the entries")
            coercion.coerce(_listed(entries), path.outline)
        for path in self.remove:
            coercion.check_path(path.outline)

    def targets(self) -> Sequence[Target]:
        paths = [Target("path", path.text) for path in (*self.set, *self.append) if path.names_entry]
        return [*paths, Target("string", self.within.text, required=False)] if self.within else paths

    def apply(self, resource: Resource) -> bool:
        reached = []

        def edit(data: Any, root: Field) -> Any:
            coercion = Coercion(root)
            edited = {} if data is None else data
            # An entry that is removed and appended again moves last. A second round settles that, so a rerun is idle.
            by_index = any(isinstance(segment, int) for path in self.remove for segment in path.segments)
            for _ in range(2 if self.remove and self.append and not by_index else 1):
                self._remove(edited, coercion)
                reached.append(self._write(edited, coercion, resource))
            for doubt in dict.fromkeys(coercion.warnings):
                resource.warn(doubt)
            return edited if edited or data is not None else None

        edit_resource(resource, self.within, edit)
        return any(reached)

    def _remove(self, data: Any, coercion: Coercion) -> None:
        for path in self.remove:
            coercion.check_path(path.outline)
        # From last to first, so that one removal moves none of those to come.
        for place in sorted({place for path in self.remove for place in path.locate(data)}, reverse=True):
            parent = peek(data, *place[:-1])
            del parent[place[-1]]
            if not parent and not self.within and len(place) > 1 and place[-2] in PRUNED and follows_conventions(place):
                del peek(data, *place[:-2])[place[-2]]

    def _write(self, data: Any, coercion: Coercion, resource: Resource) -> bool:
        """Finds all places before it changes any, so that the order of the paths does not matter."""
        places: dict[Path, FieldPath] = {}
        for path in (*self.set, *self.append):
            found = path.locate(data, create=True)
            if found:
                resource.record_found("path", path.text)
            elif not (self.within and is_secret(resource.kind)):  # the neighbours would be parts of its value
                note_neighbours(resource, path, data, "path")
            for place in found:
                _claim(places, place, path)
        for place, path in places.items():
            if outer := next((places[place[:end]] for end in range(len(place)) if place[:end] in places), None):
                raise StepError(f"the paths {outer} and {path} overlap at {format_path(place)}", _OVERLAP_FIX)
        for place, path in places.items():
            if path in self.set:
                _set(data, place, coercion.coerce(self.set[path], place), coercion.root, places)
            elif entries := coercion.coerce(_listed(self.append[path]), place):
                _append(data, place, entries, resource)
        return bool(places or self.remove)


def _listed(entries: Any) -> list[Any]:
    return entries if isinstance(entries, list) else [entries]


def _claim(places: dict[Path, FieldPath], place: Path, path: FieldPath) -> None:
    if places.setdefault(place, path) is not path:
        raise StepError(f"the paths {places[place]} and {path} overlap at {format_path(place)}", _OVERLAP_FIX)


def _set(data: Any, place: Path, value: Any, root: Field, places: Mapping[Path, FieldPath]) -> None:
    parent_of(data, place)[place[-1]] = value
    for depth, key in enumerate(place if value is not None else ()):
        parent = peek(data, *place[:depth])
        for rival in conflicting_fields(root.at(place[:depth]), key, parent[key]):
            if parent.get(rival) is None:
                continue
            if any(
                other[: depth + 1] == (*place[:depth], rival) and peek(data, *other) is not None for other in places
            ):
                raise StepError(f"{format_path(place[: depth + 1])} and {rival} exclude each other", "set only one")
            del parent[rival]


def _append(data: Any, place: Path, entries: list[Any], resource: Resource) -> None:
    parent, existing = parent_of(data, place), peek(data, *place)
    if existing is None:
        existing = parent[place[-1]] = []
    if not isinstance(existing, list):
        raise StepError(f"{format_path(place)} is {describe(existing)}, so nothing can be appended", "use 'set'")
    count = len(existing)
    append_missing(existing, entries)
    added = existing[count:]
    values = [word for word in entries if not str(word).startswith("-")] if place[-1] in ("args", "command") else []
    if added and any(added.count(word) < values.count(word) for word in values):
        resource.warn(
            f"a word that {format_path(place)} already has is skipped, so a flag may lack its value; use args"
        )
