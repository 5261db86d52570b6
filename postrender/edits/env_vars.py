"""A container's environment variables, kept in an order in which `$(NAME)` expands.

A variable's definition is its entry of `env` without the name: {value: ...} or {valueFrom: ...}.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from postrender.data import globs
from postrender.data.access import Map, get_text
from postrender.data.values import copy
from postrender.edits.coercion import Coercion
from postrender.edits.edit_order import remove_then_add
from postrender.edits.merge import check_fragment
from postrender.errors import StepError, suggest
from postrender.kube.field_types import Field

_ENV_VAR = Field("EnvVar")


def read_value_from(raw: Mapping[str, Any]) -> Map:
    """The definition for a raw valueFrom. Refuses what the API server would."""
    definition: Map = Coercion(_ENV_VAR, strict=True).coerce({"valueFrom": raw})
    check_fragment(definition, _ENV_VAR)
    sources = [name for name, source in definition["valueFrom"].items() if source]
    known = _ENV_VAR.child("valueFrom").members
    if len(sources) != 1 or sources[0] not in known:
        raise StepError("valueFrom needs exactly one known source", suggest("".join(sources), known))
    return definition


def edit_env(env: Sequence[Map], remove: Sequence[str], definitions: Mapping[str, Map]) -> list[Map]:
    """A new list, without the variables that the globs in `remove` match, and then with the definitions."""
    entries = list(env)

    def remove_matching() -> None:
        entries[:] = [entry for entry in entries if not globs.matches(remove, get_text(entry, "name"))]

    def set_all() -> None:
        entries[:] = _with_definitions(entries, definitions)

    remove_then_add(remove_matching, set_all, may_reorder=bool(remove))
    return entries


def forward_references(env: Sequence[Map], users: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yields each of the `users` with each variable that it uses, but that is defined only after it."""
    names = [get_text(entry, "name") for entry in env]
    for index, (name, entry) in enumerate(zip(names, env, strict=True)):
        if name not in users:
            continue
        for used in _used_variables(entry):
            if used in names and names.index(used) > index:
                yield name, used


def _with_definitions(env: Sequence[Map], definitions: Mapping[str, Map]) -> list[Map]:
    entries = []
    missing = dict(definitions)
    for entry in env:
        name = get_text(entry, "name")
        if name in missing:
            entries.append(_redefined(entry, missing.pop(name)))
        elif name not in definitions:  # otherwise it is a duplicate of one that was just set
            entries.append(entry)

    while missing:
        name = _next_to_insert(missing)
        entries.insert(_index_of_first_user(entries, name), {"name": name, **copy(missing.pop(name))})
    return entries


def _redefined(entry: Map, definition: Map) -> Map:
    if definition == {"value": ""} and not entry.get("value") and not entry.get("valueFrom"):
        return entry  # a variable without a value is empty already
    conflicting_field = "value" if "valueFrom" in definition else "valueFrom"
    result = dict(entry)
    result.pop(conflicting_field, None)
    result.update(copy(definition))
    return result


def _next_to_insert(missing: Mapping[str, Map]) -> str:
    """One that no other missing variable uses, so that all its users are in the list. In a cycle, the first."""
    used: set[str] = set()
    for user, definition in missing.items():
        used.update(name for name in _used_variables(definition) if name != user)
    for name in missing:
        if name not in used:
            return name
    return next(iter(missing))


def _index_of_first_user(entries: Sequence[Map], name: str) -> int:
    """The end of the list if no entry uses the variable."""
    for index, entry in enumerate(entries):
        if name in _used_variables(entry):
            return index
    return len(entries)


def _used_variables(entry: Map) -> list[str]:
    """The variables in an entry's value. `$$` is an escaped dollar."""
    return [name for name in re.findall(r"\$\$|\$\(([^)]*)\)", get_text(entry, "value")) if name]
