"""Paths into data: `spec.ports[name=http].port`, `webhooks[*].name`, `data["a.yaml"]`, `args[0]`, `verbs[=get]`."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from postrender.data.access import get_text, peek
from postrender.data.values import Path, describe
from postrender.errors import StepError

_QUOTED = r""""(?:[^"\\]|\\.)*"|'[^']*'"""
_NAME = r"""[^\s.\[\]"'*=]+"""
_KEY = rf"(?:(?<=.)\.|^)(?P<key>{_NAME})"
_SEGMENT = (
    rf"{_KEY}|\[(?:(?P<every>\*)|(?P<index>-?[0-9]{{1,9}})|(?P<quoted>{_QUOTED})"
    rf"""|(?P<field>(?:{_NAME}(?:\.{_NAME})*)?)=(?P<value>{_QUOTED}|[^\[\]"'=][^\[\]]*))\]"""
)


class Filter(NamedTuple):
    """Selects the list entries whose `field` equals `value`.

    Without a `field` the entry itself is compared, and without a `value` every entry is selected.
    """

    field: tuple[str, ...] = ()
    value: str | None = None

    def compared_text(self, entry: Any) -> str | None:
        """What a list entry has in the filter's field, if that is a scalar."""
        for key in self.field:
            entry = entry.get(key) if isinstance(entry, dict) else None
        is_scalar = entry is not None and not isinstance(entry, (dict, list))
        return get_text([entry], 0) if is_scalar else None


_EVERY = Filter()

# A map's key, a list's index, or a filter on a list.
Segment = str | int | Filter
# For a list, by its id(), and a filter's field: the indexes of the entries with each value.
ListIndexes = dict[tuple[int, tuple[str, ...]], dict[str | None, list[int]]]


class FieldPath:
    """A parsed path. Raises StepError if `text` is malformed."""

    def __init__(self, text: str) -> None:
        if text.startswith(("/", "$.", "$[")):
            raise StepError(
                f"the path {text!r} starts with {text[0]!r}",
                "write it like spec.ports[name=http].port; JSON pointers belong to patch: {json: ...}",
            )
        self.text = text
        self.segments: list[Segment] = []
        self._spans: list[tuple[int, int]] = []  # of each segment in `text`
        position = 0
        pattern = re.compile(_SEGMENT if "[" in text else _KEY)  # the whole one is slow to compile
        while position < len(text) or not self.segments:
            found = pattern.match(text, position)
            if found is None:
                raise StepError(
                    f"the path {text!r} is malformed at character {position + 1}",
                    'write it like spec.ports[name=http].port, webhooks[*].name, args[0] or data["a.yaml"]',
                )
            self.segments.append(_read_segment(found))
            self._spans.append(found.span())
            position = found.end()

    def __str__(self) -> str:
        return self.text

    @property
    def names_entry(self) -> bool:
        """Whether the path asks for one particular list entry, whose absence is a miss."""
        return any(not isinstance(segment, str) and segment != _EVERY for segment in self.segments)

    @property
    def outline(self) -> Path:
        """This path with index 0 for every list entry, for looking up the type of what it reaches."""
        return tuple(segment if isinstance(segment, str) else 0 for segment in self.segments)

    def locate(self, data: Any, create: bool = False, indexes: ListIndexes | None = None) -> list[Path]:
        """The paths of the places that this one reaches. With `create`, also of those that only lack map keys.

        Paths that share `indexes` search each list only once.
        """
        return list(self._locate(data, (), create, indexes))

    def existing_places(self, data: Any) -> list[Path]:
        """As `locate`, but data of the wrong type is skipped rather than an error."""
        found: list[tuple[Path, Any]] = [((), data)]
        for segment in self.segments:
            found = [((*path, key), value[key]) for path, value in found for key in _keys(value, segment)]
        return [path for path, _ in found]

    def places(self, data: Any, create: bool = False) -> list[tuple[Any, Any]]:
        """The parent and key of each place. With `create`, missing maps are made, but not the last key."""
        return [(parent_of(data, path), path[-1]) for path in self.locate(data, create)]

    def reachable(self, data: Any) -> list[tuple[Any, Any]]:
        """As `places`, but data of the wrong type is skipped rather than an error."""
        return [(peek(data, *path[:-1]), path[-1]) for path in self.existing_places(data)]

    def neighbours(self, data: Any) -> Iterator[str]:
        """Yields suggestions: this path with each existing key or entry at the first segment that finds nothing."""
        values = [data]
        for segment, (start, end) in zip(self.segments, self._spans, strict=True):
            below = [value[key] for value in values for key in _keys(value, segment)]
            if not below:
                for value in values:
                    for alternative in _alternatives(value, segment):
                        yield (self.text[:start] + alternative + self.text[end:]).removeprefix(".")
                return
            values = below

    def _locate(self, value: Any, path: Path, create: bool, indexes: ListIndexes | None) -> Iterator[Path]:
        """Follows the remaining segments from `value`, which is at `path`."""
        if len(path) == len(self.segments):
            yield path
            return
        segment = self.segments[len(path)]
        wanted = dict if isinstance(segment, str) else list
        if value is not None and not isinstance(value, wanted):
            raise StepError(
                f"the path {self} does not apply: {format_path(path) or 'the top'} is {describe(value)}, "
                f"not {describe(wanted())}",
                "to edit YAML or JSON in a string, use 'within'" if isinstance(value, str) else "fix the path",
            )
        keys = [segment] if create and isinstance(segment, str) else _keys(value, segment, indexes)
        for key in keys:
            yield from self._locate(peek(value, key), (*path, key), create, indexes)


def find_overlap(paths: Iterable[FieldPath]) -> tuple[FieldPath, FieldPath] | None:
    """Two paths of which one surely leads to or into a place of the other."""
    # A tree of the segments so far. Under None, each node has the first path that came through it.
    root: dict[Segment | None, Any] = {}
    for path in paths:
        nodes = [root] if root else []
        for segment in path.segments:
            if ended := [node for node in nodes if len(node) == 1]:
                return ended[0][None], path
            nodes = [node[other] for node in nodes for other in _covered(node, segment)]
        if nodes:
            return nodes[0][None], path
        node = root
        for segment in path.segments:
            node.setdefault(None, path)
            node = node.setdefault(segment, {})
        node[None] = path
    return None


def _covered(known: Collection[Segment | None], segment: Segment) -> list[Segment]:
    """Those of the known segments that surely select something that `segment` does."""
    if segment == _EVERY:
        return [other for other in known if other is not None and not isinstance(other, str)]
    candidates = [segment] if isinstance(segment, str) else [segment, _EVERY]
    return [other for other in candidates if other in known]


def parent_of(data: Any, path: Path) -> Any:
    """The map or list that contains the place at `path`. Missing and null maps on the way are made."""
    for key in path[:-1]:
        if peek(data, key) is None:
            data[key] = {}
        data = data[key]
    return data


def maps_in(data: Any, path: Path = ()) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Every map in `data`, with its path."""
    children: Iterable[tuple[str | int, Any]]
    if isinstance(data, dict):
        yield path, data
        children = data.items()
    elif isinstance(data, list):
        children = enumerate(data)
    else:
        return
    for key, inner in children:
        if isinstance(inner, (dict, list)):
            yield from maps_in(inner, (*path, key))


def format_path(path: Iterable[str | int]) -> str:
    """The path to one place as text that FieldPath reads back."""
    parts = []
    for key in path:
        if isinstance(key, int):
            parts.append(f"[{key}]")
        elif re.fullmatch(_NAME, key):
            parts.append(f".{key}")
        else:
            parts.append('["' + key.replace("\\", "\\\\").replace('"', '\\"') + '"]')
    return "".join(parts).removeprefix(".")


def _read_segment(found: re.Match[str]) -> Segment:
    """The segment that a match of _SEGMENT describes."""
    if found["key"]:
        return found["key"]
    if found["every"]:
        return _EVERY
    if found["index"]:
        return int(found["index"])
    if found["value"]:
        field = tuple(found["field"].split(".")) if found["field"] else ()
        return Filter(field, _unquote(found["value"]))
    return _unquote(found["quoted"])


def _unquote(text: str) -> str:
    if text[0] == '"':
        return re.sub(r"\\(.)", r"\1", text[1:-1])
    return text[1:-1] if text[0] == "'" else text


def _keys(value: Any, segment: Segment, indexes: ListIndexes | None = None) -> list[Any]:
    """The existing keys or indexes of `value` that `segment` selects."""
    if isinstance(segment, str):
        return [segment] if isinstance(value, dict) and segment in value else []
    if not isinstance(value, list):
        return []
    if isinstance(segment, int):
        return [segment % len(value)] if -len(value) <= segment < len(value) else []
    if segment.value is None:
        return list(range(len(value)))
    by_text = {} if indexes is None else indexes.setdefault((id(value), segment.field), {})
    if not by_text:
        for index, entry in enumerate(value):
            by_text.setdefault(segment.compared_text(entry), []).append(index)
    return by_text.get(segment.value, [])


def _alternatives(value: Any, segment: Segment) -> list[str]:
    """How the keys or entries of `value` would be written in place of `segment`."""
    if isinstance(segment, str) and isinstance(value, dict):
        return [format_path(("_", key))[1:] for key in value]
    if isinstance(segment, Filter) and segment.field and isinstance(value, list):
        names = [peek(entry, *segment.field) for entry in value]
        return [f"[{'.'.join(segment.field)}={name}]" for name in names if isinstance(name, (str, int))]
    return []
