"""Runs test cases and loads bare profiles, and tells how each went."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from postrender.config.variables import MissingVariableError
from postrender.diff.compare import Comparison
from postrender.engine.loader import Profile
from postrender.engine.run import Run
from postrender.errors import Error
from postrender.io.reading import list_files, read_files
from postrender.profile_tests import recorded_diffs
from postrender.profile_tests.suite import Case

Warn = Callable[[str], None]


class Outcome(NamedTuple):
    title: str
    status: int = 0  # as the exit status
    explanation: Sequence[str] = ()
    diff: Sequence[str] = ()  # from the recorded diff to this run's


def load_profile(name: str, warn: Warn) -> Outcome:
    """Loads a profile without any input. One that has required variables is checked as far as that is possible."""
    try:
        try:
            profile = _load(name, only_check=False)
        except MissingVariableError:
            profile = _load(name, only_check=True)
        Run(profile, warn).check_without_input()
    except Error as error:
        return _failure(name, error)
    return Outcome(name)


def _load(name: str, only_check: bool) -> Profile:
    profile = Profile()
    profile.add_named(name, only_check)
    return profile.close()


class CaseRunner:
    """With `update`, a diff that differs from the recorded one is no failure, and is kept in `updates`."""

    def __init__(self, update: bool, warn: Warn) -> None:
        self.updates: dict[str, list[str]] = {}  # by path
        self._update = update
        self._warn = warn
        self._first_users: dict[str, tuple[Case, list[str]]] = {}  # of each recorded diff, by its real path

    def run(self, case: Case) -> Outcome:
        title = f"{case.where}: {case.name}"
        warnings: list[str] = []
        try:
            lines = _run_profiles(case, warnings.append)
        except Error as error:
            if case.fails is None:
                return _failure(title, error)
            if _one_line(case.fails) in _one_line(str(error)):
                warnings.clear()
                return Outcome(title)
            return Outcome(title, 1, [f"the error does not say {case.fails!r}:", *str(error).split("\n")])
        finally:
            for warning in warnings:
                self._warn(f"{title}: {warning}")

        if case.fails is not None:
            return Outcome(title, 1, [f"the run succeeded, but should fail with {case.fails!r}"])
        if case.diff is None:
            return Outcome(title)
        try:
            return self._compare(case, case.diff, lines, title)
        except Error as error:
            return _failure(title, error)

    def _compare(self, case: Case, path: str, lines: list[str], title: str) -> Outcome:
        recorded = recorded_diffs.read_recorded(path, case.where)
        if self._update:
            first, first_lines = self._first_users.setdefault(os.path.realpath(path), (case, lines))
            if lines != first_lines:
                return Outcome(title, 1, [f"{first.where} has {path} too, but another result; give each its own file"])
            if lines != recorded and case is first:
                self.updates[path] = lines
            return Outcome(title)
        if lines == recorded:
            return Outcome(title)
        problem = f"there is no {path}" if recorded is None else f"the changes differ from those in {path}"
        diff = list(recorded_diffs.compare(recorded or [], lines, path))
        return Outcome(title, 1, [f"{problem}; if these are right, record them with --update"], diff)


def _run_profiles(case: Case, warn: Warn) -> list[str]:
    """The lines of the diff to record."""
    profile = Profile(case.variables, case.from_files)
    for name in case.profiles:
        profile.add_named(name)
    run = Run(profile.close(), warn, default_namespace=case.namespace)
    documents = run.documents(read_files(list_files(case.inputs), named=case.inputs))
    return recorded_diffs.record(Comparison(documents, profile))


def _failure(title: str, error: Error) -> Outcome:
    return Outcome(title, error.status, str(error).split("\n"))


def _one_line(text: str) -> str:
    return " ".join(text.split())
