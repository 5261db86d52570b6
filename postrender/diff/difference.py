"""How one resource differs, as the formats get it. Only here are the tags taken off the masks."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from postrender.data.access import Map
from postrender.data.delta import Operation, operations
from postrender.data.values import changed_paths
from postrender.diff.line_diff import Hunk, Line, find_hunks
from postrender.diff.masking import has_mask, remove_tags
from postrender.engine.scope import StepScope
from postrender.kube.resource import Resource, Type, type_of


class Version(NamedTuple):
    """A resource on one side. Its masks still have their tags, so compare its data and lines but never print them."""

    tagged_data: Map
    tagged_lines: Callable[[], list[Line]]
    file: str
    line: int


class StepChange(NamedTuple):
    """What one step did to a resource."""

    scope: StepScope
    verb: str
    field_count: int


class Difference(NamedTuple):
    old: Version | None  # None for an added resource
    new: Version | None  # None for a dropped one
    implied_type: Type  # for an item of a PodList, which may state none
    template: str
    steps: list[StepChange]  # empty against an earlier render

    @property
    def verb(self) -> str:
        if self.old is None:
            return "added"
        if self.new is None:
            return "dropped"
        return "changed"

    @property
    def resource(self) -> Resource:
        """The old version's type and metadata, or those of an added resource."""
        version = self.old or self.new
        assert version
        data = version.tagged_data
        head = _untagged({key: data[key] for key in ("apiVersion", "kind", "metadata") if key in data})
        return Resource(*(type_of(head, self.implied_type) or ("", "")), head)

    @property
    def field_count(self) -> int:
        """How many fields differ. An added or dropped resource has none."""
        if self.old and self.new:
            return len(changed_paths(self.old.tagged_data, self.new.tagged_data))
        return 0

    def json_patch(self) -> list[Map]:
        """Returns the RFC 6902 operations that turn the old version into the new one."""
        if self.new is None:
            found = [Operation("remove", ())]
        elif self.old is None:
            found = [Operation("add", (), self.new.tagged_data)]
        else:
            found = list(operations(self.old.tagged_data, self.new.tagged_data))
        return [_untagged(operation.as_patch()) for operation in found]

    def hunks(self) -> Iterator[Hunk]:
        old, new = (version.tagged_lines() if version else [] for version in (self.old, self.new))
        for hunk in find_hunks(old, new):
            yield Hunk(remove_tags(hunk.header), [remove_tags(row) for row in hunk.rows])


def _untagged(data: Any) -> Any:
    text = json.dumps(data)
    return json.loads(remove_tags(text)) if has_mask(text) else data
