"""Evaluates a plain expression without Jinja2, which takes longer to import than a small run.

It gives the result that `program` would give, or else it gives up. It never explains an error.
"""

import operator
from collections.abc import Callable
from typing import Any

from postrender.config.budget import BUDGET, MAX_SOURCE_LENGTH, Budget, deep_size
from postrender.config.expressions import NotPlain
from postrender.config.functions import FILTERS, METHODS, NOT_FOUND, TESTS, read_field
from postrender.config.plain_syntax import PlainParser, Tree
from postrender.kube.pod_templates import LARGE_LISTS

_MISSING = object()  # a field that is not there; it never gets into a list
_NAMED_LISTS = [["spec", key] for key in LARGE_LISTS]
_PLAIN_BUDGET = BUDGET // 10  # the sandbox charges a little differently, so it must judge what comes near the limit


class PlainProgram:
    """`Expression` describes `lenient`. Raises NotPlain."""

    def __init__(self, source: str, lenient: bool) -> None:
        if len(source) > MAX_SOURCE_LENGTH:
            raise NotPlain
        parser = PlainParser(source, _FILTERS, _TESTS, METHODS[str])
        self._tree = parser.parse()
        self._lenient = lenient
        self.names = parser.names
        self.variables = parser.variables
        self.files: list[str] = []
        self.needed_value = _needed_value(self._tree) if lenient else None

    def run(self, names: dict[str, Any], lookup: Callable[[str], Any]) -> Any:
        """The result, given the value of each name and of each variable."""
        evaluation = _Evaluation(names, lookup, self._lenient)
        try:
            return evaluation.unless_missing(evaluation.value(self._tree), None)
        except Exception:
            raise NotPlain from None


def _needed_value(tree: Tree) -> str | None:
    """A string without which a lenient expression is false. Only forms that are never an error have one."""
    match tree:
        case ("and", left, _):  # the right side would not run, but the left may fail
            return _needed_value(left)
        case ("test", "eq", [field, ("constant", str(text))], keywords):
            return text if _keys_in_pod(field) and not keywords else None
        case ("filter", "selectattr", [field, *condition, ("constant", str(text))], keywords):
            is_by_name = condition == [("constant", "name"), ("constant", "eq")] and not keywords
            return text if is_by_name and _keys_in_pod(field) in _NAMED_LISTS else None
    return None


def _keys_in_pod(tree: Tree) -> list[Any] | None:
    """The keys of a fixed field of `pod`. `resource` will not do, since it may have a namespace that its text lacks."""
    match tree:
        case ("name", "pod"):
            return []
        case ("field", owner, ("constant", key)) if not str(key).startswith("__"):
            keys = _keys_in_pod(owner)
            return None if keys is None else [*keys, key]
    return None


class _Evaluation:
    def __init__(self, names: dict[str, Any], lookup: Callable[[str], Any], lenient: bool) -> None:
        self._names = names
        self._lookup = lookup
        self._lenient = lenient
        self._budget = Budget(_PLAIN_BUDGET)

    def value(self, tree: Tree) -> Any:
        match tree:
            case ("field", owner, key):
                return self.field(self.value(owner), self.value(key))
            case ("constant", constant):
                return constant
            case ("name", name):
                return self._names.get(name, _MISSING)
            case ("variable", name):
                variable = self._lookup(name)
                self._budget.charge(deep_size(variable))
                return variable
            case ("list", entries):
                return [_present(self.value(entry)) for entry in entries]
            case ("not", operand):
                return not self.is_true(self.value(operand))
            case ("and", left, right):
                first = self.value(left)
                return self.value(right) if self.is_true(first) else first
            case ("or", left, right):
                first = self.value(left)
                return first if self.is_true(first) else self.value(right)
            case _:
                operation, name, operands, keywords = tree
                arguments = [self.value(operand) for operand in operands]
                options = {keyword: _present(self.value(operand)) for keyword, operand in keywords.items()}
                return self.call(operation, name, *arguments, **options)

    def call(self, operation: str, name: str, subject: Any, *arguments: Any, **options: Any) -> Any:
        data = [subject, *arguments, *options.values()]
        self._budget.charge_call(f".{name}" if operation == "method" else name, data)
        if (operation, name) != ("test", "in"):
            arguments = tuple(map(_present, arguments))
        if operation == "method":
            result = getattr(str, name)(subject, *arguments, **options)
        else:
            function = _FILTERS[name] if operation == "filter" else _TESTS[name]
            result = function(self, subject, *arguments, **options)
        return self._budget.charge_result(result)

    def field(self, owner: Any, key: Any) -> Any:
        if key is _MISSING or (isinstance(key, str) and key.startswith("__")):
            raise NotPlain
        value = read_field(owner, key)
        if value is NOT_FOUND or (value is None and self._lenient):
            return _MISSING
        return value

    def field_at(self, owner: Any, path: str, default: Any = None) -> Any:
        """The field at a dotted path, as `map` and `selectattr` read it."""
        for part in path.split("."):
            owner = self.field(owner, int(part) if part.isdigit() else part)
            if owner is _MISSING and default is not None:
                owner = default
        return owner

    def unless_missing(self, value: Any, stand_in: Any) -> Any:
        """The value, or what stands in for a missing field in a lenient condition."""
        if value is _MISSING and self._lenient:
            return stand_in
        return _present(value)

    def is_true(self, value: Any) -> bool:
        return bool(self.unless_missing(value, False))


def _present(value: Any) -> Any:
    if value is _MISSING:
        raise NotPlain
    return value


def _default(evaluation: _Evaluation, value: Any, fallback: Any = "") -> Any:
    return fallback if value is _MISSING else value


def _first(evaluation: _Evaluation, entries: Any) -> Any:
    return next(iter(evaluation.unless_missing(entries, [])), _MISSING)


def _length(evaluation: _Evaluation, entries: Any) -> int:
    return len(evaluation.unless_missing(entries, []))


def _list(evaluation: _Evaluation, entries: Any) -> list[Any]:
    return list(evaluation.unless_missing(entries, []))


def _map(evaluation: _Evaluation, entries: Any, *, attribute: str, default: Any = None) -> list[Any]:
    return [_present(evaluation.field_at(entry, attribute, default)) for entry in _list(evaluation, entries)]


def _passes(evaluation: _Evaluation, entry: Any, path: str, *test: Any) -> bool:
    """Whether the entry's field passes the test, which is a name and its arguments. Without one, whether it is true."""
    value = evaluation.field_at(entry, path)
    if not test:
        return evaluation.is_true(value)
    name, *arguments = test
    return bool(evaluation.call("test", name, value, *arguments))


def _selectattr(evaluation: _Evaluation, entries: Any, *condition: Any) -> list[Any]:
    return [entry for entry in _list(evaluation, entries) if _passes(evaluation, entry, *condition)]


def _rejectattr(evaluation: _Evaluation, entries: Any, *condition: Any) -> list[Any]:
    return [entry for entry in _list(evaluation, entries) if not _passes(evaluation, entry, *condition)]


def _is_equal(evaluation: _Evaluation, value: Any, other: Any) -> bool:
    return bool(evaluation.unless_missing(value, None) == other)


def _is_in(evaluation: _Evaluation, value: Any, others: Any) -> bool:
    if value is _MISSING:
        return evaluation.is_true(value)
    return value in evaluation.unless_missing(others, [])


def _ordering(compare: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def test(evaluation: _Evaluation, value: Any, other: Any) -> Any:
        return evaluation.is_true(value) if value is _MISSING else compare(value, other)

    return test


def _shared(function: Callable[..., Any]) -> Callable[..., Any]:
    """One of our own filters or tests, which treat a missing field as they treat null."""
    return lambda evaluation, value, *arguments: function(evaluation.unless_missing(value, None), *arguments)


_FILTERS: dict[str, Callable[..., Any]] = {
    "default": _default,
    "first": _first,
    "length": _length,
    "list": _list,
    "map": _map,
    "selectattr": _selectattr,
    "rejectattr": _rejectattr,
    "charts": _shared(FILTERS["charts"]),
    "rfc3339": _shared(FILTERS["rfc3339"]),
}
_TESTS: dict[str, Callable[..., Any]] = {
    "defined": lambda evaluation, value: value is not _MISSING,
    "undefined": lambda evaluation, value: value is _MISSING,
    "none": lambda evaluation, value: evaluation.unless_missing(value, None) is None,
    "eq": _is_equal,
    "equalto": _is_equal,
    "ne": lambda evaluation, value, other: not _is_equal(evaluation, value, other),
    "in": _is_in,
    "lt": _ordering(operator.lt),
    "le": _ordering(operator.le),
    "gt": _ordering(operator.gt),
    "ge": _ordering(operator.ge),
    "glob": _shared(TESTS["glob"]),
    "versionbelow": _shared(TESTS["versionbelow"]),
}
