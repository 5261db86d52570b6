"""One expression, and the conditions that consist of one."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from postrender.config.nodes import ConfigNode, SpelledNumber, from_data, located
from postrender.errors import StepError
from postrender.kube.resource import Resource

if TYPE_CHECKING:
    from postrender.config.variables import VariableScope

_ONE_VARIABLE = r"\s*vars\.([A-Za-z_][A-Za-z0-9_]*)\s*"


class Expression:
    """An expression on the variables of `scope` and on a resource. Raises StepError.

    With `lenient`, a missing field is false rather than an error.
    """

    def __init__(self, source: str, scope: VariableScope, lenient: bool = False) -> None:
        self._scope = scope
        self._only_variable = ""
        self.reads_resource = False  # whether it must be evaluated anew for each resource

        # Most expressions are one variable, and importing Jinja2 takes longer than a small run.
        if found := re.fullmatch(_ONE_VARIABLE, source):
            self._only_variable = found[1]
            variables = [self._only_variable]
        else:
            from postrender.config.program import Program

            self._program = Program(source, lenient)
            variables = self._program.variables
            self.reads_resource = "resource" in self._program.names or "pod" in self._program.names

        self.size = 0  # the number of values in the variables that it reads
        for name in variables:
            if scope.reads_resource(name):
                self.reads_resource = True
            self.size += scope.size(name)

    def node(self, resource: Resource | None, where: str) -> ConfigNode:
        """The result, as a node at the place `where`."""
        if self._only_variable:
            return self._scope.value(self._only_variable, resource)
        return from_data(self.value(resource), where)

    def value(self, resource: Resource | None) -> Any:
        """The result, as Python data."""

        def lookup(name: str) -> Any:
            return _expression_data(self._scope.value(name, resource))

        if self._only_variable:
            return lookup(self._only_variable)
        from postrender.config.sandbox import Variables

        names: dict[str, Any] = {"vars": Variables(lookup)}
        # Each only if it is read, since most kinds are known to have no pods without a parse.
        if resource is not None and "resource" in self._program.names:
            names["resource"] = _with_namespace(resource)
        if resource is not None and "pod" in self._program.names and (pods := resource.pods()):
            names["pod"] = pods[0].template
        return self._program.run(names)


class Condition:
    """A bare expression that is true or false. As an option's type, it counts a missing field as false."""

    def __init__(self, node: ConfigNode, scope: VariableScope, lenient: bool = True) -> None:
        # YAML's `yes` and `off` are booleans, but Jinja2 would take them for names.
        self.source = str(node.scalar) if isinstance(node.scalar, bool) else node.as_text()
        if re.match(r"\s*\$?\{\{", self.source):
            raise node.error("a condition is a bare expression", "write it without the surrounding ${{ }}")
        with located(node):
            self._expression = Expression(self.source, scope, lenient)
        self._lenient = lenient
        self.reads_resource = self._expression.reads_resource

    def holds(self, resource: Resource | None) -> bool:
        """Whether the condition is true for the resource."""
        value = self._expression.value(resource)
        if not self._lenient and isinstance(value, str) and value.lower() in ("false", "no", "off"):
            raise StepError(
                f"the condition gives the text {value!r}, which would count as true",
                "give the variable a boolean default, or compare it: vars.NAME == 'true'",
            )
        return bool(value)


class _SpelledInt(SpelledNumber, int):
    pass


class _SpelledFloat(SpelledNumber, float):
    pass


def _expression_data(node: ConfigNode) -> Any:
    """A variable's data. Its numbers can be computed with, and print as typed, so that 1.10 stays "1.10" in a label."""
    if isinstance(node.value, dict):
        return {name: _expression_data(entry) for name, entry in node.value.items()}
    if isinstance(node.value, list):
        return [_expression_data(child) for child in node.value]
    if type(node.scalar) not in (int, float):
        return node.scalar
    number = _SpelledInt(node.scalar) if isinstance(node.scalar, int) else _SpelledFloat(node.scalar)
    number.node = node
    return number


def _with_namespace(resource: Resource) -> Any:
    """The resource's data, with the namespace of `-n` where it states none."""
    data = resource.data
    if not resource.context.default_namespace or not isinstance(data.get("metadata"), dict):
        return data
    if not resource.stated_namespace and resource.namespace:
        return {**data, "metadata": {**data["metadata"], "namespace": resource.namespace}}
    return data
