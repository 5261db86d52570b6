"""A profile's variables. Each takes its value from the including step, else from the caller, else from its default."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from postrender.config.nodes import ConfigNode, from_data, located
from postrender.config.reader import read_config
from postrender.config.templates import Template, bind, fill, has_templates
from postrender.errors import StepError, UsageError, nearest, suggest
from postrender.kube.resource import Resource

_MAX_VARIABLE_SIZE = 100_000  # values, with those of the variables that it reads


class VariableScope:
    """The variables of one profile. Each is evaluated once, when it is first read. Raises StepError."""

    def __init__(self) -> None:
        # Each variable's node, and the scope that its expressions read. A caller's value has none: it is literal.
        self.variables: dict[str, tuple[ConfigNode, VariableScope | None]] = {}
        self.warnings: list[tuple[str, str]] = []  # each code and message, until the loader takes them
        self._bound: dict[str, ConfigNode] = {}
        self._sizes: dict[str, int] = {}
        self._in_progress: set[str] = set()

    def value(self, name: str, resource: Resource | None) -> ConfigNode:
        """The variable's value for this resource."""
        return fill(self.bound(name), resource)

    def reads_resource(self, name: str) -> bool:
        return has_templates(self.bound(name), in_overrides=True)

    def size(self, name: str) -> int:
        """How many values the variable stands for."""
        self.bound(name)
        return self._sizes[name]

    def bound(self, name: str) -> ConfigNode:
        """The variable's value, with Templates where it depends on the resource."""
        if name in self._bound:
            return self._bound[name]
        if name not in self.variables:
            hint = suggest(str(name), self.variables) or "declare it under 'vars' at the top of the profile"
            raise StepError(f"the variable {name!r} is not declared", hint)
        if name in self._in_progress:
            raise StepError(f"the variable {name!r} depends on itself")

        node, scope = self.variables[name]
        self._in_progress.add(name)
        try:
            if scope is not None:
                node = bind(node, scope)
            self._sizes[name] = _count_values(node)
        except RecursionError:
            raise StepError(f"the variable {name!r} is nested too deeply in others") from None
        finally:
            self._in_progress.discard(name)
        if self._sizes[name] > _MAX_VARIABLE_SIZE:
            raise StepError(f"the variable {name!r} makes too much data")
        self._bound[name] = node
        return node


def _count_values(node: ConfigNode) -> int:
    """How many values `node` stands for. Counting stops soon after the limit."""
    if isinstance(node.value, Template):
        return node.value.size
    if not node.is_collection:
        return 1
    children = node.value.values() if isinstance(node.value, dict) else node.value
    total = 1
    for child in children:
        total += _count_values(child)
        if isinstance(child.merge_override, ConfigNode):
            total += _count_values(child.merge_override)
        if total > _MAX_VARIABLE_SIZE:
            break
    return total


class CallerVariables:
    """The values from --var or from `render`, which reach every profile that declares their names."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values
        self._declared: dict[str, None] = {}  # the names that any profile declares, in order

    def declare(
        self,
        scope: VariableScope,
        defaults: Mapping[str, ConfigNode],
        from_step: Mapping[str, ConfigNode],
        step_scope: VariableScope | None,
        active: bool,
    ) -> None:
        """Fills the scope of a profile that declares `defaults`.

        `from_step` is the `vars` of the step that includes the profile, whose expressions read `step_scope`. A profile
        that is not `active` is skipped by a `when`, so its variables need no values.
        """
        self._declared.update(dict.fromkeys(defaults))
        for name, node in from_step.items():
            if name not in defaults:
                raise node.error(f"the included profile declares no variable {name!r}", suggest(name, defaults))

        for name, default in defaults.items():
            if name in from_step and from_step[name].value is not None:
                scope.variables[name] = (from_step[name], step_scope)
            elif name in self._values:
                scope.variables[name] = (_read_caller_value(name, self._values[name], default), None)
            elif default.value is None and active:
                raise self._required_error(name, default)
            else:
                scope.variables[name] = (default, scope)

        if active:
            for name, default in defaults.items():
                with located(default):
                    scope.bound(name)  # reports a mistake even in a variable that no step reads

    def refuse_unused(self) -> None:
        """Raises UsageError if the caller gave a variable that no profile declares."""
        for name in self._undeclared():
            hint = suggest(name, self._declared) or "declare it under 'vars' at the top of a profile"
            raise UsageError(f"no profile declares the variable {name!r}", hint, where="--var")

    def _undeclared(self) -> list[str]:
        return [name for name in self._values if name not in self._declared]

    def _required_error(self, name: str, default: ConfigNode) -> UsageError:
        hints = []
        if any(nearest(given, [name]) for given in self._undeclared()):
            hints.append(f"did you mean {name!r}?")
        hints.append(f"set it with --var {name}=VALUE, or under 'vars' of the step that includes this profile")
        return default.error(f"the variable {name!r} is required", *hints)


def _read_caller_value(name: str, value: Any, default: ConfigNode) -> ConfigNode:
    """The node for a caller's value. Text is read as YAML only if the default is of another type than text."""
    where = f"--var {name}"
    if not isinstance(value, str):
        return from_data(value, where)
    try:
        # In a C locale, Python hands over each byte outside ASCII as a surrogate.
        text = value.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise UsageError("the value is not UTF-8", where=where) from None
    if default.value is None or isinstance(default.value, str):
        return ConfigNode(text, where)

    node = read_config(text.encode(), where, with_lines=False)
    if isinstance(default.value, list) and node.value is not None and not node.is_collection:
        return node.with_value([node])
    if node.describe() != default.describe():
        raise node.error(f"the value is {node.describe()}, but must be {default.describe()}, like its default")
    return node
