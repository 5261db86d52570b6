"""Imports postrender's own modules in fewer steps than Python's general way, which takes a tenth of a small run."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = self.path  # a spec with a location would also work out the cache's path, a second time
        super().exec_module(module)

    def get_data(self, path: str) -> bytes:
        with open(path, "rb", buffering=0) as file:
            return file.read()


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """None leaves the module to the other finders, as inside a zip file."""
        if not (path and name.startswith("postrender.")):
            return None
        stem = f"{path[0]}/{name.rpartition('.')[2]}"
        for file, submodules_in in ((f"{stem}.py", None), (f"{stem}/__init__.py", [stem])):
            if os.access(file, os.R_OK):
                spec = ModuleSpec(name, _Loader(name, file), origin=file)
                spec.submodule_search_locations = submodules_in
                return spec
        return None


def install_finder() -> None:
    """Call it only in a process of our own."""
    sys.meta_path.insert(0, _Finder)
