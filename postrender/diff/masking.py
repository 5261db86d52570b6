"""Puts masks over the values of Secrets on both sides of a diff.

Each mask carries a tag that numbers the value under it. Masked texts therefore differ exactly where the real ones do,
and can be compared as they are. difference.py takes the tags off for printing.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from postrender.data.values import freeze
from postrender.diff.sensitive_values import find_sensitive
from postrender.diff.side import Location, Mask, Side
from postrender.kube.secrets import MASK
from postrender.yamltext.tree import Node

Value = TypeVar("Value")

_TAG = f"t{os.urandom(8).hex()}"  # random, so that no input has it; it must be fit for an anchor's name too
_TAGGED = re.compile(_TAG + "[0-9]+t")


def remove_tags(text: str) -> str:
    return _TAGGED.sub("", text)


def has_mask(text: str) -> bool:
    return _TAG in text


def mask_secrets(sides: Sequence[Side], resources: Iterable[Sequence[Location]]) -> None:
    """Sets the masks of a document's one or two sides, the old one first. Each resource is given by its locations."""
    sensitive = find_sensitive(sides, resources)
    values_by_side = [{freeze(node.value) for node in sensitive[side].scalars} for side in sides]
    tags = _assign_tags(set().union(*values_by_side))
    anchor_tags = _assign_tags(set().union(*(parts.anchor_names for parts in sensitive.values())))
    anchor_names = {name: f"hidden{tag}" for name, tag in anchor_tags.items()}

    for side, side_name in zip(sides, ("before", "after"), strict=False):
        parts = sensitive[side]
        anchored = set(side.tree.aliases.values())
        masks = []
        for node in {node.start: node for node in parts.scalars}.values():  # each only once
            value = freeze(node.value)
            is_on_every_side = all(value in values for values in values_by_side)
            shown = MASK if is_on_every_side else f"{MASK} ({side_name})"
            anchor = _anchor(side, node, anchor_names) if node.index in anchored else ""
            masks.append(Mask(node.start, node.end, f'{anchor}"{shown}{tags[value]}"'))
        masks += [Mask(start, end, MASK) for start, end in parts.in_comments]
        masks += [Mask(start, end, "") for start, end in parts.yaml_tags]
        if anchor_names:
            masks += _renamed_anchors(side, anchor_names)
        side.masks = sorted(masks, key=lambda mask: (mask.start, -mask.end))


def _assign_tags(values: Iterable[Value]) -> dict[Value, str]:
    return {value: f"{_TAG}{number}t" for number, value in enumerate(values)}


def _anchor(side: Side, node: Node, new_names: dict[str, str]) -> str:
    """A masked scalar keeps its anchor for the aliases, so that the masked text can still be parsed."""
    for found in side.source_map.properties(node.start, node.end):
        if found[0].startswith("&"):
            name = found[0][1:]
            return f"&{new_names.get(name, name)} "
    return ""


def _renamed_anchors(side: Side, new_names: dict[str, str]) -> Iterator[Mask]:
    for found in side.source_map.properties(0, len(side.tree.text)):
        sign, name = found[0][0], found[0][1:]
        if sign != "!" and name in new_names:
            yield Mask(found.start(), found.end(), sign + new_names[name])
