"""Jinja2's environment, cut down so that an expression can only read data, within a budget."""

from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from typing import Any

from jinja2 import StrictUndefined, Undefined
from jinja2.exceptions import FilterArgumentError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from postrender.config.budget import CALL_COST, ENTRY_COST, Budget, deep_size, growth, too_large
from postrender.config.conversions import CONVERSIONS, to_string
from postrender.config.functions import FILTERS, METHODS, NOT_FOUND, STRICT_INT, TESTS, read_field
from postrender.data.values import describe
from postrender.errors import StepError
from postrender.kube.secrets import KeysOnly

CONVERT_HINT = "convert one with '| int' or '| string'; --var gives text unless the default is a number"
NO_SECRET_VALUES = "find gives a Secret without its values"
_MAX_EXPONENT = 256
_JINJA_FILTERS = (
    "abs capitalize count d default dictsort first float format int items join last length list lower map max min "
    "reject rejectattr replace reverse select selectattr sort title trim truncate unique upper"
)
# In a condition, these filters pass on what is missing.
_KEEP_MISSING = ("b64decode", "b64encode", "fromyaml", "sha256", "toyaml")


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


class ReadFile:
    """The `file` of an expression. Its files have been read with the profile."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts


class Find:
    """The `find` of an expression."""

    def __init__(self, look_up: Callable[[str, str, str | None, bool], Any]) -> None:
        self._look_up = look_up

    def __call__(self, kind: Any, name: Any, namespace: Any = None) -> Any:
        in_any_namespace = namespace is None
        # The namespace of a resource that states none is the one that all such resources share.
        if isinstance(namespace, Undefined) and namespace._undefined_name == "namespace":
            namespace = None
        for argument in (kind, name, "" if namespace is None else namespace):
            if isinstance(argument, LenientMissing):
                return argument
            if argument is None or isinstance(argument, (dict, list, tuple)):
                raise StepError(f"find needs text, but was given {_describe(argument)}")
        return self._look_up(to_string(kind), to_string(name), namespace and to_string(namespace), in_any_namespace)


class Sandbox(ImmutableSandboxedEnvironment):
    """The environment for the one expression `source`. With `lenient`, missing fields are false, not errors."""

    intercepted_binops = frozenset(("*", "**", "%", "+", "-", "/", "//"))

    def __init__(self, source: str, lenient: bool) -> None:
        super().__init__(undefined=LenientMissing if lenient else _StrictMissing, optimized=False)
        self.source = source
        self.lenient = lenient
        self.budget = Budget()
        filters = {name: self.filters[name] for name in _JINJA_FILTERS.split()} | FILTERS | CONVERSIONS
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
        value = read_field(obj, argument)
        if isinstance(obj, KeysOnly) and value is None:
            raise StepError(NO_SECRET_VALUES, "it has their names: 'password' in find('Secret', 'db').data")
        if value is NOT_FOUND or (value is None and self.lenient):
            # A computed name may be a Secret's value.
            is_written = isinstance(argument, (str, int)) and str(argument) in self.source
            shown = repr(argument) if is_written else "of that name"
            return self.undefined(f"there is no field {shown}", obj=obj, name=argument)
        return value

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if function is range:
            if kwargs or not (1 <= len(args) <= 3 and all(isinstance(bound, int) for bound in args)) or 0 in args[2:]:
                raise StepError("range takes one to three whole numbers", "convert text with '| int'")
            self.budget.charge(len(range(*args)) * ENTRY_COST)
            return list(range(*args))
        if isinstance(function, ReadFile):
            return self.budget.charge_result(function.texts[args[0]])
        if isinstance(function, Find):
            self.budget.charge(CALL_COST)
            return function(*args, **kwargs)
        if not isinstance(function, Undefined):
            raise StepError("that is data, and cannot be called")
        # `getitem` reaches no methods, so a method arrives as a missing field, which knows its owner and its name.
        owner, name = function._undefined_obj, function._undefined_name or ""
        if isinstance(owner, KeysOnly) and name in ("get", "items", "values"):
            raise StepError(NO_SECRET_VALUES)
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
        try:
            return self.budget.charge_result(self.binop_table[operator](left, right))
        except (TypeError, ValueError):
            message = f"the expression cannot compute {_describe(left)} {operator} {_describe(right)}"
            raise StepError(message, CONVERT_HINT) from None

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
            data = [*arguments[first_data:], *kwargs.values()]
            self.budget.charge_call(name, data)
            if name in _KEEP_MISSING and isinstance(data[0], LenientMissing):
                return data[0]
            if name == "toyaml":
                self.budget.charge(deep_size(data))
            try:
                if name == "join":
                    arguments[first_data] = _with_yaml_booleans(arguments[first_data])
                if name == "format":
                    arguments = _with_yaml_booleans(arguments)
                result = function(*arguments, **kwargs)
            except (TypeError, ValueError, AttributeError, LookupError, AssertionError, FilterArgumentError):
                raise _wrong_arguments(name, function, arguments, kwargs, first_data) from None
            if name == "fromyaml":
                self.budget.charge(deep_size(result))  # aliases can multiply the text
            return self.budget.charge_result(result)

        return metered


def _wrong_arguments(
    name: str, function: Any, arguments: list[Any], keywords: dict[str, Any], first_data: int
) -> StepError:
    """The error for a filter, test or method that cannot work with what it was given. It names only types."""
    from inspect import signature

    name = "int" if name == STRICT_INT else name.removeprefix(".")
    subject, *others = arguments[first_data:]
    try:
        signature(function).bind(*arguments, **keywords)
    except TypeError:
        options = list(signature(function).parameters)[first_data + 1 :]
        hint = f"it takes: {', '.join(options)}" if options else f"it takes none: write just {name}"
        return StepError(f"{name} cannot take these arguments", hint)
    message = f"{name} cannot work on {_describe(subject)}"
    if given := [*others, *keywords.values()]:
        message += f", given {' and '.join(map(_describe, given))}"
    return StepError(message, "check the types of the value, of its entries and of the arguments")


def _describe(value: Any) -> str:
    if isinstance(value, Undefined):
        return "a missing field"
    if isinstance(value, (list, tuple)):
        return "a list"
    return "a map" if isinstance(value, dict) else describe(value)


def _with_yaml_booleans(values: Any) -> list[Any]:
    return [to_string(value) if isinstance(value, bool) else value for value in values]
