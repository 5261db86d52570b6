"""Evaluates a CEL condition on data that is only partly known."""

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Any, NamedTuple

from postrender.kube.cel.cel_syntax import Node, Undecided, parse_expression

ABSENT = object()  # as a value of a PartlyKnown: a key that is known to be missing
_MOST_STEPS = 20_000  # nested macros multiply
_LONGEST_VALUE = 100_000
_MATCH_SECONDS = 0.1


class PartlyKnown(dict[str, Any]):
    """A map that may have more keys than these."""


class _Optional(NamedTuple):
    """The result of `.?` and `[?]`."""

    value: Any  # or ABSENT


def decide(expression: str, variables: Mapping[str, Any]) -> bool | None:
    """None if the result is unknown or an error."""
    tree = _parsed(expression)
    try:
        result = tree and _Evaluation().value(tree, variables)
    except (Undecided, RecursionError):
        return None
    return result if isinstance(result, bool) else None


@cache
def _parsed(expression: str) -> Node | None:
    try:
        return parse_expression(expression)
    except (Undecided, RecursionError):
        return None


class _Evaluation:
    def __init__(self) -> None:
        self._steps = 0

    def value(self, node: Node, variables: Mapping[str, Any]) -> Any:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Undecided
        operands = node.operands
        if node.operator == "literal":
            return node.value
        if node.operator == "name":
            return _present(variables.get(node.value, ABSENT))

        # These do not need all their operands.
        if node.operator in ("&&", "||"):
            return _settle(node.operator == "||", (partial(self.value, one, variables) for one in operands))
        if node.operator == "?:":
            is_true = _typed(self.value(operands[0], variables), bool)
            return self.value(operands[1 if is_true else 2], variables)
        if (node.operator, node.value) == ("call", "has") and [one.operator for one in operands] == ["."]:
            return self.value(operands[0]._replace(operator=".?"), variables).value is not ABSENT
        if node.operator == "method" and node.value in ("exists", "all", "exists_one", "filter", "map"):
            return self._macro(node, variables)

        values = [self.value(one, variables) for one in operands]
        if node.operator == "list":
            return values
        if node.operator == "map":
            return {_typed(key, str): value for key, value in zip(values[::2], values[1::2], strict=True)}
        return _apply(node.value or node.operator, values)

    def _macro(self, node: Node, variables: Mapping[str, Any]) -> Any:
        if len(node.operands) != 3 or node.operands[1].operator != "name":
            raise Undecided
        source, name, body = node.operands
        items = list(_typed(self.value(source, variables), list, dict))
        results = [partial(self.value, body, {**variables, name.value: item}) for item in items]
        if node.value in ("exists", "all"):
            return _settle(node.value == "exists", results)
        if node.value == "map":
            return [result() for result in results]
        kept = [item for item, result in zip(items, results, strict=True) if _typed(result(), bool)]
        return kept if node.value == "filter" else len(kept) == 1


def _settle(decisive: bool, operands: Iterable[Callable[[], Any]]) -> bool:
    """`||` for True and `&&` for False: one decisive operand settles it, even if another is unknown or an error."""
    is_open = False
    for operand in operands:
        try:
            if _typed(operand(), bool) == decisive:
                return decisive
        except Undecided:
            is_open = True
    if is_open:
        raise Undecided
    return not decisive


def _typed(value: Any, *types: type) -> Any:
    """Exactly one of these types, so that a boolean is no number and a PartlyKnown no whole map."""
    if type(value) not in types:
        raise Undecided
    return value


def _present(value: Any) -> Any:
    if value is ABSENT:
        raise Undecided
    return value


def _look_up(container: Any, key: Any) -> Any:
    """The entry, or ABSENT."""
    if type(container) is list:
        return container[key] if 0 <= _typed(key, int) < len(container) else ABSENT
    _typed(container, dict, PartlyKnown)
    if _typed(key, str) not in container and type(container) is PartlyKnown:
        raise Undecided
    return container.get(key, ABSENT)


def _optional_entry(container: Any, key: Any) -> _Optional:
    if type(container) is _Optional:
        return container if container.value is ABSENT else _optional_entry(container.value, key)
    return _Optional(_look_up(container, key))


def _entry(container: Any, key: Any) -> Any:
    return _optional_entry(container, key) if type(container) is _Optional else _present(_look_up(container, key))


def _equals(left: Any, right: Any) -> bool:
    if left is None or right is None:
        return left is right
    if type(left) is list and type(right) is list:
        # Only flat ones: a macro can nest a list in itself until comparing it would never end.
        flat = [[_typed(item, str) for item in one] for one in (left, right)]
        return flat[0] == flat[1]
    types = {type(_typed(one, str, int, bool)) for one in (left, right)}
    return len(types) == 1 and bool(left == right)


def _is_in(item: Any, container: Any) -> bool:
    if type(container) is list:
        return any(_equals(item, entry) for entry in container)
    return _look_up(container, item) is not ABSENT


def _add(left: Any, right: Any) -> Any:
    total = _typed(left, str, int, list) + _typed(right, type(left))
    if type(total) is not int and len(total) > _LONGEST_VALUE:
        raise Undecided
    return total


def _matches(text: str, pattern: str) -> bool:
    import regex

    try:
        return regex.search(pattern, text, timeout=_MATCH_SECONDS) is not None
    except (regex.error, TimeoutError):
        raise Undecided from None


_ANY = ()
_TEXT = (str,)
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
# Each operator, function and method, with the types that each of its operands may have.
_FUNCTIONS: dict[str, tuple[Callable[..., Any], list[tuple[type, ...]]]] = {
    **dict.fromkeys((".", "[]"), (_entry, [_ANY, _ANY])),
    **dict.fromkeys((".?", "[?]"), (_optional_entry, [_ANY, _ANY])),
    **{sign: (compare, [(int,), (int,)]) for sign, compare in _COMPARISONS.items()},
    "!": (operator.not_, [(bool,)]),
    "==": (_equals, [_ANY, _ANY]),
    "!=": (lambda left, right: not _equals(left, right), [_ANY, _ANY]),
    "in": (_is_in, [_ANY, _ANY]),
    "+": (_add, [_ANY, _ANY]),
    "-": (operator.sub, [(int,), (int,)]),
    "size": (len, [(str, list, dict)]),
    "startsWith": (str.startswith, [_TEXT, _TEXT]),
    "endsWith": (str.endswith, [_TEXT, _TEXT]),
    "contains": (operator.contains, [_TEXT, _TEXT]),
    "matches": (_matches, [_TEXT, _TEXT]),
    "lowerAscii": (lambda text: "".join(char.lower() if char.isascii() else char for char in text), [_TEXT]),
    "split": (lambda text, separator: text.split(separator) if separator else list(text), [_TEXT, _TEXT]),
    "hasValue": (lambda optional: optional.value is not ABSENT, [(_Optional,)]),
    "value": (lambda optional: _present(optional.value), [(_Optional,)]),
    "orValue": (lambda optional, other: other if optional.value is ABSENT else optional.value, [(_Optional,), _ANY]),
}


def _apply(name: str, values: list[Any]) -> Any:
    if name not in _FUNCTIONS or len(values) != len(_FUNCTIONS[name][1]):
        raise Undecided
    function, signature = _FUNCTIONS[name]
    return function(
        *(_typed(value, *types) if types else value for value, types in zip(values, signature, strict=True))
    )
