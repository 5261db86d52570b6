"""Imports PyYAML's C parser without the rest of the package, which would take a fifth of a small run.

The C parser takes one exception class from each of the large modules, so it gets stand-ins. The first use of any other
name in `yaml`, as by a plugin, imports the whole package and puts the real classes in their place.
"""

import sys
from functools import partial
from importlib import import_module
from importlib.machinery import PathFinder
from types import ModuleType, SimpleNamespace
from typing import Any

_SMALL_MODULES = ("error", "tokens", "events", "nodes")
# Each has an exception of its name, such as scanner.ScannerError.
_LARGE_MODULES = ("reader", "scanner", "parser", "composer", "constructor", "emitter", "serializer", "representer")


def import_yaml() -> None:
    """Call it only in a process of our own, before any thread starts. If it does not succeed, it changes nothing."""
    spec = PathFinder.find_spec("yaml")
    if "yaml" in sys.modules or spec is None:
        return
    known = set(sys.modules)
    package = sys.modules["yaml"] = ModuleType("yaml")
    vars(package).update(__spec__=spec, __path__=spec.submodule_search_locations, __file__=spec.origin)
    try:
        for name in _SMALL_MODULES:
            import_module(f"yaml.{name}")
        for name in _LARGE_MODULES:
            setattr(package, name, SimpleNamespace(**{_error_name(name): _stand_in(name, package.error)}))
        import_module("yaml._yaml")
    except (ImportError, AttributeError):  # no C parser, or a PyYAML that is laid out differently
        for name in set(sys.modules) - known:
            del sys.modules[name]
        return
    for name in _LARGE_MODULES:
        delattr(package, name)
    vars(package)["__getattr__"] = partial(_import_the_rest, package, spec.loader)


def _error_name(module: str) -> str:
    return f"{module.title()}Error"


def _stand_in(module: str, errors: Any) -> type:
    if module != "reader":
        return type(_error_name(module), (errors.MarkedYAMLError,), {})

    def remember(error: Any, _name: str, position: int, character: int, *_reasons: str) -> None:
        error.position, error.character = position, character

    return type(_error_name(module), (errors.YAMLError,), {"__init__": remember})


def _import_the_rest(package: ModuleType, loader: Any, wanted: str) -> Any:
    del package.__getattr__
    loader.exec_module(package)
    for name in _LARGE_MODULES:
        setattr(package._yaml, _error_name(name), getattr(getattr(package, name), _error_name(name)))
    return getattr(package, wanted)
