"""Jinja2's environment, cut down so that an expression can only read data, within a budget."""

from collections.abc import Callable, ItemsView, Iterator, KeysView, ValuesView
from functools import wraps
from typing import Any

from jinja2 import StrictUndefined, Undefined
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from postrender.config.budget import CALL_COST, ENTRY_COST, Budget, deep_size, growth, size, too_large
from postrender.config.functions import FILTERS, TESTS, to_string
from postrender.errors import StepError

_MAX_EXPONENT = 256
_MAX_INTEGER_BITS = 256
_NOT_FOUND = object()
_JINJA_FILTERS = (
    "abs capitalize count d default dictsort first float format int items join last length list lower map max min "
    "reject rejectattr replace reverse select selectattr sort title trim truncate unique upper"
)
METHODS = {
    dict: ("get", "items", "keys", "values"),
    list: ("count", "index"),
    str: (
        *("count", "endswith", "find", "isdigit", "join", "lower", "lstrip", "partition", "removeprefix"),
        *("removesuffix", "replace", "rpartition", "rsplit", "rstrip", "split", "splitlines", "startswith"),
        *("strip", "upper"),
    ),
}


class _StrictMissing(StrictUndefined):
    """A missing field outside a condition. Using it is an error, but `a.b.c | default(x)` and `is defined` work."""

    __slots__ = ()


class LenientMissing(Undefined):
    """A missing or null field in a condition: every question about it is answered with no."""

    __slots__ = ()
    __hash__ = Undefined.__hash__

    def _false(self, other: Any = None) -> Any:
        return False

    def _still_missing(self, *others: Any) -> Any:
        return self

    __lt__ = __le__ = __gt__ = __ge__ = _false
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __getitem__ = _still_missing
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = _still_missing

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


class Sandbox(ImmutableSandboxedEnvironment):
    """The environment for the one expression `source`. With `lenient`, missing fields are false, not errors."""

    intercepted_binops = frozenset(("*", "**", "%", "+"))

    def __init__(self, source: str, lenient: bool) -> None:
        super().__init__(undefined=LenientMissing if lenient else _StrictMissing, optimized=False)
        self.source = source
        self.lenient = lenient
        self.budget = Budget()
        filters = {name: self.filters[name] for name in _JINJA_FILTERS.split()} | FILTERS
        self.tests.update(TESTS)
        self.tests["none"] = lambda value: value is None or isinstance(value, LenientMissing)
        self.tests["in"] = lambda value, others: not isinstance(value, LenientMissing) and value in others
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
            self.budget.charge(deep_size(value))
            return value
        is_special_name = isinstance(argument, str) and argument.startswith("__")
        if is_special_name and not (isinstance(obj, dict) and argument in obj):
            raise StepError("an expression can only read data")
        value = _read(obj, argument)
        if value is _NOT_FOUND or (value is None and self.lenient):
            # A computed name may be a Secret's value.
            is_written = isinstance(argument, (str, int)) and str(argument) in self.source
            shown = repr(argument) if is_written else "of that name"
            return self.undefined(f"there is no field {shown}", obj=obj, name=argument)
        return value

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if function is range:
            self.budget.charge(len(range(*args)) * ENTRY_COST)
            return list(range(*args))
        if not isinstance(function, Undefined):
            raise StepError("that is data, and cannot be called")
        # `getitem` reaches no methods, so a method arrives as a missing field, which knows its owner and its name.
        owner, name = function._undefined_obj, function._undefined_name or ""
        if any(isinstance(owner, kind) and name in names for kind, names in METHODS.items()):
            method = self._metered(f".{name}", lambda owner, *args, **kwargs: getattr(owner, name)(*args, **kwargs))
            return method(owner, *args, **kwargs)
        if self.lenient:
            return function
        return function._fail_with_undefined_error()

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" and isinstance(right, int) and abs(right) > _MAX_EXPONENT:
            raise too_large()
        if operator == "%" and isinstance(left, str):
            self.budget.charge(growth("format", [left, right]))
        if operator == "*":
            self._charge_repetition(left, right)
            self._charge_repetition(right, left)
        return self._charge_result(self.binop_table[operator](left, right))

    def _charge_repetition(self, count: Any, repeated: Any) -> None:
        if isinstance(count, int) and isinstance(repeated, (str, list, tuple)):
            self.budget.charge(max(count, 0) * deep_size(repeated))

    def _metered(self, name: str, function: Any) -> Callable[..., Any]:
        """The filter, test or method, wrapped so that its arguments and its result are charged to the budget."""
        # Jinja2 passes its context or environment to some filters, before the data.
        first_data = 1 if hasattr(function, "jinja_pass_arg") else 0

        @wraps(function)
        def metered(*args: Any, **kwargs: Any) -> Any:
            arguments = [list(value) if isinstance(value, Iterator) else value for value in args]
            if name == "join":
                arguments[first_data] = _with_yaml_booleans(arguments[first_data])
            data = [*arguments[first_data:], *kwargs.values()]
            self.budget.charge(CALL_COST + sum(map(size, data)) + growth(name, data))
            if name == "format":
                arguments = _with_yaml_booleans(arguments)
            return self._charge_result(function(*arguments, **kwargs))

        return metered

    def _charge_result(self, value: Any) -> Any:
        """Charges for a result and returns it, as a list if it is lazy."""
        if isinstance(value, (Iterator, KeysView, ValuesView, ItemsView)):
            value = list(value)  # an empty generator would count as true
        if isinstance(value, int) and value.bit_length() > _MAX_INTEGER_BITS:
            raise too_large()
        self.budget.charge(size(value))
        if isinstance(value, list):
            self.budget.charge(sum(map(size, value)))
        return value


def _read(data: Any, key: Any) -> Any:
    """`data[key]`, or _NOT_FOUND."""
    if not isinstance(data, (dict, list, tuple, str)):
        return _NOT_FOUND
    try:
        return data[key]
    except (LookupError, TypeError):
        return _NOT_FOUND


def _with_yaml_booleans(values: Any) -> list[Any]:
    return [to_string(value) if isinstance(value, bool) else value for value in values]
