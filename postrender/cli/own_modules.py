"""Imports postrender's own modules in fewer steps than Python's general way, which takes a seventh of a small run."""

import marshal
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import MAGIC_NUMBER
from types import CodeType, ModuleType

_NO_FLAGS = bytes(4)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, source: os.stat_result) -> None:
        super().__init__(name, path)
        # How a cache file starts if it was made from this very source, by PEP 552.
        modified_at = (int(source.st_mtime) & 0xFFFFFFFF).to_bytes(4, "little")
        self._header = MAGIC_NUMBER + _NO_FLAGS + modified_at + source.st_size.to_bytes(4, "little")

    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = self.path  # a spec with a location would also work out the cache's path, a second time
        if code := self._cached_code():
            exec(code, vars(module))
        else:
            super().exec_module(module)

    def _cached_code(self) -> CodeType | None:
        """None unless the cache is in its usual place and form, and up to date."""
        directory, _, name = self.path.removesuffix(".py").rpartition("/")
        try:
            content = _read(f"{directory}/__pycache__/{name}.{sys.implementation.cache_tag}.pyc")
        except OSError:
            return None
        return marshal.loads(content[len(self._header) :]) if content.startswith(self._header) else None


def _read(path: str) -> bytes:
    """With half the system calls of `open`."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        content = b""
        while chunk := os.read(descriptor, 1 << 16):
            content += chunk
        return content
    finally:
        os.close(descriptor)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """None leaves the module to the other finders, as inside a zip file."""
        if not (path and name.startswith("postrender.")):
            return None
        stem = f"{path[0]}/{name.rpartition('.')[2]}"
        for file, submodules_in in ((f"{stem}.py", None), (f"{stem}/__init__.py", [stem])):
            try:
                source = os.stat(file)
            except OSError:
                continue
            spec = ModuleSpec(name, _Loader(name, file, source), origin=file)
            spec.submodule_search_locations = submodules_in
            return spec
        return None


def install_finder() -> None:
    """Call it only in a process of our own."""
    sys.meta_path.insert(0, _Finder)
