"""What Kubernetes' OpenAPI says of each field: its type, and how a strategic patch merges it.

In the generated table a record is a row of `name:TYPE`, followed by `=KEY` for a list that merges or by `!` for a map
that is replaced whole. TYPE is empty for a string, or one of int (32 bits), int64, int-or-string, number, bool,
quantity, base64, time, any, `|A|B` (one of these words), `[]TYPE`, `{}TYPE` and a record's name.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from postrender.kube._generated.api_types import KINDS, RECORDS, VERSIONS

_MOVED_FROM_EXTENSIONS = ("apps", "networking.k8s.io")


class Field(NamedTuple):
    """The type of one place in a resource, in the notation of the table."""

    type: str
    merge_key: str | None = None  # "" for a list of scalars that merges
    is_replaced: bool = False

    @property
    def is_list(self) -> bool:
        return self.type.startswith("[]")

    @property
    def is_map(self) -> bool:
        return self.type in RECORDS or self.type.startswith("{}")

    @property
    def is_text(self) -> bool:
        return self.type in ("", "base64", "time") or self.type.startswith("|")

    @property
    def choices(self) -> list[str]:
        return self.type.split("|")[1:] if self.type.startswith("|") else []

    @property
    def members(self) -> Mapping[str, "Field"]:
        """A record's fields. Other types have none."""
        return _members(RECORDS.get(self.type, ""))

    def child(self, key: str | int) -> "Field":
        """The type of a list's entry or a map's value. ANY if it is unknown."""
        if member := self.members.get(str(key)):
            return member
        prefix = "[]" if isinstance(key, int) else "{}"
        if self.type.startswith(prefix):
            return Field(self.type[2:])
        if self == CUSTOM_RESOURCE:
            return Field("ObjectMeta") if key == "metadata" else CUSTOM
        if self == CUSTOM:
            return CUSTOM
        return ANY

    def at(self, path: Iterable[str | int]) -> "Field":
        field = self
        for key in path:
            field = field.child(key)
        return field


ANY = Field("any")
# A kind that the table lacks, and all below it but its metadata. There only conventions can help.
CUSTOM_RESOURCE = Field("custom resource")
CUSTOM = Field("custom")


def of_kind(group: str, kind: str) -> Field:
    """The type of a whole resource. A kind's versions are taken to agree with the preferred one."""
    groups = _MOVED_FROM_EXTENSIONS if group == "extensions" else (group,)
    for current_group in groups:
        for version in VERSIONS.get(current_group, "").split():
            found = of_version(f"{current_group}/{version}".lstrip("/"), kind)
            if found is not None and found != ANY:
                return found
    return CUSTOM_RESOURCE


def of_version(api_version: str, kind: str) -> Field | None:
    """The type of a resource in this very version: ANY if the table lacks its fields, and None if it is not served."""
    return _members(KINDS.get(api_version, "")).get(kind)


@cache
def _members(row: str) -> Mapping[str, Field]:
    members = {}
    for word in row.split():
        name, _, rest = word.partition(":")
        type_name, equals, merge_key = rest.removesuffix("!").partition("=")
        members[name] = Field(type_name, merge_key if equals else None, is_replaced=rest.endswith("!"))
    return members
