"""One expression, and the conditions that consist of one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from postrender.config.nodes import ConfigNode, SpelledNumber, from_data, located
from postrender.errors import StepError
from postrender.kube.kinds import is_secret
from postrender.kube.resource import Resource

if TYPE_CHECKING:
    from postrender.config.plain_program import PlainProgram
    from postrender.config.program import Program
    from postrender.config.variables import VariableScope


class NotPlain(Exception):
    """Only Jinja2 can tell what an expression gives, or what is wrong with it."""


class FindError(StepError):
    """`find` has no answer, or several. Unlike an expression's other errors, it quotes its arguments."""


class Expression:
    """An expression on the variables of `scope`, on a resource and on the stream around it. Raises StepError.

    `where` is its place in the profile. With `lenient`, a missing field is false rather than an error. With
    `is_value`, its result is written somewhere rather than tested.
    """

    def __init__(
        self, source: str, scope: VariableScope, where: str, lenient: bool = False, is_value: bool = False
    ) -> None:
        self._scope = scope
        self._where = where
        self._source = source
        self._lenient = lenient
        self._is_value = is_value
        self._only_variable = _only_variable(source)
        self.reads_resource = False  # whether it must be evaluated anew for each resource
        self.reads_stream = False  # whether it calls `find`
        self.needed_value: str | None = None  # a string without which a resource makes the expression false

        if self._only_variable:
            variables = [self._only_variable]
        else:
            plain = self._plain_program()
            self._program = plain or self._full_program()
            self.needed_value = plain.needed_value if plain else None
            variables = self._program.variables
            self.reads_resource = "resource" in self._program.names or "pod" in self._program.names
            self.reads_stream = "find" in self._program.names
            self._files = {name: scope.file_text(name, where) for name in self._program.files}

        self.size = 0  # the number of values in the variables that it reads
        for name in variables:
            reads_resource, reads_stream = scope.note_use(name)
            self.reads_resource |= reads_resource
            self.reads_stream |= reads_stream
            self.size += scope.size(name)

    def _plain_program(self) -> PlainProgram | None:
        from postrender.config.plain_program import PlainProgram

        try:
            return PlainProgram(self._source, self._lenient)
        except NotPlain:
            return None

    def _full_program(self) -> Program:
        from postrender.config.program import Program

        return Program(self._source, self._lenient, self._is_value)

    def node(self, resource: Resource | None) -> ConfigNode:
        """The result, as a node."""
        if self._only_variable:
            return self._scope.value(self._only_variable, resource)
        return from_data(self.value(resource), self._where)

    def value(self, resource: Resource | None) -> Any:
        """The result, as Python data."""
        try:
            return self._evaluate(resource)
        except FindError as error:
            stand_in = resource and stand_in_without_secrets(resource)
            if stand_in and not self._fails_with(error, stand_in):
                raise StepError("find has no single answer for a name that comes from a Secret's values") from None
            raise

    def _fails_with(self, error: StepError, resource: Resource) -> bool:
        try:
            self._evaluate(resource)
        except StepError as other:
            return str(other) == str(error)
        return False

    def _evaluate(self, resource: Resource | None) -> Any:
        def lookup(name: str) -> Any:
            return expression_data(self._scope.value(name, resource))

        if self._only_variable:
            return lookup(self._only_variable)
        names: dict[str, Any] = {}
        # Each only if it is read, since most kinds are known to have no pods without a parse.
        if resource is not None and "resource" in self._program.names:
            names["resource"] = expression_view(resource)
        if resource is not None and "pod" in self._program.names and (pods := resource.pods()):
            names["pod"] = pods[0].template
        if resource is not None and resource.context.find and "find" in self._program.names:
            from postrender.config.sandbox import Find

            names["find"] = Find(resource.context.find)
        if self._files:
            from postrender.config.sandbox import ReadFile

            names["file"] = ReadFile(self._files)
        try:
            return self._program.run(names, lookup)
        except NotPlain:
            self._program = self._full_program()
        return self._program.run(names, lookup)


def _only_variable(source: str) -> str:
    """The NAME of an expression that is just `vars.NAME`, as most are."""
    first, _, name = source.strip().partition(".")
    return name if first == "vars" and name.isascii() and name.isidentifier() else ""


class Condition:
    """A bare expression that is true or false. As an option's type, it counts a missing field as false."""

    def __init__(self, node: ConfigNode, scope: VariableScope, lenient: bool = True) -> None:
        # YAML's `yes` and `off` are booleans, but Jinja2 would take them for names.
        self.source = str(node.scalar) if isinstance(node.scalar, bool) else node.as_text()
        if self.source.lstrip().startswith(("{{", "${{")):
            raise node.error("a condition is a bare expression", "write it without the surrounding ${{ }}")
        with located(node):
            self._expression = Expression(self.source, scope, node.where, lenient)
        self._lenient = lenient
        self.reads_resource = self._expression.reads_resource
        self.reads_stream = self._expression.reads_stream

    def holds(self, resource: Resource | None) -> bool:
        """Whether the condition is true for the resource."""
        needed = self._expression.needed_value
        # This spares most workloads their parse. A wrong podPaths shows only after one.
        if needed and resource and not resource.context.pod_paths and not resource._may_have_value(needed):
            return False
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


def expression_data(node: ConfigNode) -> Any:
    """A variable's data. Its numbers can be computed with, and print as typed, so that 1.10 stays "1.10" in a label."""
    if isinstance(node.value, dict):
        return {name: expression_data(entry) for name, entry in node.value.items()}
    if isinstance(node.value, list):
        return [expression_data(child) for child in node.value]
    if type(node.scalar) not in (int, float):
        return node.scalar
    number = _SpelledInt(node.scalar) if isinstance(node.scalar, int) else _SpelledFloat(node.scalar)
    number.node = node
    return number


def expression_view(resource: Resource) -> Any:
    """The resource's data, with the namespace of `-n` where it states none."""
    data = resource.data
    if not resource.context.default_namespace or not isinstance(data.get("metadata"), dict):
        return data
    if not resource.stated_namespace and resource.namespace:
        return {**data, "metadata": {**data["metadata"], "namespace": resource.namespace}}
    return data


def stand_in_without_secrets(resource: Resource) -> Resource | None:
    """A copy that lacks the values of Secrets, to tell what was computed from those. None if it has no Secret."""
    from postrender.kube import secrets

    if not (is_secret(resource.kind) or secrets.contains_secret(resource.data)):
        return None
    data = secrets.without_values(resource.data, resource.kind)
    return Resource(resource.api_version, resource.kind, data, resource.context)
