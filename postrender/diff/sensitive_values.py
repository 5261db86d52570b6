"""Finds what a diff must not show: the values of Secrets, and their copies."""

import re
from collections.abc import Iterable, Iterator, Sequence

from postrender.data.values import freeze
from postrender.diff.side import Location, Side
from postrender.diff.source_map import SourceMap
from postrender.kube import secrets
from postrender.kube.resource import members
from postrender.yamltext.tree import ALIAS, Node

# Hiding a copy of such a value would tell more about the Secret than showing it.
_COMMON_VALUES = frozenset(("true", "false", "True", "False", "0", "1"))
_SHORTEST_SUBSTRING = 6  # a shorter value occurs in longer texts by chance

_ScalarsByLocation = dict[Location, list[Node]]  # of one resource, on its one or two sides


class SensitiveParts:
    """What must be hidden on one side."""

    def __init__(self) -> None:
        self.scalars: list[Node] = []
        self.in_comments: list[tuple[int, int]] = []  # starts and ends in the text


def find_sensitive(sides: Sequence[Side], resources: Iterable[Sequence[Location]]) -> dict[Side, SensitiveParts]:
    """Searches the sides of one document. Each of its resources is given by its locations on them."""
    sensitive = {side: SensitiveParts() for side in sides}
    secret_versions = _api_versions_of_secrets(sides)
    for locations in resources:
        scalars = _secret_scalars(locations, secret_versions)
        revealing = _revealing_texts(scalars)
        for location in locations:
            if revealing:
                scalars[location] += _copies(location, scalars, revealing)
                sensitive[location.side].in_comments += _copies_in_comments(location, revealing)
            sensitive[location.side].scalars += scalars[location]
    _add_anchored_values(sensitive)
    return sensitive


def _api_versions_of_secrets(sides: Sequence[Side]) -> dict[Location, str]:
    """Returns the apiVersion of each resource that is a Secret."""
    api_versions = {}
    for side in sides:
        for path, resource_type in members(side.tree.value):
            if resource_type is None:
                continue
            api_version, kind = resource_type
            if secrets.is_secret(kind):
                api_versions[Location(side, path)] = api_version
    return api_versions


def _secret_scalars(locations: Sequence[Location], secret_versions: dict[Location, str]) -> _ScalarsByLocation:
    """Returns one resource's secret values. What is a Secret before or after the steps counts as one on both sides."""
    api_versions = [secret_versions[location] for location in locations if location in secret_versions]
    scalars = {}
    for location in locations:
        source_map = location.side.source_map
        root = source_map.node(location.path)
        if api_versions:
            scalars[location] = list(_values_of_secret(source_map, root, api_versions[0]))
        else:
            scalars[location] = list(_values_of_nested_secrets(source_map, root))
    return scalars


def _values_of_secret(source_map: SourceMap, secret: Node, api_version: str | None) -> Iterator[Node]:
    """`api_version` is None for a Secret inside another resource."""
    fields = [value for key, value in source_map.fields(secret) if secrets.contains_values(key, api_version)]
    fields += [value for key, value in _annotations(source_map, secret) if key == secrets.LAST_APPLIED]
    for field in fields:
        for scalar in source_map.scalars(field):
            if scalar.end > scalar.start:
                yield scalar


def _values_of_nested_secrets(source_map: SourceMap, node: Node) -> Iterator[Node]:
    if isinstance(node.value, dict) and secrets.is_secret(node.value.get("kind")):
        yield from _values_of_secret(source_map, node, None)
    elif secrets.contains_secret(node.value):
        for inner in source_map.values(node):
            yield from _values_of_nested_secrets(source_map, inner)


def _annotations(source_map: SourceMap, resource: Node) -> Iterator[tuple[str, Node]]:
    for metadata in source_map.values_of_key(resource, "metadata"):
        for annotations in source_map.values_of_key(metadata, "annotations"):
            yield from source_map.fields(annotations)


def _revealing_texts(scalars: _ScalarsByLocation) -> set[str]:
    """Returns the texts that would give these scalars away."""
    texts: set[str] = set()
    for nodes in scalars.values():
        texts.update(secrets.revealing_texts(node.value for node in nodes))
    return texts - _COMMON_VALUES


def _copies(location: Location, hidden: _ScalarsByLocation, revealing: set[str]) -> list[Node]:
    """Returns the copies of secret values in the annotations, and wherever a step has added or removed one."""
    source_map = location.side.source_map
    candidates: list[Node] = []
    for _, annotation in _annotations(source_map, source_map.node(location.path)):
        candidates += source_map.scalars(annotation)
    for other in hidden:
        if other == location:
            continue
        shown_on_other_side = {freeze(node.value) for node in _shown_scalars(other, hidden[other])}
        for node in _shown_scalars(location, hidden[location]):
            if freeze(node.value) not in shown_on_other_side:
                candidates.append(node)
    return [node for node in candidates if _is_copy(node, revealing)]


def _shown_scalars(location: Location, hidden: Iterable[Node]) -> list[Node]:
    """Returns a resource's scalars that are not among `hidden`."""
    source_map = location.side.source_map
    hidden_starts = {node.start for node in hidden}
    return [node for node in source_map.scalars(source_map.node(location.path)) if node.start not in hidden_starts]


def _is_copy(node: Node, revealing: set[str]) -> bool:
    if node.value is None:
        return False
    text = str(node.value)
    return text.strip() in revealing or any(_revealing_substrings(text, revealing))


def _revealing_substrings(text: str, revealing: set[str]) -> Iterator[str]:
    for substring in revealing:
        if len(substring) >= _SHORTEST_SUBSTRING and substring in text:
            yield substring


def _copies_in_comments(location: Location, revealing: set[str]) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each. People do note a decoded value beside the encoded one."""
    for comment in location.side.source_map.comments(location.path):
        if comment.group().startswith("# Source: "):
            continue
        for substring in _revealing_substrings(comment.group(), revealing):
            for found in re.finditer(re.escape(substring), comment.group()):
                yield comment.start() + found.start(), comment.start() + found.end()


def _add_anchored_values(sensitive: dict[Side, SensitiveParts]) -> None:
    """Hides a secret value everywhere if it has an alias, since an edit may expand that or leave only the anchor."""
    anchored_values: set[bytes] = set()
    for side, parts in sensitive.items():
        anchored = _indexes_under_anchors(side)
        anchored_values.update(freeze(node.value) for node in parts.scalars if node.index in anchored)
    if not anchored_values:
        return
    for side, parts in sensitive.items():
        for node in side.source_map.all_nodes():
            is_scalar = not (node.is_block or node.is_flow or node.style == ALIAS)
            if is_scalar and freeze(node.value) in anchored_values:
                parts.scalars.append(node)


def _indexes_under_anchors(side: Side) -> set[int]:
    """Returns the indexes of the nodes that an alias refers to, and of all nodes inside those."""
    indexes: set[int] = set()
    for index in set(side.tree.aliases.values()):
        anchor = Node(side.tree.spans[index], index)
        indexes.update(range(anchor.index, anchor.after))
    return indexes
