"""Strategic merge patches, with the results and the list order of kustomize, whose merge is not kubectl's.

A list that merges has the patch's entries first. Any other is replaced as it is written, and so is each list of a
custom resource. Entries that share a key collapse, also in lists that the patch does not name.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from postrender.data.access import Map, get_text, peek
from postrender.data.paths import format_path
from postrender.data.raw import plain
from postrender.data.values import Path, describe
from postrender.edits.coercion import Coercion
from postrender.edits.patches.strategic_merge import PATCH, check_directives
from postrender.edits.within import edit_resource
from postrender.errors import StepError
from postrender.kube.field_types import ANY, CUSTOM_RESOURCE, Field
from postrender.kube.resource import Resource

_ABSENT: Any = object()
_SECOND_KEYS = {"port": "protocol", "containerPort": "protocol", "topologyKey": "whenUnsatisfiable"}
# kustomize has the schema of Kubernetes 1.21, and replaces the lists that came later.
_NEWER_LISTS = ("resourceClaims", "schedulingGates", "matchConditions", "variables")

_Identity = dict[str, str]  # the merge keys that an entry states


def check_patch(raw: Any) -> None:
    """Refuses what is wrong for any resource."""
    if not isinstance(raw, dict):
        raise StepError(f"a patch is a map, not {describe(plain(raw))}", "operations go under patch: {json: ...}")
    if raw.get(PATCH) == "delete":
        raise StepError("the patch deletes the whole resource", "write a 'drop' step")
    check_directives(plain(raw))


def apply_as_kustomize(resource: Resource, raw: Map) -> None:
    def edit(data: Any, root: Field) -> Any:
        patch = Coercion(root).coerce(raw)
        merged = _merge(data, patch, ANY if root == CUSTOM_RESOURCE else root, ())
        # Even a patch that replaces the whole resource leaves its identity.
        metadata = {key: data["metadata"][key] for key in ("name", "namespace") if peek(data, "metadata", key)}
        identity = {"apiVersion": resource.api_version, "kind": resource.kind}
        return identity | merged | {"metadata": _keeping(merged.get("metadata", {}), metadata)}

    edit_resource(resource, None, edit)


def _keeping(new: Map, old: Map) -> Map:
    return new | {key: value for key, value in old.items() if key not in new}


def _merge(old: Any, patch: Any, field: Field, path: Path) -> Any:
    if patch is None:
        return _ABSENT
    shapes = {_shape(value) for value in (old, patch) if value is not None and value is not _ABSENT}
    if len(shapes) > 1:
        raise StepError(f"{format_path(path)} is {describe(old)}, but the patch has {describe(patch)}")
    if dict in shapes:
        return _merge_map(old, patch, field, path)
    if list in shapes and field.merge_key is not None and path[-1] not in _NEWER_LISTS:
        return _merge_list(old, patch, field, path)
    return old if patch is _ABSENT else patch


def _shape(value: Any) -> type:
    return type(value) if isinstance(value, (dict, list)) else object


def _merge_map(old: Any, patch: Any, field: Field, path: Path) -> Any:
    patch = {} if patch is _ABSENT else dict(patch)
    directive = patch.pop(PATCH, "merge")
    if directive == "delete":
        return _ABSENT
    if directive == "replace" or not isinstance(old, dict):
        old = {}
    result = {}
    for key in old | patch:
        value = _merge(old.get(key, _ABSENT), patch.get(key, _ABSENT), field.child(key), (*path, key))
        if value is not _ABSENT:
            result[key] = value
    return result


def _merge_list(old: Any, patch: Any, field: Field, path: Path) -> Any:
    patch = [] if patch is _ABSENT else patch
    markers = [entry for entry in patch if isinstance(entry, dict) and list(entry) == [PATCH]]
    patch = [entry for entry in patch if entry not in markers]
    if {PATCH: "delete"} in markers:
        return _ABSENT
    is_new = {PATCH: "replace"} in markers or not isinstance(old, list)
    if not field.merge_key:
        return list({repr(entry): entry for entry in (*patch, *([] if is_new else old))}.values())

    keys = [key for key in (field.merge_key, _SECOND_KEYS.get(field.merge_key)) if key]
    if any(peek(entry, keys[0]) is None for entry in patch):
        raise StepError(f"an entry of {format_path(path)} in the patch has no {keys[0]}", "that list merges by it")
    if not is_new and any(peek(entry, keys[0]) is None for entry in old):
        return old if not patch else patch + old
    return _merge_entries(list(patch if is_new else old), patch, keys, field.child(0), path, is_new)


def _merge_entries(
    old: list[Any], patch: list[Any], keys: list[str], field: Field, path: Path, is_new: bool
) -> list[Any]:
    """Merges the entries of each identity, and then lays the old entries, as they are now, over the results."""
    identities = _completed([_identity(entry, keys) for entry in (*patch, *old)], keys[0])
    olds, patches, result = (_Entries(entries, keys[0]) for entries in (old, patch, []))
    keys = [key for key in keys if any(key in identity for identity in identities)]
    for identity in identities:
        old_place, patch_place = olds.first(identity), patches.first(identity)
        if old_place is None and patch_place is None:
            continue
        entry = _ABSENT if patch_place is None else patches.at[patch_place]
        before = _ABSENT if old_place is None or is_new else olds.at[old_place]
        merged = _merge(before, entry, field, (*path, len(result.at)))
        if merged is _ABSENT:
            if len(identity) == len(keys):
                olds.remove(identity)
            continue
        # An entry's own `$patch: replace` has no effect, since the old entry is laid over it.
        if old_place is not None and (is_new or peek(entry, PATCH) != "replace"):
            olds.at[old_place] = merged
        result.append(merged)

    for entry in olds.at.values():
        identity = _identity(entry, keys)
        place = result.first(identity) if len(keys) == 1 else None
        if place is None:
            result.remove(identity)
            result.append(entry)
        else:
            result.at[place] = entry
    return list(result.at.values())


def _identity(entry: Map, keys: Sequence[str]) -> _Identity:
    return {key: get_text(entry, key) for key in keys if entry.get(key) not in (None, "")}


def _completed(identities: list[_Identity], key: str) -> list[_Identity]:
    """The distinct ones. One that has only `key` takes its second key from another."""
    with_both = {identity.get(key): identity for identity in reversed(identities) if len(identity) > 1}
    complete = [
        identity if len(identity) > 1 else with_both.get(identity.get(key), identity) for identity in identities
    ]
    return list({tuple(identity.items()): identity for identity in complete}.values())


class _Entries:
    """A list whose entries are found by their identity, and keep their places when others are removed."""

    def __init__(self, entries: list[Any], key: str) -> None:
        self.at: dict[int, Any] = {}
        self._key = key
        self._places: dict[str, list[int]] = {}  # by the text of `key`
        self._new_places = count()
        for entry in entries:
            self.append(entry)

    def append(self, entry: Map) -> None:
        place = next(self._new_places)
        self.at[place] = entry
        self._places.setdefault(get_text(entry, self._key), []).append(place)

    def first(self, identity: _Identity) -> int | None:
        return next(self._matching(identity), None)

    def remove(self, identity: _Identity) -> None:
        for place in self._matching(identity):
            del self.at[place]

    def _matching(self, identity: _Identity) -> Iterator[int]:
        for place in self._places.get(identity.get(self._key, ""), ()):
            if place in self.at and all(get_text(self.at[place], key) == text for key, text in identity.items()):
                yield place
