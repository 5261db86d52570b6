"""Imports PyYAML's C parser without the rest of the package, which would take a fifth of a small run.

The C parser takes classes from most modules, but events need few of them, so it gets stand-ins. The first use of any
other name in `yaml`, as by a plugin, imports the whole package and puts the real classes in their place.
"""

import sys
from functools import partial
from importlib import import_module
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any

_NEEDED_MODULES = ["error", "events"]
_OTHER_MODULES = "tokens nodes reader scanner parser composer constructor emitter serializer representer"


class _StandInModule:
    """Hands out the errors that reading events can raise, and None for any other class."""

    def __init__(self, package: ModuleType) -> None:
        self._package = package
        self.taken: list[str] = []

    def __getattr__(self, name: str) -> type | None:
        self.taken.append(name)
        if name == "ReaderError":
            return type(name, (self._package.error.YAMLError,), {"__init__": _remember_place})
        if name in ("ScannerError", "ParserError"):
            return type(name, (self._package.error.MarkedYAMLError,), {})
        return None


def _remember_place(error: Any, _name: str, position: int, character: int, *_reasons: str) -> None:
    error.position, error.character = position, character


def import_yaml() -> None:
    """Call it only in a process of our own, before any thread starts. If it does not succeed, it changes nothing."""
    spec = PathFinder.find_spec("yaml")
    if "yaml" in sys.modules or spec is None:
        return
    known = set(sys.modules)
    package = sys.modules["yaml"] = ModuleType("yaml")
    stand_ins = {name: _StandInModule(package) for name in _OTHER_MODULES.split()}
    vars(package).update(stand_ins, __spec__=spec, __path__=spec.submodule_search_locations, __file__=spec.origin)
    try:
        for name in [*_NEEDED_MODULES, "_yaml"]:
            import_module(f"yaml.{name}")
    except (ImportError, AttributeError):  # no C parser, or a PyYAML that is laid out differently
        for name in set(sys.modules) - known:
            del sys.modules[name]
        return
    for name in stand_ins:
        delattr(package, name)
    vars(package)["__getattr__"] = partial(_import_the_rest, package, spec.loader, stand_ins)


def _import_the_rest(package: ModuleType, loader: Any, stand_ins: dict[str, _StandInModule], wanted: str) -> Any:
    del package.__getattr__
    loader.exec_module(package)
    for module, stand_in in stand_ins.items():
        for name in stand_in.taken:
            setattr(package._yaml, name, getattr(getattr(package, module), name))
    return getattr(package, wanted)
