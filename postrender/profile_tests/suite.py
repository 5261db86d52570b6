"""Reads a test file."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from postrender.config.decode import Decoder, ValueName, resolve_path
from postrender.config.named_files import read_file
from postrender.config.nodes import ConfigNode
from postrender.config.options import Options
from postrender.config.reader import read_config
from postrender.config.variable_files import read_variable_files
from postrender.config.variables import VariableScope
from postrender.engine import registry
from postrender.engine.run import default_namespace
from postrender.errors import StepError


class _SuiteKeys(Options):
    profile: Sequence[str]
    cases: Sequence[ConfigNode]


class _CaseKeys(Options):
    name: str
    input: Sequence[str]
    vars: Mapping[str, ConfigNode] = {}
    vars_file: Sequence[str] = ()
    namespace: str | None = None
    diff: str | None = None
    fails: str | None = None

    def validate(self) -> None:
        if not self.input:
            raise StepError("its input is empty", "name a file of manifests")
        if self.diff is not None and self.fails is not None:
            raise StepError("it has both diff and fails", "a run that fails has no diff: keep one")
        if self.fails is not None and not self.fails.strip():
            raise StepError("fails is empty", "write words of the error that is expected")


class Case(NamedTuple):
    """One run of some profiles, and what it must give. Its paths start at the working directory."""

    name: str
    where: str
    profiles: list[str]
    inputs: list[str]
    variables: dict[str, ConfigNode]
    from_files: dict[str, ConfigNode]
    namespace: str
    diff: str | None
    fails: str | None


def read_suite(path: str) -> list[Case]:
    """The cases of a test file. Raises UsageError, also for a file that it names and that is not there."""
    node = read_config(read_file(path), path, what="a test file")
    if not isinstance(node.value, dict):
        raise node.error("a test file must be a map with the keys 'profile' and 'cases'")
    directory = os.path.dirname(path)
    decoder = Decoder(VariableScope(directory))
    keys: _SuiteKeys = decoder.decode(_SuiteKeys, node, ValueName("the test file", is_heading=True))
    for key in ("profile", "cases"):
        if not keys.given()[key]:
            raise node.value[key].error(f"{key} is empty, so nothing would be tested")

    profiles = [_profile(name, directory, node.value["profile"]) for name in keys.profile]
    cases: dict[str, Case] = {}
    for number, case_node in enumerate(keys.cases, 1):
        case_keys = decoder.decode(_CaseKeys, case_node, ValueName(f"case {number}", is_heading=True))
        if case_keys.name in cases:
            raise case_node.error(f"two cases have the name {case_keys.name!r}", "give each its own")
        cases[case_keys.name] = _case(case_keys, case_node, profiles, directory)
    return list(cases.values())


def _case(keys: _CaseKeys, node: ConfigNode, profiles: list[str], directory: str) -> Case:
    variable_files = [_existing(name, directory, node) for name in keys.vars_file]
    return Case(
        keys.name,
        node.where,
        profiles,
        inputs=[_existing(name, directory, node) for name in keys.input],
        variables={name: value for name, value in keys.vars.items() if value.value is not None},
        from_files=read_variable_files(variable_files),
        namespace=default_namespace(keys.namespace, node.where),
        diff=None if keys.diff is None else _diff_path(keys.diff, directory, node),
        fails=keys.fails,
    )


def _profile(name: str, directory: str, node: ConfigNode) -> str:
    if name in registry.built_in_profiles():
        return name
    return os.path.join(".", _existing(name, directory, node))  # so that it is never taken for a built-in


def _existing(name: str, directory: str, node: ConfigNode) -> str:
    path = resolve_path(directory, name)
    if not name or not os.path.exists(path):
        raise node.error(f"cannot read {path}: No such file or directory", "a path is relative to the test file")
    return path


def _diff_path(name: str, directory: str, node: ConfigNode) -> str:
    if not name.endswith((".diff", ".patch")) or "\0" in name:
        # That keeps --update from overwriting an input or a profile.
        raise node.error("diff names the file of the recorded diff, which must end in .diff or .patch")
    return resolve_path(directory, name)
