"""A container's environment variables, kept in an order in which `$(NAME)` expands.

A variable's definition is its entry of `env` without the name: {value: ...} or {valueFrom: ...}.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from postrender.data import globs
from postrender.data.access import Map, get_text
from postrender.data.values import copy
from postrender.edits.coercion import Coercion
from postrender.edits.edit_order import remove_then_add
from postrender.edits.env_order import used_variables, with_new_variables
from postrender.edits.merge import check_fragment
from postrender.errors import StepError, suggest
from postrender.kube.field_types import Field

_ENV_VAR = Field("EnvVar")
# Patterns on the names of variables whose words are not set apart by spaces.
_COMMA_LIST = "(?i:no_proxy)|GODEBUG|OTEL_RESOURCE_ATTRIBUTES"
_SEARCH_PATH = "(?:.*_|CLASS|PYTHON)?PATH"
_WORD = r"""(?:"[^"]*"|'[^']*'|\S)+"""


def read_value_from(raw: Mapping[str, Any]) -> Map:
    """The definition for a raw valueFrom. Refuses what the API server would."""
    definition: Map = Coercion(_ENV_VAR, strict=True).coerce({"valueFrom": raw})
    check_fragment(definition, _ENV_VAR)
    sources = [name for name, source in definition["valueFrom"].items() if source]
    known = _ENV_VAR.child("valueFrom").members
    if len(sources) != 1 or sources[0] not in known:
        raise StepError("valueFrom needs exactly one known source", suggest("".join(sources), known))
    return definition


def edit_env(
    env: Sequence[Map], remove: Sequence[str], definitions: Mapping[str, Map], append: Mapping[str, Sequence[str]]
) -> list[Map]:
    """A new list: without the variables that the globs in `remove` match, with the definitions, and with the words."""
    entries = list(env)
    unwanted = globs.GlobSet(remove)

    def remove_matching() -> None:
        entries[:] = [entry for entry in entries if get_text(entry, "name") not in unwanted]

    def add_all() -> None:
        present = _last_indexes(entries)
        missing = [name for name in {**definitions, **append} if name not in present]
        new = [{"name": name, **definitions.get(name, {"value": ""})} for name in missing]
        # The new ones get their places last, when it is known which entries use them.
        edited = _with_words(_with_definitions([*entries, *new], definitions), append)
        old_count = len(edited) - len(new)
        entries[:] = with_new_variables(edited[:old_count], edited[old_count:])

    remove_then_add(remove_matching, add_all, may_reorder=bool(remove))
    return entries


def _last_indexes(env: Sequence[Map]) -> dict[str, int]:
    """Of several entries with one name, the last gives the container its value."""
    return {get_text(entry, "name"): index for index, entry in enumerate(env)}


def _with_definitions(env: Sequence[Map], definitions: Mapping[str, Map]) -> list[Map]:
    kept_indexes = _last_indexes(env) | _indexes_ahead_of_users(env, definitions)
    entries = []
    for index, entry in enumerate(env):
        name = get_text(entry, "name")
        if name not in definitions:
            entries.append(entry)
        elif index == kept_indexes[name]:
            entries.append(_redefined(entry, definitions[name]))
    return entries


def _indexes_ahead_of_users(env: Sequence[Map], definitions: Mapping[str, Map]) -> dict[str, int]:
    """For each defined variable, the copy that its first user reads, unless the definition needs others ahead of it."""
    seen: dict[str, int] = {}
    indexes: dict[str, int] = {}
    for index, entry in enumerate(env):
        name = get_text(entry, "name")
        for used in used_variables(definitions.get(name, entry)):
            if used in seen and used in definitions and not used_variables(definitions[used]):
                indexes.setdefault(used, seen[used])
        seen[name] = index
    return indexes


def _with_words(env: Sequence[Map], append: Mapping[str, Sequence[str]]) -> list[Map]:
    last_indexes = _last_indexes(env)
    entries = list(env)
    for name, texts in append.items():
        entry = entries[last_indexes[name]]
        if entry.get("valueFrom"):
            raise StepError(
                f"the variable {name} comes from valueFrom, so nothing can be appended",
                "edit its source, or give it a whole value with 'set'",
            )
        old = get_text(entry, "value")
        if (value := _appended(name, old, texts)) != old:
            entries[last_indexes[name]] = {**entry, "value": value}
    return entries


def _appended(name: str, value: str, texts: Sequence[str]) -> str:
    """`value` with each word of `texts` that it lacks."""
    separator = _separator(name, value)
    present = set(_phrases(value, separator))
    if separator == " ":
        present.update(re.findall(_WORD, value), value.split())
    wanted = dict.fromkeys(_phrases(separator.join(texts), separator))
    missing = [phrase for phrase in wanted if phrase not in present]
    if not missing:
        return value
    kept = value.rstrip()
    line_end = "\n" if value.endswith("\n") else ""
    return separator.join([kept.removesuffix(separator), *missing] if kept else missing) + line_end


def _separator(name: str, value: str) -> str:
    if re.fullmatch(_SEARCH_PATH, name):
        return ":"
    is_one_word = len(value.split()) <= 1
    if re.fullmatch(_COMMA_LIST, name):
        return "," if is_one_word or "," in value else " "
    return "," if is_one_word and "," in value and not value.lstrip().startswith("-") else " "


def _phrases(text: str, separator: str) -> list[str]:
    """The words of a value. A bare flag and the word after it count as one, as in `--add-opens a/b=c`."""
    if separator == ",":
        return text.replace(",", " ").split()
    if separator == ":":
        return [word.strip() for word in text.split(":") if word.strip()]
    phrases: list[str] = []
    for word in re.findall(_WORD, text):
        if phrases and re.fullmatch(r"--[\w-]+|-[a-z]+", phrases[-1]) and not word.startswith(("-", "$(")):
            phrases[-1] += f" {word}"
        else:
            phrases.append(word)
    return phrases


def _redefined(entry: Map, definition: Map) -> Map:
    if definition == {"value": ""} and not entry.get("value") and not entry.get("valueFrom"):
        return entry  # a variable without a value is empty already
    conflicting_field = "value" if "valueFrom" in definition else "valueFrom"
    result = dict(entry)
    result.pop(conflicting_field, None)
    result.update(copy(definition))
    return result
