"""The names of the first released plugin API that have changed since. Plugins may use them for ever.

Each stands beside its new name. No other module spells an old one.
"""

from collections.abc import Collection, Sequence
from types import FunctionType
from typing import Any, ClassVar

RENAMED_EXPORTS = {"Draft": "RawValue", "Sought": "Target", "sought": "targets_for"}
RENAMED_MEMBERS = {"subject": "miss_reason", "seeks": "targets", "follow": "update_references"}


class ReleasedTransformNames:
    """A plugin may override these, and reach the defaults with super()."""

    subject: ClassVar[str] = ""

    def seeks(self) -> Sequence[Any]:
        return ()

    def follow(self, resource: Any) -> None:
        pass


class ReleasedResourceNames:
    def saw(self: Any, what: str, name: str) -> None:
        self.record_found(what, name)


def member_of(cls: type, base: type, name: str, options: Collection[str]) -> Any:
    """What a transform's class gives for a renamed member of `base`, or None if it leaves the default.

    A plugin from before the renaming may use the new name for something of its own: one of its `options`, or a
    helper method.
    """
    (released_name,) = [old for old, new in RENAMED_MEMBERS.items() if new == name]
    released = getattr(cls, released_name)
    if released is not getattr(ReleasedTransformNames, released_name):
        return released

    member, default = getattr(cls, name, None), getattr(base, name, None)
    if member is default or name in options:
        return None
    if not isinstance(default, FunctionType):
        return member if isinstance(member, str) else None
    is_override = isinstance(member, FunctionType) and member.__code__.co_argcount == default.__code__.co_argcount
    return member if is_override else None
