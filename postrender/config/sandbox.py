"""Jinja2, cut down so that an expression can only read data, and cannot run away with time or memory."""

import re
from collections.abc import Callable, Iterator, Sized
from functools import wraps
from typing import Any

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError, Undefined, nodes
from jinja2.parser import Parser
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from postrender.config.functions import FILTERS, TESTS
from postrender.errors import Error, StepError, nearest, suggest

NAMES = ("vars", "resource", "pod", "range")
_LONGEST_SOURCE = 10_000
# One evaluation may handle this many characters. A list entry or a call counts as several.
_BUDGET, _ENTRY_COST, _CALL_COST = 10_000_000, 10, 50
_FILTERS = (
    "abs capitalize count d default dictsort first float format int items join last length list lower map max min "
    "reject rejectattr replace reverse select selectattr sort title trim truncate unique upper"
)
_METHODS = {
    dict: ("get", "items", "keys", "values"),
    list: ("count", "index"),
    str: (
        *("count", "endswith", "find", "isdigit", "join", "lower", "lstrip", "partition", "removeprefix"),
        *("removesuffix", "replace", "rpartition", "rsplit", "rstrip", "split", "splitlines", "startswith"),
        *("strip", "upper"),
    ),
}


class _Absent(StrictUndefined):
    """An error when used, but `a.b.c | default(x)` and `is defined` work however early the chain breaks."""

    __slots__ = ()


class _Missing(Undefined):
    """A missing or null field in a condition: every question about it is answered with no."""

    __slots__ = ()
    __hash__ = Undefined.__hash__

    def _no(self, other: Any = None) -> Any:
        return False

    def _stays(self, *others: Any) -> Any:
        return self

    __lt__ = __le__ = __gt__ = __ge__ = _no
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __getitem__ = _stays
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = _stays

    def __eq__(self, other: object) -> bool:
        return other is None

    def __int__(self) -> int:  # type: ignore[override]
        return 0

    def __float__(self) -> float:  # type: ignore[override]
        return 0.0


class Variables:
    """The `vars` of an expression, each worked out when it is asked for."""

    def __init__(self, lookup: Callable[[str], Any]) -> None:
        self.lookup = lookup


class _Environment(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("*", "**", "%", "+"))

    def __init__(self, source: str, lenient: bool) -> None:
        super().__init__(undefined=_Missing if lenient else _Absent, optimized=False)
        self.source = source
        self.lenient = lenient
        self.budget = _BUDGET
        filters = {name: self.filters[name] for name in _FILTERS.split()} | FILTERS
        self.tests.update(TESTS)
        self.tests["none"] = lambda value: value is None or isinstance(value, _Missing)
        self.tests["in"] = lambda value, others: not isinstance(value, _Missing) and value in others
        self.filters = {name: self._metered(name, function) for name, function in filters.items()}
        self.tests = {name: self._metered(name, function) for name, function in self.tests.items()}
        self.globals = {"range": range}

    def getattr(self, obj: Any, attribute: str) -> Any:
        return self.getitem(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Only data is reachable. A map's field named `values` or `items` is that field, or missing."""
        if isinstance(obj, Undefined):
            return obj
        if isinstance(obj, Variables):
            value = obj.lookup(argument)
            self._charge(_deep_size(value))
            return value
        if isinstance(argument, str) and argument.startswith("__") and not (isinstance(obj, dict) and argument in obj):
            raise StepError("an expression can only read data")
        try:
            value = obj[argument] if isinstance(obj, (dict, list, tuple, str)) else self
        except (LookupError, TypeError):
            value = self
        if value is self or (value is None and self.lenient):
            # A computed name may be a Secret's value.
            is_written = isinstance(argument, (str, int)) and str(argument) in self.source
            shown = repr(argument) if is_written else "of that name"
            return self.undefined(f"there is no field {shown}", obj=obj, name=argument)
        return value

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if function is range:
            self._charge(len(range(*args)) * _ENTRY_COST)
            return list(range(*args))
        if not isinstance(function, Undefined):
            raise StepError("that is data, and cannot be called")
        owner, name = function._undefined_obj, function._undefined_name or ""
        if any(isinstance(owner, kind) and name in names for kind, names in _METHODS.items()):
            method = self._metered(f".{name}", lambda owner, *args, **kwargs: getattr(owner, name)(*args, **kwargs))
            return method(owner, *args, **kwargs)
        return function if self.lenient else function._fail_with_undefined_error()

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" and isinstance(right, int) and abs(right) > 256:
            raise _too_much()
        if operator == "%" and isinstance(left, str):
            self._charge(_growth("format", [left, right]))
        for count, repeated in ((left, right), (right, left)) if operator == "*" else ():
            if isinstance(count, int) and isinstance(repeated, (str, list, tuple)):
                self._charge(max(count, 0) * _deep_size(repeated))
        return self._result(self.binop_table[operator](left, right))

    def _metered(self, name: str, function: Any) -> Callable[..., Any]:
        @wraps(function)
        def metered(*args: Any, **kwargs: Any) -> Any:
            given = [list(value) if isinstance(value, Iterator) else value for value in args]
            if name == "join":
                given[1] = _spelled(given[1])
            data = [*given[hasattr(function, "jinja_pass_arg") :], *kwargs.values()]
            self._charge(_CALL_COST + sum(map(_size, data)) + _growth(name, data))
            return self._result(function(*(_spelled(given) if name == "format" else given), **kwargs))

        return metered

    def _result(self, value: Any) -> Any:
        if isinstance(value, (Iterator, type({}.keys()), type({}.values()), type({}.items()))):
            value = list(value)  # an empty generator would count as true
        if isinstance(value, int) and value.bit_length() > 256:
            raise _too_much()
        self._charge(_size(value) + (sum(map(_size, value)) if isinstance(value, list) else 0))
        return value

    def _charge(self, cost: int) -> None:
        self.budget -= cost
        if self.budget < 0:
            raise _too_much()


class Program:
    """A compiled expression. With `lenient`, missing fields are false rather than errors. Raises StepError."""

    def __init__(self, source: str, lenient: bool) -> None:
        if len(source) > _LONGEST_SOURCE:
            raise _too_much()
        self._environment = environment = _Environment(source, lenient)
        try:
            parser = Parser(environment, source, state="variable")
            expression = parser.parse_expression()
            if not parser.stream.eos:
                raise TemplateSyntaxError(f"unexpected {parser.stream.current.value!r}", 1)
            tree = nodes.Template([nodes.Assign(nodes.Name("result", "store"), expression, lineno=1)], lineno=1)
            self._inspect(tree)
            self._template = environment.from_string(tree)
        except TemplateError as error:
            raise StepError(f"the expression is malformed: {error.message}") from None
        except (RecursionError, MemoryError, SyntaxError, ValueError):
            raise _too_much() from None

    def _inspect(self, tree: nodes.Template) -> None:
        """Refuses unknown names now, so that a misspelling fails even where the run would never reach it."""
        environment = self._environment
        used = [node.name for node in tree.find_all(nodes.Name) if node.ctx == "load"]
        called = [call.node.attr for call in tree.find_all(nodes.Call) if isinstance(call.node, nodes.Getattr)]
        checks: list[tuple[str, list[str], Any]] = [
            ("name", used, NAMES),
            ("method", called, sorted({name for names in _METHODS.values() for name in names})),
            ("filter", [node.name for node in tree.find_all(nodes.Filter)], environment.filters),
            ("test", [node.name for node in tree.find_all(nodes.Test)], environment.tests),
        ]
        for what, names, known in checks:
            if unknown := [name for name in names if name not in known]:
                hint = suggest(unknown[0], known)
                if what == "name" and not nearest(unknown[0], known):
                    hint = f"write resource.{unknown[0]} for a field, vars.{unknown[0]} for a variable, or quote text"
                raise StepError(f"the expression uses the unknown {what} {unknown[0]!r}", hint)
        if used.count("range") > sum(getattr(call.node, "name", "") == "range" for call in tree.find_all(nodes.Call)):
            raise StepError("range can only be called", "write range(N)")
        self.names = set(used)
        self.variables = [
            node.attr if isinstance(node, nodes.Getattr) else getattr(node.arg, "value", None)  # type: ignore[attr-defined]
            for node in tree.find_all((nodes.Getattr, nodes.Getitem))
            if getattr(node.node, "name", None) == "vars" and isinstance(node.node, nodes.Name)  # type: ignore[attr-defined]
        ]
        if len(self.variables) < used.count("vars") or None in self.variables:
            raise StepError("the expression must name the variable that it reads", "write vars.NAME or vars['NAME']")
        for joining in list(tree.find_all(nodes.Concat)):
            joining.nodes = [nodes.Filter(part, "string", [], [], None, None, lineno=1) for part in joining.nodes]
        for comparison in tree.find_all(nodes.Compare):
            if len(comparison.ops) == 1 and comparison.ops[0].op in ("in", "notin"):
                # As a test, `in` is metered and knows about missing fields.
                operand = comparison.ops[0]
                comparison.expr = nodes.Test(comparison.expr, "in", [operand.expr], [], None, None, lineno=1)
                operand.op, operand.expr = "eq", nodes.Const(operand.op == "in", lineno=1)

    def run(self, names: dict[str, Any]) -> Any:
        self._environment.budget = _BUDGET
        try:
            result = self._template.make_module(names).result  # type: ignore[attr-defined]
            return None if isinstance(result, _Missing) else _defined(result)
        except Error:
            raise
        except (RecursionError, MemoryError, OverflowError):
            raise _too_much() from None
        except TemplateError as error:
            raise StepError(
                f"the expression failed: {error.message}", "give a fallback with '| default(...)'"
            ) from None
        except Exception as error:
            # Only these texts are known to name types alone. Others may quote a Secret's value.
            detail = error if isinstance(error, (TypeError, ZeroDivisionError)) else type(error).__name__
            raise StepError(f"the expression failed: {detail}") from None


def _spelled(values: Any) -> list[Any]:
    return [FILTERS["string"](value) if isinstance(value, bool) else value for value in values]


def _too_much() -> StepError:
    return StepError("the expression is too large, or makes too much data", "use smaller ranges, powers and repeats")


def _defined(value: Any) -> Any:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, (list, tuple)) else ():
        _defined(inner)
    return value


def _size(value: Any) -> int:
    if isinstance(value, Undefined) or not isinstance(value, Sized):
        return 1
    return len(value) * (1 if isinstance(value, str) else _ENTRY_COST)


def _deep_size(value: Any) -> int:
    inner = value.items() if isinstance(value, dict) else value if isinstance(value, (list, tuple)) else ()
    return _size(value) + sum(map(_deep_size, inner))


def _growth(name: str, data: list[Any]) -> int:
    """An upper bound on the output of the calls that can multiply their input."""
    if name == "format":
        if re.search(r"%(?:\([^)]*\))?[^a-zA-Z%]*(?:\*|[0-9]{4})", str(data[0])):
            raise _too_much()
        return str(data[0]).count("%") * (1000 + _deep_size(data[1:]))
    if name.lstrip(".") == "replace":
        text, *others = map(str, data)
        return max(map(text.count, others), default=0) * max(map(len, others), default=0)
    if name == "glob":
        return sum(len(str(pattern)) * (len(str(pattern)) + _size(data[0])) for pattern in data[1:]) // 10
    if name == ".join":
        return len(data[0]) * sum(map(_size, data[1:]))
    if name == "join":
        return _size(data[0]) * sum(len(str(value)) for value in data[1:])
    return 0
