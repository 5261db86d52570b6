"""Compiles an expression for the sandbox, and runs it."""

from collections.abc import Callable, Collection
from typing import Any

from jinja2 import TemplateError, TemplateSyntaxError, Undefined, UndefinedError, nodes
from jinja2.parser import Parser

from postrender.config.budget import MAX_SOURCE_LENGTH, Budget, too_large
from postrender.config.functions import METHODS, STRICT_INT
from postrender.config.sandbox import CONVERT_HINT, NO_SECRET_VALUES, LenientMissing, Sandbox, Variables
from postrender.errors import Error, StepError, nearest, suggest
from postrender.kube.secrets import KeysOnly

_CALLS = {"range": "range(N)", "find": "find(KIND, NAME) or find(KIND, NAME, NAMESPACE)", "file": "file('PATH')"}
_NAMES = ("vars", "resource", "pod", *_CALLS)


class Program:
    """A compiled expression. `Expression` describes `lenient` and `is_value`. Raises StepError."""

    def __init__(self, source: str, lenient: bool, is_value: bool) -> None:
        if len(source) > MAX_SOURCE_LENGTH:
            raise too_large()
        self._sandbox = Sandbox(source, lenient)
        try:
            tree = _parse(source, self._sandbox)
            _refuse_unknown_names(tree, self._sandbox)
            self.names = set(_names_read(tree))  # such as `resource`
            self.variables = _variables_read(tree)
            self.files = _files_read(tree)
            _check_find_calls(tree)
            if is_value:
                _make_last_int_strict(tree)
            _join_with_string_filter(tree)
            _turn_in_into_test(tree)
            self._template = self._sandbox.from_string(tree)
        except TemplateError as error:
            raise StepError(f"the expression is malformed: {error.message}") from None
        except (RecursionError, MemoryError, SyntaxError, ValueError):
            raise too_large() from None

    def run(self, names: dict[str, Any], lookup: Callable[[str], Any]) -> Any:
        """The result, given the value of each name and of each variable."""
        names = {**names, "vars": Variables(lookup)}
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
        except UndefinedError as error:
            raise StepError(
                f"the expression failed: {error.message}", "give a fallback with '| default(...)'"
            ) from None
        except TemplateError:  # its text quotes the name, which may have been computed from a Secret
            raise StepError(
                "map, select or reject names no known filter or test", "write it like map('lower') or select('eq', 1)"
            ) from None
        except ZeroDivisionError:
            raise StepError("the expression divides by zero") from None
        except Exception:  # Python's own text may quote a Secret's value
            raise StepError("the expression compares or combines values of the wrong types", CONVERT_HINT) from None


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
    filters = sorted(name for name in sandbox.filters if name != STRICT_INT)
    _refuse_unknown("filter", [node.name for node in tree.find_all(nodes.Filter)], filters)
    _refuse_unknown("test", [node.name for node in tree.find_all(nodes.Test)], sandbox.tests)

    for name, usage in _CALLS.items():
        if names.count(name) > len(_calls_of(name, tree)):
            raise StepError(f"{name} can only be called", f"write {usage}")


def _calls_of(name: str, tree: nodes.Template) -> list[nodes.Call]:
    return [call for call in tree.find_all(nodes.Call) if _is_name(call.node, name)]


def _files_read(tree: nodes.Template) -> list[str]:
    """The path in each `file(path)`. It is written out, so that no manifest or variable can choose what is read."""
    paths = []
    for call in _calls_of("file", tree):
        arguments = list(call.iter_child_nodes(exclude=("node",)))
        path = arguments[0].value if len(arguments) == 1 and isinstance(arguments[0], nodes.Const) else None
        if not (isinstance(path, str) and call.args):
            raise StepError(
                "file takes one literal path, in quotes",
                "to choose a file, write file('a.txt') if vars.NAME == 'a' else file('b.txt')",
            )
        paths.append(path)
    return paths


def _check_find_calls(tree: nodes.Template) -> None:
    parameters = ["kind", "name", "namespace"]
    for call in _calls_of("find", tree):
        given = sorted(parameters[: len(call.args)] + [keyword.key for keyword in call.kwargs])
        if given not in (parameters[:2], parameters) or len(call.args) > 3 or call.dyn_args or call.dyn_kwargs:
            raise StepError("find takes a kind, a name and perhaps a namespace", f"write {_CALLS['find']}")


def _make_last_int_strict(tree: nodes.Template) -> None:
    """Only where its result is written out. In `x | int > 0` and `x | int or 1`, the 0 for other text has a use."""
    for assignment in tree.find_all(nodes.Assign):
        last = assignment.node
        if isinstance(last, nodes.Filter) and last.name == "int" and len(list(last.iter_child_nodes())) == 1:
            last.name = STRICT_INT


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
    elif isinstance(value, KeysOnly) and value:
        raise StepError(NO_SECRET_VALUES, "let the pod refer to the Secret instead")
    elif isinstance(value, dict):
        for child in value.values():
            _refuse_missing(child)
    elif isinstance(value, (list, tuple)):
        for child in value:
            _refuse_missing(child)
