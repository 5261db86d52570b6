"""Tells from a test's code whether `make quick` should leave it out."""

import inspect
from functools import cache
from pathlib import Path
from types import CodeType

from controlplane import ControlPlane
from support import ROOT, corpus, shared, tool

SLOW_HELPERS = (tool, shared, corpus, ControlPlane)


def needs_control_plane(item):
    return item.path.is_relative_to(ROOT / "tests/cluster")


def is_slow(item):
    """Whether the test, one of its fixtures or a helper that they call uses a real tool, a real chart or pip."""
    if needs_control_plane(item):
        return True
    fixtures = [_test_code(getattr(item.module, name, None)) for name in item.fixturenames]
    return any(_reaches_slow_helper(function) for function in [item.function, *fixtures])


@cache  # one function stands behind hundreds of cases
def _reaches_slow_helper(start):
    pending = [start]
    seen = set()
    while pending:
        used = pending.pop()
        if any(used is helper for helper in SLOW_HELPERS):
            return True
        function = _test_code(used)
        if function and function not in seen:
            seen.add(function)
            if "pip" in function.__code__.co_consts:
                return True
            pending.extend(function.__globals__.get(name) for name in _names(function.__code__))
    return False


def _test_code(value):
    """The function behind any decorators, if it is written under tests/."""
    if not callable(value) or inspect.isclass(value):
        return None
    if hasattr(value, "hypothesis"):
        value = value.hypothesis.inner_test
    function = inspect.unwrap(value)
    if inspect.isfunction(function) and Path(function.__code__.co_filename).is_relative_to(ROOT / "tests"):
        return function
    return None


def _names(code):
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
