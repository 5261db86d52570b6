"""A profile's variables. Each takes its value from the including step, the caller, a file or else its default."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal

from postrender.config.nodes import ConfigNode, from_data, located
from postrender.config.reader import read_config
from postrender.config.templates import Template, bind, fill, templates_in
from postrender.errors import Error, StepError, UsageError, nearest, suggest
from postrender.kube.resource import Resource

_MAX_VARIABLE_SIZE = 100_000  # values, with those of the variables that it reads

Source = Literal["step", "caller", "file", "default"]


class MissingVariableError(UsageError):
    """A required variable has no value."""


class Variable:
    """One variable of one profile, with the value that it has taken."""

    def __init__(self, name: str, node: ConfigNode, source: Source, profile: VariableScope, is_active: bool) -> None:
        self.name = name
        self.node = node
        self.source = source
        self.profile = profile  # the scope that declares it
        self.is_active = is_active  # false if a `when` skips that profile
        self.is_read = False  # whether any expression names it

    @property
    def has_no_value(self) -> bool:
        """Whether it is required and not given, which is allowed in a profile that is only checked."""
        return self.source == "default" and self.node.value is None

    def bind(self) -> ConfigNode:
        """Evaluates its expressions in the profile where they were written. A value from outside is literal."""
        if self.source == "default":
            return bind(self.node, self.profile)
        if self.source == "step" and self.profile.outer is not None:
            return bind(self.node, self.profile.outer)
        return self.node


class VariableScope:
    """The variables and files that one profile's expressions read. Each is worked out once. Raises StepError."""

    def __init__(
        self, directory: str = "", outer: VariableScope | None = None, ignored_warnings: Collection[str] = ()
    ) -> None:
        self.directory = directory  # the profile's relative paths start here
        self.outer = outer  # that of the profile which includes this one
        self.ignored_warnings = ignored_warnings  # by the step which does
        self.variables: dict[str, Variable] = {}
        self.warnings: list[tuple[str, str]] = []  # each code and message, until the loader takes them
        self._bound: dict[str, ConfigNode] = {}
        self._files: dict[str, str] = {}
        self._sizes: dict[str, int] = {}
        self._in_progress: set[str] = set()

    def is_inside(self, other: VariableScope) -> bool:
        return self.outer is not None and (self.outer is other or self.outer.is_inside(other))

    def value(self, name: str, resource: Resource | None) -> ConfigNode:
        """The variable's value for this resource."""
        return fill(self.bound(name), resource)

    def note_use(self, name: str) -> tuple[bool, bool]:
        """Notes that an expression names the variable. Returns whether that reads the resource, and the stream."""
        templates = list(templates_in(self.bound(name), in_overrides=True))
        variable = self.variables[name]
        variable.is_read = True
        # A variable without a value is as unknown as a resource is.
        reads_resource = variable.has_no_value or any(template.reads_resource for template in templates)
        return reads_resource, any(template.reads_stream for template in templates)

    def file_text(self, name: str, named_at: str) -> str:
        """The text of a file, by its path from the profile. Raises UsageError."""
        from postrender.config.text_files import read_named_text

        if name not in self._files:
            self._files[name] = read_named_text(name, self.directory, named_at)
        return self._files[name]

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

        self._in_progress.add(name)
        try:
            node = self.variables[name].bind()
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
    """The values from --var, --vars-file or `render`, which reach every profile that declares their names."""

    def __init__(self, values: Mapping[str, Any], from_files: Mapping[str, ConfigNode]) -> None:
        self._values = values  # text to be read, Python data, or the nodes of a test case
        self._from_files = from_files
        self._declared: list[Variable] = []

    def declare(
        self,
        scope: VariableScope,
        defaults: Mapping[str, ConfigNode],
        from_step: Mapping[str, ConfigNode],
        active: bool,
    ) -> None:
        """Fills the scope of a profile that declares `defaults`.

        `from_step` is the `vars` of the step that includes the profile. A profile that is not `active` is skipped by
        a `when`, so its variables need no values.
        """
        for name, node in from_step.items():
            if name not in defaults:
                raise node.error(f"the included profile declares no variable {name!r}", suggest(name, defaults))

        for name, default in defaults.items():
            node, source = self._choose(name, default, from_step.get(name))
            scope.variables[name] = Variable(name, node, source, scope, active)
            if source == "file":
                _warn_of_expression(node, scope)
        self._declared += scope.variables.values()

        for variable in scope.variables.values():
            if active and variable.has_no_value:
                raise self._required_error(variable)
        for name, default in defaults.items():
            if active:
                with located(default):
                    scope.bound(name)  # reports a mistake even in a variable that no step reads
            if not active or scope.variables[name].source != "default":
                # What the default reads is in use, although this run has no need of it.
                with suppress(Error):
                    bind(default, scope, evaluate=False)

    def refuse_undeclared(self) -> None:
        """Raises UsageError if the caller gave a variable that no profile declares."""
        for name in self._undeclared(self._values):
            declared = dict.fromkeys(variable.name for variable in self._declared)
            hint = suggest(name, declared) or "declare it under 'vars' at the top of a profile"
            raise UsageError(f"no profile declares the variable {name!r}", hint, where=self._place(name))

    def find_unused(self) -> Iterator[tuple[str, str]]:
        """Yields the code and message of a warning for each variable that is set to no effect."""
        if self._from_files or any(not variable.is_read or variable.source == "step" for variable in self._declared):
            from postrender.config.unused_variables import CODE, find_unused

            places = {name: self._place(name) for name in self._values}
            for message in dict.fromkeys(find_unused(self._declared, places, self._from_files)):
                yield CODE, message

    def _choose(self, name: str, default: ConfigNode, from_step: ConfigNode | None) -> tuple[ConfigNode, Source]:
        if from_step is not None and from_step.value is not None:
            return from_step, "step"
        if name in self._values:
            return _read_caller_value(name, self._values[name], default), "caller"
        if name in self._from_files:
            return _check_typed_value(name, self._from_files[name], default), "file"
        return default, "default"

    def _place(self, name: str) -> str:
        value = self._values[name]
        return value.where if isinstance(value, ConfigNode) else "--var"

    def _undeclared(self, names: Collection[str]) -> list[str]:
        declared = {variable.name for variable in self._declared}
        return [name for name in names if name not in declared]

    def _required_error(self, variable: Variable) -> UsageError:
        name, outer = variable.name, variable.profile.outer
        hints = []
        if any(nearest(given, [name]) for given in self._undeclared(self._values)):
            hints.append(f"did you mean {name!r}?")
        elif similar := nearest(name, self._undeclared(self._from_files), cutoff=0.8):
            hints.append(f"{self._from_files[similar].where} has {similar!r}; did you mean {name!r}?")
        if outer is not None and name in outer.variables:
            hints.append(f"the including profile's own {name!r} reaches it only if that step passes it on")
        hints.append(
            f"set it with --var {name}=VALUE, in a --vars-file, or under 'vars' of the step that includes this profile"
        )
        where = (variable.node.key or variable.node).where
        return MissingVariableError(f"the variable {name!r} is required", *hints, where=where)


def _warn_of_expression(node: ConfigNode, scope: VariableScope) -> None:
    if isinstance(node.value, str) and "${{ vars." in node.value:
        message = f"{node.where}: an expression in a variables file stays as text\n  compute it in the profile's 'vars'"
        scope.warnings.append(("literal-braces", message))


def _check_typed_value(name: str, node: ConfigNode, default: ConfigNode) -> ConfigNode:
    """The node for a value from a file. Text and numbers may stand for each other, as they often do in Kubernetes."""
    if isinstance(default.value, list) and not node.is_collection:
        return node.with_value([node])
    if (default.is_collection or isinstance(default.scalar, bool)) and node.describe() != default.describe():
        message = f"{name} is {node.describe()}, but must be {default.describe()}, like its default at {default.where}"
        raise node.error(message)
    return node


def _read_caller_value(name: str, value: Any, default: ConfigNode) -> ConfigNode:
    """The node for a caller's value. Text is read as YAML only if the default is of another type than text."""
    where = f"--var {name}"
    if isinstance(value, ConfigNode):
        return _check_typed_value(name, value, default)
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
