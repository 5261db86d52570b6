"""Imports PyYAML without compiling its regular expressions, which would take a tenth of a small run.

Only its Python parser uses them. We use the C parser, which cannot be imported apart from the package.
"""

import re
from importlib import import_module
from typing import Any


class _LatePattern:
    """Compiles on first use, so that PyYAML stays whole for a plugin."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self._arguments = (pattern, flags)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # copy and pickle ask before __init__ has run
            raise AttributeError(name)
        return getattr(re.compile(*self._arguments), name)


def import_yaml() -> None:
    """Call it only in a process of our own, before any thread starts: it replaces `re.compile` for a moment."""
    for dependency in ("base64", "datetime"):  # only PyYAML's own patterns may be late
        import_module(dependency)
    compile_now = re.compile
    re.compile = _LatePattern  # type: ignore[assignment]
    try:
        import_module("yaml")
    finally:
        re.compile = compile_now
