"""Merges fragments into data: plainly as RFC 7386 says, or by the identity of list entries and with unions."""

from collections.abc import Iterable
from typing import Any

from postrender.data.access import Map, get_map, get_maps, peek
from postrender.data.paths import format_path
from postrender.data.values import Path, copy, same
from postrender.errors import StepError
from postrender.kube import taints
from postrender.kube.field_types import Field
from postrender.kube.image_references import parse_image, try_image

# Removing the last entry takes these away. Any other empty map or list may have a meaning.
PRUNED = ("labels", "annotations", "tolerations", "env")

# What tells a list's entries apart, where that is not the name. Of several ways, the first that finds one holds.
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
_IMPLIED = {"protocol": "TCP"}
# Any one of these terms is enough, so one more would loosen the rule that the fragment means to impose.
_ALTERNATIVES = "NodeSelectorTerm"

# Fields of which only one may be set. None stands for all but the name.
_UNIONS: dict[str, tuple[str, ...] | None] = {
    **dict.fromkeys(("EnvVar", "EnvVarSource", "LifecycleHandler", "PodResourceClaim", "Volume", "VolumeProjection")),
    "EnvFromSource": ("configMapRef", "secretRef"),
    "IngressBackend": ("service", "resource"),
    "PodDisruptionBudgetSpec": ("minAvailable", "maxUnavailable"),
    "Probe": ("exec", "grpc", "httpGet", "tcpSocket"),
    "ServiceBackendPort": ("name", "number"),
    "VolumeMount": ("subPath", "subPathExpr"),
}
# A field that is allowed only while `type` has a certain value.
_TYPED_MEMBERS = {
    **dict.fromkeys(("AppArmorProfile", "SeccompProfile"), ("localhostProfile", "Localhost")),
    **dict.fromkeys(
        ("DaemonSetUpdateStrategy", "DeploymentStrategy", "StatefulSetUpdateStrategy"),
        ("rollingUpdate", "RollingUpdate"),
    ),
}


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


def conflicting_fields(field: Field, key: Any, value: Any) -> list[str]:
    """The fields of a record that cannot stay once `key` is set to `value`."""
    if value is None:
        return []
    if field.type in _TYPED_MEMBERS:
        member, needed = _TYPED_MEMBERS[field.type]
        return [member] if key == "type" and value != needed else []
    union = _UNIONS.get(field.type, ())
    members = [name for name in field.members if name != "name"] if union is None else union
    return [name for name in members if name != key] if key in members else []


def append_missing(entries: list[Any], new: Iterable[Any]) -> None:
    for entry in new:
        if not any(same(entry, old) for old in entries):
            entries.append(copy(entry))


def merge(target: Map, fragment: Map, field: Field, overwrite: bool = True) -> None:
    """Merges a checked fragment into `target`, whose type is `field`. Without `overwrite`, only fills what is unset."""
    for key, value in fragment.items():
        if value is None:
            if overwrite:
                target.pop(key, None)
            continue
        taken = [name for name in conflicting_fields(field, key, value) if target.get(name) is not None]
        if not overwrite and (taken or _is_ruled_out(target, key, field)):
            continue
        if _merge_member(target, key, value, field.child(key), overwrite):
            for name in taken:
                del target[name]


def check_fragment(value: Any, field: Field, path: Path = ()) -> None:
    """Refuses what cannot be merged, whatever the target."""
    if isinstance(value, list):
        ways = _identities(field.child(0))
        for index, entry in enumerate(value):
            if ways and not any(way[0] in entry and entry[way[0]] is not None for way in ways):
                raise StepError(
                    f"{format_path((*path, index))} has no {ways[0][0]}", "entries of this list are found by it"
                )
            if ways and _find(value[:index], entry, ways):
                raise StepError(f"{format_path((*path, index))} repeats an entry before it", "join the two")
            check_fragment(entry, field.child(index), (*path, index))
    elif isinstance(value, dict):
        for key, inner in value.items():
            if key.startswith("$"):
                raise StepError(
                    f"{format_path((*path, key))} is a directive of strategic patches",
                    "use patch: {strategic: ...}, or remove an entry with fields: {remove: [...]}",
                )
            if both := [name for name in conflicting_fields(field, key, inner) if value.get(name) is not None]:
                raise StepError(f"{format_path((*path, key))} and {both[0]} exclude each other", "keep one")
            check_fragment(inner, field.child(key), (*path, key))
        if field.type == "Toleration":
            _toleration(value)
        if field.type == "Container" and value.get("image") and not try_image(value["image"]):
            parse_image(value["image"])  # which says what is wrong


def _is_ruled_out(target: Map, key: str, field: Field) -> bool:
    return key in conflicting_fields(field, "type", target.get("type"))


def _merge_member(target: Map, key: str, value: Any, field: Field, overwrite: bool) -> bool:
    """Returns whether the member is there afterwards. One from which the fragment only removes is not created."""
    is_set = target.get(key) is not None
    merged: Any
    if isinstance(value, dict) and (field.is_map or isinstance(target.get(key), (dict, type(None)))):
        merged = get_map(target, key)
        was_filled = bool(merged)
        merge(merged, value, field, overwrite)
        if was_filled and not merged and key in PRUNED:
            del target[key]
    elif isinstance(value, list) and _merges(field.child(0), overwrite):
        merged = get_maps(target, key)
        _merge_entries(merged, value, field.child(0), overwrite)
    else:
        if overwrite or not is_set:
            target[key] = copy(value)
        return True
    if not is_set and (merged or value == {}):
        target[key] = merged
    return target.get(key) is not None


def _identities(entry: Field) -> list[tuple[str, ...]]:
    return _IDENTITIES.get(entry.type) or ([("name",)] if "name" in entry.members else [])


def _merges(entry: Field, overwrite: bool) -> bool:
    if _identities(entry) or entry.type in ("Toleration", "EnvFromSource"):
        return True
    return overwrite and bool(entry.members) and entry.type != _ALTERNATIVES


def _merge_entries(entries: list[Map], wanted: list[Map], field: Field, overwrite: bool) -> None:
    if field.type == "Toleration":
        present = [] if overwrite else [taints.reach(entry) for entry in entries]
        new = [
            entry for entry in map(_toleration, wanted) if not any(old.covers(taints.reach(entry)) for old in present)
        ]
        entries[:] = taints.add_tolerations(entries, new)
        return
    ways = _identities(field)
    for entry in wanted:
        found = _find(entries, entry, ways)
        for old in found:
            merge(old, entry, field, overwrite)
        if not found:
            created: Map = {}
            merge(created, entry, field)
            only_removes = created != entry and set(created) <= {key for way in ways for key in way}
            if not only_removes:
                append_missing(entries, [created])


def _find(entries: list[Map], wanted: Map, ways: list[tuple[str, ...]]) -> list[Map]:
    for way in ways:
        stated = {key: value for key in way if (value := _meaning(wanted, key)) is not None}
        found = [old for old in entries if all(_meaning(old, key) == value for key, value in stated.items())]
        if found and way[0] in stated:
            return found
    return []


def _meaning(entry: Map, key: str) -> Any:
    """A part of an entry's identity, whichever way it is spelled."""
    value = peek(entry, key) or _IMPLIED.get(key)
    return value.rstrip("/") if key == "mountPath" and isinstance(value, str) else value


def _toleration(entry: Map) -> Map:
    """The entry as it was written, once the API server would take it."""
    stated = {key: value for key, value in entry.items() if value is not None}
    if not any(stated.values()):
        raise StepError("a toleration is empty", "to tolerate every taint, write {operator: Exists}")
    taints.toleration({"operator": "Equal", **stated} if stated.get("key") else stated)
    is_keyless = stated.get("key", "") in ("", taints.ANY_TAINT)
    return taints.toleration(stated) if is_keyless else stated
