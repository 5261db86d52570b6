"""Compiles an expression for the sandbox, and runs it."""

from collections.abc import Collection
from typing import Any

from jinja2 import TemplateError, TemplateSyntaxError, Undefined, nodes
from jinja2.parser import Parser

from postrender.config.budget import Budget, too_large
from postrender.config.sandbox import METHODS, LenientMissing, Sandbox
from postrender.errors import Error, StepError, nearest, suggest

_NAMES = ("vars", "resource", "pod", "range")
_MAX_SOURCE_LENGTH = 10_000


class Program:
    """A compiled expression. With `lenient`, missing fields are false rather than errors. Raises StepError."""

    def __init__(self, source: str, lenient: bool) -> None:
        if len(source) > _MAX_SOURCE_LENGTH:
            raise too_large()
        self._sandbox = Sandbox(source, lenient)
        try:
            tree = _parse(source, self._sandbox)
            _refuse_unknown_names(tree, self._sandbox)
            self.names = set(_names_read(tree))  # such as `resource`
            self.variables = _variables_read(tree)
            _join_with_string_filter(tree)
            _turn_in_into_test(tree)
            self._template = self._sandbox.from_string(tree)
        except TemplateError as error:
            raise StepError(f"the expression is malformed: {error.message}") from None
        except (RecursionError, MemoryError, SyntaxError, ValueError):
            raise too_large() from None

    def run(self, names: dict[str, Any]) -> Any:
        """The result, given the value of each name."""
        self._sandbox.budget = Budget()
        try:
            result = self._template.make_module(names).result  # type: ignore[attr-defined]
            if isinstance(result, LenientMissing):
                return None
            _refuse_missing(result)
            return result
        except Error:
            raise
        except (RecursionError, MemoryError, OverflowError):
            raise too_large() from None
        except TemplateError as error:
            raise StepError(
                f"the expression failed: {error.message}", "give a fallback with '| default(...)'"
            ) from None
        except Exception as error:
            # Only these texts are known to name types alone. Others may quote a Secret's value.
            detail = error if isinstance(error, (TypeError, ZeroDivisionError)) else type(error).__name__
            raise StepError(f"the expression failed: {detail}") from None


def _parse(source: str, sandbox: Sandbox) -> nodes.Template:
    """The syntax tree of a template that assigns the expression to `result`."""
    parser = Parser(sandbox, source, state="variable")
    expression = parser.parse_expression()
    if not parser.stream.eos:
        raise TemplateSyntaxError(f"unexpected {parser.stream.current.value!r}", 1)
    return nodes.Template([nodes.Assign(nodes.Name("result", "store"), expression, lineno=1)], lineno=1)


def _names_read(tree: nodes.Template) -> list[str]:
    """Each name, as often as it is read."""
    return [node.name for node in tree.find_all(nodes.Name) if node.ctx == "load"]


def _is_name(node: nodes.Node, name: str) -> bool:
    return isinstance(node, nodes.Name) and node.name == name


def _refuse_unknown_names(tree: nodes.Template, sandbox: Sandbox) -> None:
    """Makes a misspelling fail at once, even where the run would never reach it."""
    names = _names_read(tree)
    for name in names:
        if name not in _NAMES:
            hint = f"write resource.{name} for a field, vars.{name} for a variable, or quote text"
            if nearest(name, _NAMES):
                hint = suggest(name, _NAMES)
            raise StepError(f"the expression uses the unknown name {name!r}", hint)

    called = [call.node for call in tree.find_all(nodes.Call)]
    methods = [node.attr for node in called if isinstance(node, nodes.Getattr)]
    _refuse_unknown("method", methods, sorted(set().union(*METHODS.values())))
    _refuse_unknown("filter", [node.name for node in tree.find_all(nodes.Filter)], sandbox.filters)
    _refuse_unknown("test", [node.name for node in tree.find_all(nodes.Test)], sandbox.tests)

    range_calls = [node for node in called if _is_name(node, "range")]
    if names.count("range") > len(range_calls):
        raise StepError("range can only be called", "write range(N)")


def _refuse_unknown(what: str, used: list[str], known: Collection[str]) -> None:
    for name in used:
        if name not in known:
            raise StepError(f"the expression uses the unknown {what} {name!r}", suggest(name, known))


def _variables_read(tree: nodes.Template) -> list[str]:
    """The NAME of each `vars.NAME` and `vars['NAME']`. Refuses any other use of `vars`."""
    variables = []
    for node in tree.find_all((nodes.Getattr, nodes.Getitem)):
        if isinstance(node, nodes.Getattr) and _is_name(node.node, "vars"):
            variables.append(node.attr)
        elif isinstance(node, nodes.Getitem) and _is_name(node.node, "vars") and isinstance(node.arg, nodes.Const):
            variables.append(node.arg.value)
    if len(variables) < _names_read(tree).count("vars") or None in variables:
        raise StepError("the expression must name the variable that it reads", "write vars.NAME or vars['NAME']")
    return variables


def _join_with_string_filter(tree: nodes.Template) -> None:
    """Rewrites `a ~ b` as `(a | string) ~ (b | string)`, which is charged for and spells booleans as YAML does."""
    for concat in list(tree.find_all(nodes.Concat)):
        concat.nodes = [nodes.Filter(part, "string", [], [], None, None, lineno=1) for part in concat.nodes]


def _turn_in_into_test(tree: nodes.Template) -> None:
    """Rewrites `a in b` as `(a is in b) == true`, since the test is charged for and knows about missing fields."""
    for comparison in tree.find_all(nodes.Compare):
        operand, *chained = comparison.ops
        if not chained and operand.op in ("in", "notin"):
            comparison.expr = nodes.Test(comparison.expr, "in", [operand.expr], [], None, None, lineno=1)
            operand.expr = nodes.Const(operand.op == "in", lineno=1)
            operand.op = "eq"


def _refuse_missing(value: Any) -> None:
    """Raises Jinja2's error for a missing field anywhere in a result."""
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    elif isinstance(value, dict):
        for child in value.values():
            _refuse_missing(child)
    elif isinstance(value, (list, tuple)):
        for child in value:
            _refuse_missing(child)
