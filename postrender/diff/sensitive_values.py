"""Finds what a diff must not show: the values of Secrets, and their copies."""

from collections.abc import Iterable, Iterator, Sequence

from postrender.data.values import freeze
from postrender.diff.side import Location, Side
from postrender.diff.source_map import SourceMap
from postrender.kube import secrets
from postrender.kube.kinds import is_secret
from postrender.kube.resource import members
from postrender.yamltext.scalars import key_text
from postrender.yamltext.tree import ALIAS, Node

# Hiding a copy of such a value would tell more about the Secret than showing it.
_COMMON_VALUES = frozenset(("true", "false", "True", "False", "0", "1"))
_SHORTEST_SUBSTRING = 6  # a shorter value occurs in longer texts by chance

_NodesByLocation = dict[Location, list[Node]]  # of one resource, on its one or two sides


class SensitiveParts:
    """What must be hidden on one side."""

    def __init__(self) -> None:
        self.scalars: list[Node] = []
        self.in_comments: list[tuple[int, int]] = []  # starts and ends in the text
        self.yaml_tags: list[tuple[int, int]] = []  # likewise
        self.anchor_names: set[str] = set()


class _Revealing:
    """The texts that would give some scalars away."""

    def __init__(self, scalars: _NodesByLocation) -> None:
        values = [node.value for nodes in scalars.values() for node in nodes if node.value is not None]
        self.texts = set(secrets.revealing_texts(values)) - _COMMON_VALUES
        # To try every text on every comment would take quadratic time.
        self._lengths_by_start: dict[str, set[int]] = {}
        for text in self.texts:
            if len(text) >= _SHORTEST_SUBSTRING:
                self._lengths_by_start.setdefault(text[:_SHORTEST_SUBSTRING], set()).add(len(text))

    def is_copy(self, value: object) -> bool:
        if value is None:
            return False
        return str(value).strip() in self.texts or any(self.find(str(value)))

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """Yields the start and end of each that stands inside `text`."""
        for start in range(len(text) - _SHORTEST_SUBSTRING + 1):
            for length in self._lengths_by_start.get(text[start : start + _SHORTEST_SUBSTRING], ()):
                if start + length <= len(text) and text[start : start + length] in self.texts:
                    yield start, start + length


def find_sensitive(sides: Sequence[Side], resources: Iterable[Sequence[Location]]) -> dict[Side, SensitiveParts]:
    """Searches the sides of one document. Each of its resources is given by its locations on them."""
    sensitive = {side: SensitiveParts() for side in sides}
    secret_versions = _api_versions_of_secrets(sides)
    for locations in resources:
        fields = _secret_fields(locations, secret_versions)
        scalars = {location: list(_scalars_in(location.side.source_map, fields[location])) for location in locations}
        for location, key in _split_off_keys(fields):
            scalars[location].append(key)
        revealing = _Revealing(scalars)
        comments: set[str] = set()  # one may outlast its field, so both sides hide those of either
        for location in locations:
            comments.update(_add_markup(location.side.source_map, fields[location], sensitive[location.side]))
        for location in locations:
            if revealing.texts:
                scalars[location] += _copies(location, scalars, revealing)
            if revealing.texts or comments:
                sensitive[location.side].in_comments += _copies_in_comments(location, revealing, comments)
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
            if is_secret(kind):
                api_versions[Location(side, path)] = api_version
    return api_versions


def _secret_fields(locations: Sequence[Location], secret_versions: dict[Location, str]) -> _NodesByLocation:
    """Returns one resource's secret fields. What is a Secret before or after the steps counts as one on both sides."""
    api_versions = [secret_versions[location] for location in locations if location in secret_versions]
    fields = {}
    for location in locations:
        source_map = location.side.source_map
        root = source_map.node(location.path)
        if api_versions:
            fields[location] = _fields_of_secret(source_map, root, api_versions[0])
        else:
            fields[location] = list(_fields_of_nested_secrets(source_map, root))
    return fields


def _fields_of_secret(source_map: SourceMap, secret: Node, api_version: str | None) -> list[Node]:
    """`api_version` is None for a Secret inside another resource."""
    fields = [value for key, value in source_map.fields(secret) if secrets.contains_values(key, api_version)]
    return fields + [value for key, value in _annotations(source_map, secret) if key == secrets.LAST_APPLIED]


def _fields_of_nested_secrets(source_map: SourceMap, node: Node) -> Iterator[Node]:
    if isinstance(node.value, dict) and is_secret(node.value.get("kind")):
        yield from _fields_of_secret(source_map, node, None)
    elif secrets.contains_secret(node.value):
        for inner in source_map.values(node):
            yield from _fields_of_nested_secrets(source_map, inner)


def _scalars_in(source_map: SourceMap, fields: Iterable[Node]) -> Iterator[Node]:
    """Yields all but the fields' own keys. Deeper ones count, since the unquoted password {abc} is a map."""
    for field in fields:
        for value in source_map.values(field) or [field]:
            for scalar in source_map.scalars(value, with_keys=True):
                if not scalar.is_empty:
                    yield scalar


def _split_off_keys(fields: _NodesByLocation) -> Iterator[tuple[Location, Node]]:
    """Yields the keys that may be the rest of a value: YAML reads {password: abc,def} as having a key `def`."""
    without_value = []
    in_braces: set[str] = set()  # on either side, since an edit may rewrite the map as a block
    for location, nodes in fields.items():
        tree = location.side.tree
        for field in nodes:
            keys = [tree.target(key) for key, value in location.side.source_map.pairs(field) if value.value is None]
            without_value += [(location, key) for key in keys]
            if tree.target(field).is_flow:
                in_braces.update(key_text(key.value) for key in keys)
    yield from ((location, key) for location, key in without_value if key_text(key.value) in in_braces)


def _add_markup(source_map: SourceMap, fields: Iterable[Node], parts: SensitiveParts) -> list[str]:
    """Adds the fields' comments, anchors, aliases and tags, and returns the comments.

    An unquoted password is one of those if it starts with #, &, * or !.
    """
    comments = []
    # A value that comes through an alias or a merge is written somewhere else.
    nodes = [node for field in fields for node in (field, *source_map.values(field))]
    for start, end in {source_map.surroundings(one) for node in nodes for one in (node, source_map.tree.target(node))}:
        comments += source_map.comments(start, end)
        for found in source_map.properties(start, end):
            if found[0].startswith("!"):
                parts.yaml_tags.append(found.span())
            else:
                parts.anchor_names.add(found[0][1:])
    parts.in_comments += [(comment.start() + 1, comment.end()) for comment in comments]
    return [comment[0] for comment in comments]


def _annotations(source_map: SourceMap, resource: Node) -> Iterator[tuple[str, Node]]:
    for metadata in source_map.values_of_key(resource, "metadata"):
        for annotations in source_map.values_of_key(metadata, "annotations"):
            yield from source_map.fields(annotations)


def _copies(location: Location, hidden: _NodesByLocation, revealing: _Revealing) -> list[Node]:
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
    hidden_starts = {node.start for node in hidden[location]}
    return [node for node in candidates if node.start not in hidden_starts and revealing.is_copy(node.value)]


def _shown_scalars(location: Location, hidden: Iterable[Node]) -> list[Node]:
    """Returns a resource's scalars that are not among `hidden`."""
    source_map = location.side.source_map
    hidden_starts = {node.start for node in hidden}
    return [node for node in source_map.scalars(source_map.node(location.path)) if node.start not in hidden_starts]


def _copies_in_comments(location: Location, revealing: _Revealing, hidden: set[str]) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each. People do note a decoded value beside the encoded one."""
    source_map = location.side.source_map
    for comment in source_map.comments(*source_map.extent(location.path)):
        if comment[0] in hidden:
            yield comment.start() + 1, comment.end()
        elif not comment[0].startswith("# Source: "):
            for start, end in revealing.find(comment[0]):
                yield comment.start() + start, comment.start() + end


def _add_anchored_values(sensitive: dict[Side, SensitiveParts]) -> None:
    """Hides a secret value everywhere if it has an alias, since an edit may expand that or leave only the anchor."""
    anchored_values: set[bytes] = set()
    for side, parts in sensitive.items():
        anchored = _indexes_under_anchors(side)
        anchored_values.update(freeze(node.value) for node in parts.scalars if node.index in anchored)
    anchored_values.discard(freeze(None))  # there is nothing to hide, and an empty value has no text to mask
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
