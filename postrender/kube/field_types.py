"""What Kubernetes' OpenAPI says of each field: its type, and how a strategic patch merges it.

In the generated table a record is a row of `name:TYPE`, followed by `=KEY` for a list that merges or by `!` for a map
that is replaced whole. TYPE is empty for a string, or one of int, number, bool, quantity, base64, any, `|A|B` (one of
these words), `[]TYPE`, `{}TYPE` and a record's name.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from postrender.kube._generated.api_types import KINDS, RECORDS

_MOVED_FROM_EXTENSIONS = ("apps", "networking.k8s.io")


class Field(NamedTuple):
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
        return self.type in ("", "base64") or self.type.startswith("|")

    @property
    def choices(self) -> list[str]:
        return self.type.split("|")[1:] if self.type.startswith("|") else []

    @property
    def members(self) -> Mapping[str, "Field"]:
        """A record's fields. Other types have none."""
        return _members(RECORDS.get(self.type, ""))

    def child(self, key: str | int) -> "Field":
        if self.type.startswith("[]" if isinstance(key, int) else "{}"):
            return Field(self.type[2:])
        if self == CUSTOM_RESOURCE:
            return Field("ObjectMeta") if key == "metadata" else CUSTOM
        return CUSTOM if self == CUSTOM else self.members.get(str(key), ANY)

    def at(self, path: Iterable[str | int]) -> "Field":
        field = self
        for key in path:
            field = field.child(key)
        return field


ANY = Field("any")
# A kind that the table lacks, and all below it but its metadata. There only conventions can help.
CUSTOM_RESOURCE, CUSTOM = Field("custom resource"), Field("custom")


def of_kind(group: str, kind: str) -> Field:
    """The type of a whole resource. A kind's versions are taken to agree with the preferred one."""
    for home in _MOVED_FROM_EXTENSIONS if group == "extensions" else (group,):
        if found := _members(KINDS.get(home, "")).get(kind):
            return found
    return CUSTOM_RESOURCE


@cache
def _members(row: str) -> Mapping[str, Field]:
    members = {}
    for word in row.split():
        name, _, rest = word.partition(":")
        kind, merges, key = rest.removesuffix("!").partition("=")
        members[name] = Field(kind, key if merges else None, rest.endswith("!"))
    return members
