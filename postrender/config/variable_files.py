"""Reads the files of --vars-file."""

import re
from collections.abc import Iterable

from postrender.config.named_files import read_file
from postrender.config.nodes import ConfigNode
from postrender.config.profile_keys import KIND
from postrender.config.reader import read_config


def read_variable_files(paths: Iterable[str]) -> dict[str, ConfigNode]:
    """The value of each variable. A later file's replaces an earlier one's whole, and null takes that back."""
    values: dict[str, ConfigNode] = {}
    for path in paths:
        values |= _entries(read_config(read_file(path), path, what="a variables file"))
    return {name: node for name, node in values.items() if node.value is not None}


def _entries(node: ConfigNode) -> dict[str, ConfigNode]:
    if node.value is None:  # an environment that sets nothing yet
        return {}
    if not isinstance(node.value, dict):
        hint = "write a line 'NAME: VALUE' for each variable"
        if isinstance(node.value, str) and re.match(r"(export )?\w+ ?=", node.value):
            hint += ", not NAME=VALUE"
        raise node.error(f"a variables file must be a map, but this is {node.describe()}", hint)

    # Since unknown names are allowed, these mistakes would otherwise leave every variable at its default.
    entries: dict[str, ConfigNode] = node.value
    if "apiVersion" in entries and "kind" in entries and "metadata" in entries and entries["kind"].value != KIND:
        raise node.error("this is a manifest, not a variables file", "give manifests on stdin or with -f")
    if "vars" in entries and isinstance(entries["vars"].value, dict) and (len(entries) == 1 or "steps" in entries):
        raise entries["vars"].error(
            "a variables file has its names at the top, not under 'vars'", "leave out 'vars:'; give a profile with -p"
        )
    return entries
