"""Puts masks over the values of Secrets on both sides of a diff.

Each mask carries a tag that numbers the value under it. Masked texts therefore differ exactly where the real ones do,
and can be compared as they are. `remove_tags` takes the tags off for printing.
"""

import os
import re
from collections.abc import Iterable, Sequence

from postrender.data.values import freeze
from postrender.diff.sensitive_values import find_sensitive
from postrender.diff.side import Location, Mask, Side
from postrender.kube.secrets import MASK
from postrender.yamltext.tree import Node

_TAG = f"~{os.urandom(8).hex()}~"  # random, so that no input has it
_ANCHOR = re.compile(r"(?:!\S*\s+)?(?P<anchor>&[\w-]+)")


def remove_tags(text: str) -> str:
    return re.sub(_TAG + r"[0-9]+~", "", text)


def has_mask(text: str) -> bool:
    return _TAG in text


def mask_secrets(sides: Sequence[Side], resources: Iterable[Sequence[Location]]) -> None:
    """Sets the masks of a document's one or two sides, the old one first. Each resource is given by its locations."""
    sensitive = find_sensitive(sides, resources)
    values_by_side = [{freeze(node.value) for node in sensitive[side].scalars} for side in sides]
    numbers = {value: number for number, value in enumerate(set().union(*values_by_side))}

    for side, side_name in zip(sides, ("before", "after"), strict=False):
        masks = [Mask(start, end, MASK) for start, end in sensitive[side].in_comments]
        scalars_by_start = {node.start: node for node in sensitive[side].scalars}  # each only once
        for node in scalars_by_start.values():
            value = freeze(node.value)
            is_on_every_side = all(value in values for values in values_by_side)
            shown = MASK if is_on_every_side else f"{MASK} ({side_name})"
            masks.append(_mask_scalar(side, node, f'"{shown}{_TAG}{numbers[value]}~"'))
        side.masks = sorted(masks, key=lambda mask: (mask.start, -mask.end))


def _mask_scalar(side: Side, node: Node, text: str) -> Mask:
    """The scalar's anchor stays, so that the masked text can still be parsed."""
    if found := _ANCHOR.match(side.tree.text, node.start, node.end):
        text = f"{found['anchor']} {text}"
    return Mask(node.start, node.end, text)
