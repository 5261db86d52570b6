"""The names of the first released plugin API that have changed since. Plugins may use them for ever.

Each stands beside its new name. No other module spells an old one.
"""

import sys
from collections.abc import Collection, Mapping, Sequence
from types import CodeType, FunctionType
from typing import Any, ClassVar

RENAMED_EXPORTS = {"Draft": "RawValue", "Sought": "Target", "sought": "targets_for"}
RENAMED_MEMBERS = {"subject": "miss_reason", "seeks": "targets", "follow": "update_references"}


class ReleasedTransformNames:
    """A plugin may override these, and reach the defaults with super()."""

    subject: ClassVar[str] = "nothing that the step edits"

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
    if not isinstance(member, FunctionType) or _is_helper(cls, base, name):
        return None
    return member


def _is_helper(cls: type, base: type, name: str) -> bool:
    """Whether other code of a plugin uses this method. Only the engine calls a method that is meant for it."""
    if cls.__module__.startswith("postrender."):
        return False
    namespaces: list[Mapping[str, Any]] = [vars(ancestor) for ancestor in cls.__mro__ if ancestor not in base.__mro__]
    namespaces.append(getattr(sys.modules.get(cls.__module__), "__dict__", {}))
    for namespace in namespaces:
        for key, value in namespace.items():
            function = value.fget if isinstance(value, property) else getattr(value, "__func__", value)
            if key == name or not isinstance(function, FunctionType):
                continue
            if not function.__module__.startswith("postrender.") and _uses_name(function.__code__, name):
                return True
    return False


def _uses_name(code: CodeType, name: str) -> bool:
    inner_code = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return name in code.co_names or any(_uses_name(inner, name) for inner in inner_code)
