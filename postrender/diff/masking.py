"""Covers the values of Secrets in both versions of a document, by their places in the parse tree.

Each mask carries a tag that numbers the value under it. Masked texts therefore differ exactly where the real ones do,
and can be compared as they are. `untagged` takes the tags off for printing.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from postrender.data.values import Path, freeze
from postrender.diff.masked_document import Mask, MaskedDocument
from postrender.kube import secrets
from postrender.kube.resource import members
from postrender.yamltext.tree import ALIAS, Node

_TAG = f"~{os.urandom(8).hex()}~"  # random, so that no input has it
_ANCHOR = re.compile(r"(?:!\S*\s+)?(&[\w-]+)")
# Hiding a copy of such a value would tell more about the Secret than showing it.
_COMMONPLACE = frozenset(("true", "false", "True", "False", "0", "1"))
_SHORTEST_PART = 6  # a shorter value is in longer texts by chance


class Place(NamedTuple):
    """A resource in one version of its document."""

    version: MaskedDocument
    path: Path


def untagged(text: str) -> str:
    return re.sub(_TAG + r"[0-9]+~", "", text)


def has_mask(text: str) -> bool:
    return _TAG in text


def mask_secrets(versions: Sequence[MaskedDocument], resources: Iterable[Sequence[Place]]) -> None:
    """Sets the masks of a document's one or two versions. Each resource comes with its places in them."""
    types = {version: dict(members(version.tree.value)) for version in versions}
    hidden: dict[MaskedDocument, list[Node]] = {version: [] for version in versions}
    for places in resources:
        # What is a Secret before or after the steps counts as one in both versions.
        found = [types[version].get(path) or ("", "") for version, path in places]
        api_version = next((api_version for api_version, kind in found if secrets.is_secret(kind)), None)
        values = {place: list(_values(place.version, place.version.node(place.path), api_version)) for place in places}
        telling = set(secrets.revealing_texts(node.value for nodes in values.values() for node in nodes)) - _COMMONPLACE
        for place, nodes in values.items() if telling else ():
            nodes += _copies(place, values, telling)
            place.version.masks += _in_comments(place, telling)
        for place, nodes in values.items():
            hidden[place.version] += nodes
    _add_aliased(hidden)
    _cover(hidden)


def _values(version: MaskedDocument, node: Node, api_version: str | None = None) -> Iterator[Node]:
    """The secret scalars in a node. With `api_version` the node is a Secret resource, whatever it says itself."""
    if api_version is None and not (isinstance(node.value, dict) and secrets.is_secret(node.value.get("kind"))):
        for inner in version.values(node) if secrets.contains_secret(node.value) else ():
            yield from _values(version, inner)
        return
    parts = [value for key, value in version.fields(node) if secrets.contains_values(key, api_version)]
    parts += [value for key, value in _annotations(version, node) if key == secrets.LAST_APPLIED]
    for part in parts:
        yield from (scalar for scalar in version.scalars(part) if scalar.end > scalar.start)


def _annotations(version: MaskedDocument, node: Node) -> Iterator[tuple[str, Node]]:
    nodes = [node]
    for wanted in ("metadata", "annotations"):
        nodes = [value for parent in nodes for key, value in version.fields(parent) if key == wanted]
    for annotations in nodes:
        yield from version.fields(annotations)


def _copies(place: Place, values: dict[Place, list[Node]], telling: set[str]) -> list[Node]:
    """Values that also stand outside their fields: in an annotation, or where a step has put them."""
    version, root = place.version, place.version.node(place.path)
    suspects = [scalar for _, value in _annotations(version, root) for scalar in version.scalars(value)]
    for other in values.keys() - {place}:
        public = {freeze(node.value) for node in _others(other, values[other])}
        suspects += [node for node in _others(place, values[place]) if freeze(node.value) not in public]
    texts = [(node, str(node.value)) for node in suspects if node.value is not None]
    return [node for node, text in texts if text.strip() in telling or any(_parts(text, telling))]


def _others(place: Place, values: Iterable[Node]) -> list[Node]:
    starts = {node.start for node in values}
    return [node for node in place.version.scalars(place.version.node(place.path)) if node.start not in starts]


def _parts(text: str, telling: set[str]) -> Iterator[str]:
    return (part for part in telling if len(part) >= _SHORTEST_PART and part in text)


def _in_comments(place: Place, telling: set[str]) -> Iterator[Mask]:
    """A comment stays, but people do note a decoded value beside the encoded one."""
    for comment in place.version.comments(place.path):
        for part in () if comment[0].startswith("# Source: ") else _parts(comment[0], telling):
            for found in re.compile(re.escape(part)).finditer(comment.string, *comment.span()):
                yield Mask(*found.span(), secrets.MASK)


def _add_aliased(hidden: dict[MaskedDocument, list[Node]]) -> None:
    """An edit may write an alias out, or remove it and leave its anchor. So a shared value is hidden everywhere."""
    shared = set()
    for version, nodes in hidden.items():
        tree = version.tree
        anchored = {index for top in set(tree.aliases.values()) for index in range(top, tree.spans[top][4] or top + 1)}
        shared |= {freeze(node.value) for node in nodes if node.index in anchored}
    for version, nodes in hidden.items() if shared else ():
        for index, span in enumerate(version.tree.spans):
            node = Node(span, index)
            if not (node.is_block or node.is_flow or node.style == ALIAS) and freeze(node.value) in shared:
                nodes.append(node)


def _cover(hidden: dict[MaskedDocument, list[Node]]) -> None:
    present = [{freeze(node.value) for node in nodes} for nodes in hidden.values()]
    numbers = {value: number for number, value in enumerate(set().union(*present))}
    for (version, nodes), remark in zip(hidden.items(), (" (before)", " (after)"), strict=False):
        for node in {node.start: node for node in nodes}.values():
            value = freeze(node.value)
            stays = all(value in values for values in present)
            text = f'"{secrets.MASK}{"" if stays else remark}{_TAG}{numbers[value]}~"'
            anchor = _ANCHOR.match(version.tree.text, node.start, node.end)
            version.masks.append(Mask(node.start, node.end, f"{anchor[1]} {text}" if anchor else text))
        version.masks.sort(key=lambda mask: (mask.start, -mask.end))
