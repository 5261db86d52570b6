"""Finds postrender's modules without Python's general search, which would take a twentieth of a small run."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """None leaves the module to the other finders, as for a package or inside a zip file."""
        if not (path and name.startswith("postrender.")):
            return None
        file = f"{path[0]}/{name.rpartition('.')[2]}.py"
        if not os.access(file, os.R_OK):
            return None
        spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
        spec.has_location = True
        return spec


def install_finder() -> None:
    """Call it only in a process of our own."""
    sys.meta_path.insert(0, _Finder)
