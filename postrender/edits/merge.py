"""Merges fragments into data: plainly as RFC 7386 says, or by the identity of list entries and with unions."""

from collections.abc import Hashable, Iterable
from typing import Any

from postrender.data.access import Map, get_map, get_maps, get_text, peek
from postrender.data.paths import format_path
from postrender.data.values import Path, append_missing, copy, hashable
from postrender.edits.field_rules import PRUNED, conflicting_fields, conflicts_in
from postrender.errors import StepError
from postrender.kube.field_types import Field

# What tells a list's entries apart, where that is not the name. Of several ways, the first that finds an entry is used.
_IDENTITIES: dict[str, list[tuple[str, ...]]] = {
    "ContainerPort": [("containerPort", "protocol"), ("name",)],
    "ContainerResizePolicy": [("resourceName",)],
    "DownwardAPIVolumeFile": [("path",)],
    "HostAlias": [("ip",)],
    "KeyToPath": [("path",)],
    "PodReadinessGate": [("conditionType",)],
    "TopologySpreadConstraint": [("topologyKey", "whenUnsatisfiable")],
    "VolumeDevice": [("devicePath",)],
    "VolumeMount": [("mountPath",)],
}
_IDENTITY_DEFAULTS = {"protocol": "TCP"}
# Any one of these terms is enough, so one more would loosen the rule that the fragment means to impose.
_ALTERNATIVES = "NodeSelectorTerm"


def merge_patch(target: Any, patch: Any) -> Any:
    """RFC 7386: maps merge, null deletes, and all else replaces. Changes neither argument."""
    if not isinstance(patch, dict):
        return copy(patch)
    result = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = merge_patch(result.get(key), value)
    return result


def merge(target: Map, fragment: Map, field: Field, overwrite: bool = True) -> None:
    """Merges a checked fragment into `target`, whose type is `field`. Without `overwrite`, only fills what is unset."""
    for key, value in fragment.items():
        if value is None:
            if overwrite:
                target.pop(key, None)
            continue
        conflicts = conflicts_in(target, field, key, value)
        if not overwrite and (conflicts or _is_ruled_out_by_type(target, key, field)):
            continue
        if _merge_member(target, key, value, field.child(key), overwrite):
            for name in conflicts:
                del target[name]


def check_fragment(value: Any, field: Field, path: Path = ()) -> None:
    """Refuses what cannot be merged, whatever the target."""
    if isinstance(value, list):
        _check_list(value, field, path)
    elif isinstance(value, dict):
        _check_map(value, field, path)


def _check_list(entries: list[Any], field: Field, path: Path) -> None:
    identities = _identities(field.child(0))
    main_keys = [keys[0] for keys in identities]
    earlier = _EntryIndex([], identities)
    for index, entry in enumerate(entries):
        entry_path = (*path, index)
        if identities:
            if all(peek(entry, key) is None for key in main_keys):
                message = f"{format_path(entry_path)} has no {main_keys[0]}"
                raise StepError(message, "entries of this list are found by it")
            if earlier.find(entry):
                raise StepError(f"{format_path(entry_path)} repeats an entry before it", "join the two")
            earlier.add(entry)
        check_fragment(entry, field.child(index), entry_path)


def _check_map(record: Map, field: Field, path: Path) -> None:
    for key, value in record.items():
        if key.startswith("$"):
            raise StepError(
                f"{format_path((*path, key))} is a directive of strategic patches",
                "use patch: {strategic: ...}, or remove an entry with fields: {remove: [...]}",
            )
        if conflicts := conflicts_in(record, field, key, value):
            raise StepError(f"{format_path((*path, key))} and {conflicts[0]} exclude each other", "keep one")
        check_fragment(value, field.child(key), (*path, key))
    if field.type == "Toleration":
        _checked_toleration(record)
    if field.type == "Container" and record.get("image"):
        from postrender.kube.images.image_references import parse_image, try_image

        if not try_image(record["image"]):
            parse_image(record["image"])  # which says what is wrong


def _is_ruled_out_by_type(target: Map, key: str, field: Field) -> bool:
    return key in conflicting_fields(field, "type", target.get("type"))


def _merge_member(target: Map, key: str, value: Any, field: Field, overwrite: bool) -> bool:
    """Returns whether the member is there afterwards. One from which the fragment only removes is not created."""
    old = target.get(key)
    merged: Any
    if isinstance(value, dict) and (field.is_map or old is None or isinstance(old, dict)):
        merged = get_map(target, key)
        had_entries = bool(merged)
        merge(merged, value, field, overwrite)
        if had_entries and not merged and key in PRUNED:
            del target[key]
    elif isinstance(value, list) and _merges_by_entry(field.child(0), overwrite):
        merged = get_maps(target, key)
        _merge_entries(merged, value, key, field.child(0), overwrite)
    else:
        if overwrite or old is None:
            target[key] = copy(value)
        return True
    if old is None and (merged or value == {}):
        target[key] = merged
    return target.get(key) is not None


def _identities(entry_field: Field) -> list[tuple[str, ...]]:
    """The sets of keys by which entries of this type can be found. The first key of a set must be stated."""
    if entry_field.type in _IDENTITIES:
        return _IDENTITIES[entry_field.type]
    if "name" in entry_field.members:
        return [("name",)]
    return []


def _merges_by_entry(entry_field: Field, overwrite: bool) -> bool:
    """False for a list that counts as one value."""
    if _identities(entry_field) or entry_field.type in ("Toleration", "EnvFromSource"):
        return True
    return overwrite and bool(entry_field.members) and entry_field.type != _ALTERNATIVES


def _merge_entries(entries: list[Map], wanted: list[Map], key: str, field: Field, overwrite: bool) -> None:
    """Merges into the list under `key`, whose entries have the type `field`."""
    if field.type == "Toleration":
        _merge_tolerations(entries, wanted, overwrite)
        return
    identities = _identities(field)
    identity_keys = {name for names in identities for name in names}
    index = _EntryIndex(entries, identities)
    new: list[Map] = []
    for entry in wanted:
        found = index.find(entry)
        for old in found:
            merge(old, entry, field, overwrite)
            index.add(old)  # a port that was found by its name may have another number now
        if not found:
            created: Map = {}
            merge(created, entry, field)
            only_removes = created != entry and set(created) <= identity_keys
            if not only_removes:
                new.append(created)
                index.add(created)
    if field.type == "EnvVar":
        from postrender.edits.env_order import with_new_variables

        entries[:] = with_new_variables(entries, new)
    elif key == "initContainers":
        entries[:] = _with_init_containers(entries, new, wanted)
    else:
        append_missing(entries, new)


def _with_init_containers(old: list[Map], new: list[Map], listed: list[Map]) -> list[Map]:
    """They run in order, so a new one goes ahead of all that the fragment lists after it."""
    old_indexes = {get_text(container, "name"): index for index, container in enumerate(old)}
    indexes = {}
    earliest = len(old)
    for container in reversed(listed):
        name = get_text(container, "name")
        earliest = min(earliest, old_indexes.get(name, earliest))
        indexes[name] = earliest
    ahead_of: dict[int, list[Map]] = {}
    for container in new:
        ahead_of.setdefault(indexes[get_text(container, "name")], []).append(container)
    result = []
    for index, container in enumerate(old):
        result += [*ahead_of.get(index, ()), container]
    return result + ahead_of.get(len(old), [])


def _merge_tolerations(entries: list[Map], wanted: list[Map], overwrite: bool) -> None:
    from postrender.edits.toleration_lists import add_tolerations, uncovered

    new = [_checked_toleration(entry) for entry in wanted]
    if not overwrite:
        new = uncovered(new, entries)
    entries[:] = add_tolerations(entries, new)


class _EntryIndex:
    """Finds the entries of a list by their identities."""

    def __init__(self, entries: Iterable[Map], identities: list[tuple[str, ...]]) -> None:
        self._identities = identities
        self._by_main_key: dict[Hashable, dict[int, Map]] = {}  # the entries go by id(), so that each is there once
        for entry in entries:
            self.add(entry)

    def add(self, entry: Map) -> None:
        for keys in self._identities:
            self._by_main_key.setdefault(self._main_key(entry, keys), {})[id(entry)] = entry

    def find(self, wanted: Map) -> list[Map]:
        """The entries that agree with `wanted` in as much of an identity as it states."""
        for keys in self._identities:
            stated_keys = [key for key in keys if _identity_value(wanted, key) is not None]
            if keys[0] not in stated_keys:
                continue
            found = []
            for entry in self._by_main_key.get(self._main_key(wanted, keys), {}).values():
                if all(_identity_value(entry, key) == _identity_value(wanted, key) for key in stated_keys):
                    found.append(entry)
            if found:
                return found
        return []

    @staticmethod
    def _main_key(entry: Map, keys: tuple[str, ...]) -> Hashable:
        return keys[0], hashable(_identity_value(entry, keys[0]))


def _identity_value(entry: Map, key: str) -> Any:
    """A part of an entry's identity, however it is written."""
    value = peek(entry, key) or _IDENTITY_DEFAULTS.get(key)
    if key == "mountPath" and isinstance(value, str):
        return value.rstrip("/")
    return value


def _checked_toleration(entry: Map) -> Map:
    """The entry as it was written, but completed if it has no key. Refuses what the API server would."""
    from postrender.kube import taints

    stated = {key: value for key, value in entry.items() if value is not None}
    if not any(stated.values()):
        raise StepError("a toleration is empty", "to tolerate every taint, write {operator: Exists}")
    if stated.get("key"):
        taints.toleration({"operator": "Equal", **stated})  # in a pod spec, Equal is the default
    if taints.stated_key(stated):
        return stated
    return taints.toleration(stated)
