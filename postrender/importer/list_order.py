"""The strategic patch that only changes the order of lists.

kustomize moves each entry that a patch names to the front, which no named transform does. That can be done apart.
"""

from collections.abc import Sequence
from typing import Any

from postrender.data.access import Map, peek
from postrender.edits.patches.strategic_merge import ORDER
from postrender.kube.field_types import Field, of_kind


def order_patch(resources: Sequence[Map], wanted: Sequence[Map]) -> Map:
    """What may give the lists of the resources the order that they have in `wanted`. Empty if they have it."""
    pairs = [pair for pair in zip(resources, wanted, strict=False) if pair[0] != pair[1]]
    if not pairs:
        return {}
    first = pairs[0][0]
    return _for_maps(pairs, of_kind(first["apiVersion"].rpartition("/")[0], first["kind"]))


def _for_maps(pairs: list[tuple[Map, Map]], field: Field) -> Map:
    patch: Map = {}
    for key in dict.fromkeys(key for old, _ in pairs for key in old):
        differing = [(old.get(key), new.get(key)) for old, new in pairs if old.get(key) != new.get(key)]
        child = field.child(key)
        if inner := _for_maps(_both(dict, differing), child):
            patch[key] = inner
        elif child.merge_key:
            order, entries = _for_lists(_both(list, differing), child.merge_key, child.child(0))
            patch |= {name: value for name, value in ((ORDER + key, order), (key, entries)) if value}
    return patch


def _for_lists(pairs: list[tuple[list[Any], list[Any]]], key: str, field: Field) -> tuple[list[Map], list[Map]]:
    """The order, and the patches for entries that have lists of their own to order."""
    order = []
    by_name: dict[Any, list[tuple[Any, Any]]] = {}
    for old_list, new_list in pairs:
        old, new = ({peek(entry, key): entry for entry in entries} for entries in (old_list, new_list))
        # What follows the last entry that moves need not be named.
        moved = [index for index, (one, other) in enumerate(zip(old, new, strict=False)) if one != other]
        order += list(new)[: moved[-1] + 1] if moved else []
        for name, entry in new.items():
            by_name.setdefault(name, []).append((old.get(name), entry))
    patches = [{key: name, **inner} for name in by_name if (inner := _for_maps(_both(dict, by_name[name]), field))]
    if order:  # kubectl wants it to have the patch's entries
        order += [patch[key] for patch in patches]
    return [{key: name} for name in dict.fromkeys(order)], patches


def _both(shape: type, pairs: list[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
    return [(old, new) for old, new in pairs if isinstance(old, shape) and isinstance(new, shape)]
