"""`${{ }}` in a profile's strings.

It is evaluated in two stages: `bind` when the profile is loaded, and `fill` for what depends on the resource or
on the stream.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from postrender.config.expressions import Expression
from postrender.config.nodes import ConfigNode, convert_entries, located
from postrender.errors import StepError
from postrender.kube.resource import Resource

if TYPE_CHECKING:
    from postrender.config.variables import VariableScope

# What decoding gives for a value that still contains a Template. All around the Template has been checked.
UNRESOLVED: Any = object()

_STRING_OR_BRACE = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[{}]"""
_VARIABLE_WITHOUT_DOLLAR = r"(?<!\$)\{\{\s*vars\.(\w+)"
_MAX_TEXT_LENGTH = 10_000_000


class Template:
    """A string with expressions in it. As a node's value, it stands for a value that is not known yet."""

    def __init__(self, node: ConfigNode, scope: VariableScope) -> None:
        self._node = node
        self._parts = [part for part in _parse(node.value, scope, node.where) if part != ""]
        expressions = [part for part in self._parts if isinstance(part, Expression)]
        self.reads_resource = any(expression.reads_resource for expression in expressions)
        self.reads_stream = any(expression.reads_stream for expression in expressions)
        self.size = 1 + sum(expression.size for expression in expressions)

    def __str__(self) -> str:
        """The source, which also names a key that is not known yet."""
        return self._node.as_text()

    def render(self, resource: Resource | None) -> ConfigNode:
        """The result. A template that is one expression keeps the type of its result, and any other gives text."""
        results = []
        for part in self._parts:
            if isinstance(part, Expression):
                results.append(part.node(resource))
            else:
                results.append(self._node.with_value(part))
        if len(results) == 1:
            return ConfigNode(results[0].value, self._node.where, self._node.key, results[0].is_blank)
        if any(result.value is None or result.is_collection for result in results):
            raise StepError(
                "an expression inside text gives null, a list or a map", "convert it with '| tojson' or '| join'"
            )
        texts = [result.as_text() for result in results]
        if sum(map(len, texts)) > _MAX_TEXT_LENGTH:
            raise StepError("the expressions make too much text")
        return self._node.with_value("".join(texts))


def bind(node: ConfigNode, scope: VariableScope, evaluate: bool = True, skip: Sequence[str] = ()) -> ConfigNode:
    """Replaces the expressions that need no input by their values, and leaves the others as Templates.

    Without `evaluate`, all are only checked and left as Templates. The keys in `skip`, of this map or of the maps in
    this list, contain conditions and stay as they are.
    """
    if isinstance(node.value, list):
        return node.with_value([bind(child, scope, evaluate, skip) for child in node.value])
    if isinstance(node.value, dict):
        return convert_entries(node, lambda child: bind(child, scope, evaluate), skip)
    if not isinstance(node.value, str) or "{{" not in node.value:
        return node
    _warn_of_missing_dollar(node, scope)
    if "${{" not in node.value:
        return node
    with located(node):
        template = Template(node, scope)
        if evaluate and not (template.reads_resource or template.reads_stream):
            return template.render(None)
        return node.with_value(template)


def fill(node: ConfigNode, resource: Resource | None) -> ConfigNode:
    """Replaces the Templates that `bind` left by their values for this resource."""
    if isinstance(node.value, Template):
        return node.value.render(resource)
    if isinstance(node.value, list):
        return node.with_value([fill(child, resource) for child in node.value])
    if isinstance(node.value, dict):
        return convert_entries(node, lambda child: fill(child, resource))
    return node


def has_templates(node: ConfigNode) -> bool:
    """Whether a Template is left anywhere in `node`."""
    return any(templates_in(node))


def templates_in(node: ConfigNode, in_overrides: bool = False) -> Iterator[Template]:
    """The Templates that are left in `node`. With `in_overrides`, also those in merge overrides."""
    if isinstance(node.value, Template):
        yield node.value
    elif isinstance(node.value, list):
        for child in node.value:
            yield from templates_in(child, in_overrides)
    elif isinstance(node.value, dict):
        for entry in node.value.values():
            yield from templates_in(entry.key)
            yield from templates_in(entry, in_overrides)
            if in_overrides and isinstance(entry.merge_override, ConfigNode):
                yield from templates_in(entry.merge_override, in_overrides)


def _warn_of_missing_dollar(node: ConfigNode, scope: VariableScope) -> None:
    for name in dict.fromkeys(re.findall(_VARIABLE_WITHOUT_DOLLAR, node.value)):
        if name in scope.variables:
            written = "{{ vars." + name + " }}"
            message = f"{node.where}: '{written}' stays as text; did you mean '${written}'?"
            scope.warnings.append(("literal-braces", message))


def _parse(text: str, scope: VariableScope, where: str) -> Iterator[str | Expression]:
    """Yields the literal parts and the expressions of a string."""
    position = 0
    while (start := text.find("${{", position)) >= 0:
        inside = start + len("${{")
        is_escaped = start > position and text[start - 1] == "$"
        if is_escaped:
            yield text[position:start] + "{{"
            position = inside
        else:
            end = _expression_end(text, inside)
            yield text[position:start]
            yield Expression(text[inside:end], scope, where, is_value=True)
            position = end + len("}}")
    yield text[position:]


def _expression_end(text: str, start: int) -> int:
    """The position of the `}}` that closes an expression. Braces in its strings and maps do not count."""
    depth = 0
    for token in re.compile(_STRING_OR_BRACE, re.DOTALL).finditer(text, start):
        if depth == 0 and text.startswith("}}", token.start()):
            return token.start()
        if token.group() == "{":
            depth += 1
        elif token.group() == "}":
            depth -= 1
    raise StepError("'${{' is not closed by '}}'", "close it, or write '$${{' for the literal text")
