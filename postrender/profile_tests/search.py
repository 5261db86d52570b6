"""Finds test files and profiles, among the other YAML that a repository contains."""

import os
import re
from collections.abc import Sequence
from typing import Any

from postrender.config.named_files import read_file
from postrender.config.options import declared
from postrender.config.profile_keys import API_VERSION, StepKeys
from postrender.data.access import peek
from postrender.engine import registry
from postrender.errors import Error, UsageError, nearest
from postrender.io.discovery import find_files
from postrender.yamltext.embedded import read_all

_TEST_SUFFIXES = (".test.yaml", ".test.yml")


def find_tests_and_profiles(paths: Sequence[str]) -> list[str]:
    """The files that `paths` name or contain, each once. A built-in profile's name stands for itself."""
    by_real_path: dict[str, str] = {}
    for path in paths:
        for file in _expand(path):
            by_real_path.setdefault(os.path.realpath(file), file)
    return list(by_real_path.values())


def is_test_file(path: str) -> bool:
    return path.lower().endswith(_TEST_SUFFIXES)


def _expand(path: str) -> list[str]:
    if os.path.isdir(path):
        files = [os.path.normpath(file) for file in find_files(path) if _is_ours(file)]
        if not files:
            raise UsageError(f"{path} has no test files and no profiles", "a test file's name ends in .test.yaml")
        return files
    if not (os.path.exists(path) or path in registry.built_in_profiles()):
        raise UsageError(f"cannot read {path}: No such file or directory", "check the path")
    return [path]


def _is_ours(path: str) -> bool:
    return _is_suite(path) if is_test_file(path) else _is_profile(path)


def _is_suite(path: str) -> bool:
    """Whether the file is meant as a test file, right or wrong, unlike docker-compose.test.yml or values.test.yaml."""
    content = read_file(path)
    try:
        documents = read_all(content, path)
    except Error:
        return re.search(rb"profile|cases", content.replace(b"\0", b"")) is not None  # ours, but broken
    return all(not isinstance(data, dict) or "cases" in data or "profile" in data for data in documents)


def _is_profile(path: str) -> bool:
    """Whether the file is meant as a profile, right or wrong. The files of several CI systems have `steps` too."""
    content = read_file(path)
    text = content.replace(b"\0", b"")  # good enough for UTF-16
    # Manifests are spared a parse: their `steps`, as in a Tekton Task, are not at the top.
    is_flow = re.match(rb"[^\w#{]*(?:#.*\s*)*\{", text) is not None
    has_steps = re.search(rb"""(?m)^[^\w\s#]*steps["']? *:""", text) is not None
    if not (has_steps or (is_flow and b"steps" in text) or API_VERSION.encode() in text):
        return False
    try:
        documents = read_all(content, path)
    except Error:
        return has_steps  # so that a broken profile is not passed over
    return any(map(_is_profile_data, documents))


def _is_profile_data(data: Any) -> bool:
    if peek(data, "apiVersion") is not None:
        return bool(peek(data, "apiVersion") == API_VERSION)
    steps = peek(data, "steps")
    return isinstance(steps, list) and any(map(_is_step, steps))


def _is_step(step: Any) -> bool:
    """Whether it has a transform, perhaps misspelt, with a map of options, and otherwise only a step's keys."""
    if not isinstance(step, dict):
        return False
    others = [key for key in step if key not in declared(StepKeys)]
    if not others:
        return "profile" in step or _is_profile_data(step)
    if len(others) > 1 or not isinstance(step[others[0]], (dict, type(None))):
        return False
    return registry.is_prefixed(others[0]) or nearest(others[0], registry.built_in_transforms(), cutoff=0.8) is not None
