"""Gives each variable its value: from the including step, else from the caller, else its default."""

from collections.abc import Mapping
from typing import Any

from postrender.config.expressions import VariableScope, located
from postrender.config.nodes import ConfigNode, from_data, read_config
from postrender.data.values import describe
from postrender.errors import UsageError, suggest


class Overrides:
    """The caller's values, which reach every profile that declares their names."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values
        self._declared: dict[str, None] = {}

    def declare(
        self,
        scope: VariableScope,
        defaults: Mapping[str, ConfigNode],
        given: Mapping[str, ConfigNode],
        outer: VariableScope | None,
        required: bool,
    ) -> None:
        """Fills a profile's scope. `given` is from the step that includes it, and stands in the scope `outer`."""
        self._declared.update(dict.fromkeys(defaults))
        for name, item in given.items():
            if name not in defaults:
                raise item.error(f"the included profile declares no variable {name!r}", suggest(name, defaults))
        for name, default in defaults.items():
            if name in given and given[name].value is not None:
                scope.variables[name] = (given[name], outer)
            elif name in self._values:
                scope.variables[name] = (_read(name, self._values[name], default), None)
            elif default.value is None and required:
                near = [suggest(typed, [name]) for typed in self._values if typed not in self._declared]
                hint = f"set it with --var {name}=VALUE, or under 'vars' of the step that includes this profile"
                raise default.error(f"the variable {name!r} is required", *(h for h in near if "mean" in h), hint)
            else:
                scope.variables[name] = (default, scope)
        for name, default in defaults.items() if required else ():
            with located(default):
                scope.bound(name)

    def refuse_unused(self) -> None:
        for name in self._values:
            if name not in self._declared:
                hint = suggest(name, self._declared) or "declare it under 'vars' at the top of a profile"
                raise UsageError(f"no profile declares the variable {name!r}", hint, where="--var")


def _read(name: str, value: Any, default: ConfigNode) -> ConfigNode:
    where = f"--var {name}"
    if not isinstance(value, str):
        return from_data(value, where)
    try:
        # In a C locale, Python hands over each byte outside ASCII as a surrogate.
        value = value.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise UsageError("the value is not UTF-8", where=where) from None
    if default.value is None or isinstance(default.value, str):
        return ConfigNode(value, where)
    item = read_config(value.encode(), where, with_lines=False)
    if isinstance(default.value, list) and item.value is not None and not isinstance(item.value, (list, dict)):
        return item.replaced([item])
    if describe(item.value) != describe(default.value):
        raise item.error(
            f"the value is {describe(item.value)}, but must be {describe(default.value)}, like its default"
        )
    return item
