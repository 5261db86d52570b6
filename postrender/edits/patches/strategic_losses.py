"""Tells where a strategic patch does what kubectl does, but loses something that its author probably wanted."""

from collections.abc import Iterator, Sequence
from typing import Any

from postrender.data.access import Map, peek
from postrender.data.paths import format_path
from postrender.data.values import Path, hashable
from postrender.edits.env_order import describe_forward_reference, forward_references

# Lists that patches usually mean to extend, although their entries have no name.
_ADDITIVE = ("tolerations", "envFrom")
_MOST_SHOWN = 3


def replaced_list_losses(old: Sequence[Any], new: Sequence[Any], path: Path) -> Iterator[str]:
    """For a list without a merge key. Quiet if the patch looks like the whole list as it should be."""
    if not new or not all(isinstance(entry, dict) for entry in (*old, *new)):
        return
    new_by_name = {_name(entry): entry for entry in new if _name(entry) is not None}
    new_entries = {hashable(entry) for entry in new}
    edits_in_place = not new_by_name and len(new) == len(old) and path[-1] not in _ADDITIVE
    lost_fields: list[Path] = []
    dropped = 0
    for index, entry in enumerate(old):
        if hashable(entry) in new_entries:
            continue
        successor = new[index] if edits_in_place else new_by_name.get(_name(entry))
        if successor is None:
            dropped += 1
        else:
            lost_fields += _missing_fields(entry, successor, (path[-1], index))
    replaced = f"{format_path(path)} has no merge key, so the patch replaces it whole"
    fix = "edit it with fields, or add '- $patch: replace' if that is meant"
    if lost_fields:
        shown = ", ".join(map(format_path, lost_fields[:_MOST_SHOWN]))
        yield f"{replaced} and loses {shown}{' and more' if lost_fields[_MOST_SHOWN:] else ''}; {fix}"
    elif dropped and dropped == len(old):
        yield f"{replaced} and keeps none of its entries; {fix}"


def port_losses(old: Map, patch: Map, path: Path) -> Iterator[str]:
    """For an entry of a list of ports, which merges by the number alone."""
    before, after = old.get("protocol") or "TCP", patch.get("protocol")
    is_same_port = patch.get("name") is not None and patch["name"] == old.get("name")
    if after and after != before and not is_same_port:
        yield (
            f"ports merge by number alone, so the patch turns {format_path(path)} from {before} into {after}; "
            "to have both, use fields with 'append'"
        )


def deleted_port_losses(deleted: Sequence[Map], deletion: Map, path: Path) -> Iterator[str]:
    """For the ports that one entry with `$patch: delete` finds by their number."""
    protocol = deletion.get("protocol")
    if protocol and any((peek(port, "protocol") or "TCP") != protocol for port in deleted):
        yield (
            f"ports are found by number alone, so the patch deletes more of {format_path(path)} than {protocol}; "
            "use fields with 'remove'"
        )


def outranked_variables(env: Sequence[Any], patch: Sequence[Any], path: Path) -> Iterator[str]:
    """The patch edits the first entry of a name, and the container gets the last."""
    copies: dict[Any, list[Any]] = {}
    for entry in env:
        copies.setdefault(hashable(peek(entry, "name")), []).append(entry)
    for entry in patch:
        found = copies.get(hashable(peek(entry, "name")), [])
        if found and found[0] != found[-1]:
            yield (
                f"{format_path(path)} has {entry['name']} more than once, and the patch edits the first, "
                "which the last overrides; use env with 'set'"
            )


def broken_references(old: Sequence[Any], new: Sequence[Any], path: Path) -> Iterator[str]:
    """The references between variables that the patched `env` has in the wrong order, and the old one had not."""
    if not all(_is_variable(entry) for entry in (*old, *new)):
        return
    known = set(forward_references(old))
    for user, used in forward_references(new):
        if (user, used) not in known:
            fix = f"list {used} ahead of {user} in the patch, or use env with 'set'"
            yield f"in {format_path(path)}, {describe_forward_reference(user, used)}; {fix}"


def _is_variable(entry: Any) -> bool:
    return isinstance(peek(entry, "name"), str) and not isinstance(entry.get("value"), (dict, list))


def _name(entry: Map) -> str | None:
    """What a reader would know the entry by."""
    for keys in (("name",), ("metadata", "name"), ("key",)):
        if isinstance(name := peek(entry, *keys), str):
            return name
    if "verbs" in entry:  # a rule of a role
        return repr([entry.get(key) for key in ("apiGroups", "resources", "nonResourceURLs")])
    return None


def _missing_fields(old: Map, new: Map, path: Path) -> Iterator[Path]:
    for key, value in old.items():
        if key not in new:
            if value not in (None, "", [], {}):
                yield (*path, key)
        elif isinstance(value, dict) and isinstance(new[key], dict):
            yield from _missing_fields(value, new[key], (*path, key))
