"""Variables, conditions, and `${{ }}` in a profile's strings."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from postrender.config.nodes import ConfigNode, entries, from_data, to_data
from postrender.errors import StepError, UsageError, suggest
from postrender.kube.resource import Resource

_ONE_VARIABLE = r"\s*vars\.([A-Za-z_][A-Za-z0-9_]*)\s*"
_TOKEN = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[{}]"""
_LONGEST_TEXT = 10_000_000
_HEAVIEST_VARIABLE = 100_000  # values, with those of the variables that it reads


class VariableScope:
    """The variables of one profile. Each is an Item, and the scope in which its own expressions stand."""

    def __init__(self) -> None:
        self.variables: dict[str, tuple[ConfigNode, VariableScope | None]] = {}
        self.warnings: list[str] = []
        self.weights: dict[str, int] = {}
        self._bound: dict[str, ConfigNode | None] = {}

    def bound(self, name: str) -> ConfigNode:
        if name not in self.variables:
            hint = suggest(str(name), self.variables) or "declare it under 'vars' at the top of the profile"
            raise StepError(f"the variable {name!r} is not declared", hint)
        if name not in self._bound:
            item, scope = self.variables[name]
            self._bound[name] = None
            try:
                self._bound[name] = item = bind(item, scope) if scope else item
                self.weights[name] = _weight(item)
            except RecursionError:
                raise StepError(f"the variable {name!r} is nested too deeply in others") from None
            if self.weights[name] > _HEAVIEST_VARIABLE:
                raise StepError(f"the variable {name!r} makes too much data")
        found = self._bound[name]
        if found is None:
            raise StepError(f"the variable {name!r} depends on itself")
        return found


class Expression:
    """Raises StepError. `reads_resource` tells whether it must be evaluated anew for each resource."""

    def __init__(self, source: str, scope: VariableScope, lenient: bool = False) -> None:
        self._scope = scope
        # Most expressions are one variable, and importing Jinja2 takes longer than a small run.
        self._variable = found[1] if (found := re.fullmatch(_ONE_VARIABLE, source)) else ""
        variables, self.reads_resource = [self._variable], False
        if not self._variable:
            from postrender.config.sandbox import Program

            self._program = Program(source, lenient)
            variables, self.reads_resource = self._program.variables, bool(self._program.names & {"resource", "pod"})
        self.reads_resource |= any([is_open(scope.bound(name)) for name in variables])  # noqa: C419 (check them all)
        self.weight = sum(scope.weights[name] for name in variables)

    def item(self, resource: Resource | None, where: str) -> ConfigNode:
        if self._variable:
            return fill(self._scope.bound(self._variable), resource)
        return from_data(self.value(resource), where)

    def value(self, resource: Resource | None) -> Any:
        def lookup(name: str) -> Any:
            return to_data(fill(self._scope.bound(name), resource))

        if self._variable:
            return lookup(self._variable)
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

    def __init__(self, item: ConfigNode, scope: VariableScope, lenient: bool = True) -> None:
        self.source = str(item.value) if isinstance(item.value, bool) else item.as_text()
        if re.match(r"\s*\$?\{\{", self.source):
            raise item.error("a condition is a bare expression", "write it without the surrounding ${{ }}")
        with located(item):
            self._expression = Expression(self.source, scope, lenient)
        self._lenient = lenient
        self.reads_resource = self._expression.reads_resource

    def holds(self, resource: Resource | None) -> bool:
        value = self._expression.value(resource)
        if not self._lenient and isinstance(value, str) and value.lower() in ("false", "no", "off"):
            raise StepError(
                f"the condition gives the text {value!r}, which would count as true",
                "give the variable a boolean default, or compare it: vars.NAME == 'true'",
            )
        return bool(value)


class Template:
    """A string with expressions in it. In an Item it stands for a value that is not known yet."""

    def __init__(self, item: ConfigNode, scope: VariableScope) -> None:
        self._item = item
        self._parts = [
            Expression(text, scope) if is_code else text for text, is_code in _cut(item.value) if text or is_code
        ]
        self.reads_resource = any(not isinstance(part, str) and part.reads_resource for part in self._parts)

    @property
    def weight(self) -> int:
        return 1 + sum(part.weight for part in self._parts if not isinstance(part, str))

    def render(self, resource: Resource | None) -> ConfigNode:
        where = self._item.where
        items = [
            ConfigNode(part, where) if isinstance(part, str) else part.item(resource, where) for part in self._parts
        ]
        if len(items) == 1:
            return ConfigNode(items[0].value, where, items[0].text, self._item.key)
        if any(item.value is None or isinstance(item.value, (dict, list)) for item in items):
            raise StepError(
                "an expression inside text gives null, a list or a map", "convert it with '| tojson' or '| join'"
            )
        if sum(len(item.as_text()) for item in items) > _LONGEST_TEXT:
            raise StepError("the expressions make too much text")
        return self._item.replaced("".join(item.as_text() for item in items))


def bind(item: ConfigNode, scope: VariableScope, evaluate: bool = True, skip: Sequence[str] = ()) -> ConfigNode:
    """Replaces the expressions that need no resource by their values, and leaves the others as Templates.

    The keys in `skip`, of this map or of the maps in this list, hold conditions and stay as they are.
    """
    value = item.value
    if isinstance(value, str) and "{{" in value:
        for name in scope.variables.keys() & re.findall(r"(?<!\$)\{\{\s*vars\.(\w+)", value):
            scope.warnings.append(
                f"{item.where}: '{{{{ vars.{name} }}}}' stays as text; did you mean '${{{{ vars.{name} }}}}'?"
            )
    if isinstance(value, str) and "${{" in value:
        with located(item):
            template = Template(item, scope)
            return item.replaced(template) if template.reads_resource or not evaluate else template.render(None)
    if isinstance(value, list):
        return item.replaced([bind(inner, scope, evaluate, skip) for inner in value])
    if isinstance(value, dict):
        pairs = [
            (bind(inner.key, scope, evaluate), inner if name in skip else bind(inner, scope, evaluate))
            for name, inner in value.items()
        ]
        # A key that is still open keeps its source as its name.
        for (key, _), name in zip(pairs, value, strict=True):
            key.text = name if isinstance(key.value, Template) else key.text
        return item.replaced(entries(pairs))
    return item


def fill(item: ConfigNode, resource: Resource | None) -> ConfigNode:
    """Replaces the Templates that `bind` left."""
    value = item.value
    if isinstance(value, Template):
        return value.render(resource)
    if isinstance(value, list):
        return item.replaced([fill(inner, resource) for inner in value])
    if isinstance(value, dict):
        return item.replaced(entries([(fill(inner.key, resource), fill(inner, resource)) for inner in value.values()]))
    return item


def is_open(item: ConfigNode) -> bool:
    """Whether a Template is left anywhere in `item`."""
    if isinstance(item.value, dict):
        return any(is_open(inner.key) or is_open(inner) for inner in item.value.values())
    return any(map(is_open, item.value)) if isinstance(item.value, list) else isinstance(item.value, Template)


@contextmanager
def located(item: ConfigNode, prefix: str = "") -> Iterator[None]:
    """Turns a StepError into an error in the profile, at `item`."""
    try:
        yield
    except StepError as error:
        raise UsageError(prefix + error.message, *error.hints, where=(item.key or item).where) from None


def _weight(item: ConfigNode) -> int:
    """How many values `item` stands for. Counting stops soon after the limit."""
    if isinstance(item.value, Template):
        return item.value.weight
    total = 1
    for inner in (
        item.value.values() if isinstance(item.value, dict) else item.value if type(item.value) is list else ()
    ):
        total += _weight(inner)
        if total > _HEAVIEST_VARIABLE:
            break
    return total


def _cut(text: str) -> Iterator[tuple[str, bool]]:
    """The literal parts and the expressions of a string."""
    position = 0
    while (start := text.find("${{", position)) >= 0:
        if start > position and text[start - 1] == "$":
            yield text[position:start] + "{{", False
            position = start + 3
            continue
        yield text[position:start], False
        depth = 0
        for token in re.compile(_TOKEN, re.DOTALL).finditer(text, start + 3):
            if depth == 0 and text.startswith("}}", token.start()):
                break
            depth += (token[0] == "{") - (token[0] == "}")
        else:
            raise StepError("'${{' is not closed by '}}'", "close it, or write '$${{' for the literal text")
        yield text[start + 3 : token.start()], True
        position = token.start() + 2
    yield text[position:], False


def _with_namespace(resource: Resource) -> Any:
    """The resource's data, with the namespace of `-n` where it states none."""
    data = resource.data
    if not resource.context.default_namespace or not isinstance(data.get("metadata"), dict):
        return data
    if not resource.stated_namespace and resource.namespace:
        return {**data, "metadata": {**data["metadata"], "namespace": resource.namespace}}
    return data
