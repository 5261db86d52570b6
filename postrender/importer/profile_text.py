"""Writes a draft as a profile."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from postrender.data.access import Map
from postrender.data.raw import RawScalar
from postrender.importer.draft import Draft, DraftStep
from postrender.importer.flux_variables import FluxVariables
from postrender.importer.step_names import name_of
from postrender.yamltext.emit import Style, has_entries

_WIDTH = 100
# The ends of places that can only hold text, so that a variable there need not be read as YAML.
_TEXT_PLACE = (
    r"(?:^|[/.])(?:(?:[a-zA-Z]*(?:Name|IP|IPs|Policy)|name|namespace|image|newTag|digest|host|hostname|path|key|kind)"
    r"|(?:labels|annotations|matchLabels|nodeSelector|args|command|hosts|env)\b.*)$"
)


def profile_text(draft: Draft) -> str:
    steps = _entries(draft.steps, draft.variables)
    head: Map = {"description": draft.variables.template(draft.description, is_text=True)}
    if draft.variables.defaults:
        head["vars"] = dict(sorted(draft.variables.defaults.items()))
    style = _ProfileStyle(list_indent=2)
    if not steps:
        return style.block(head | {"steps": []})
    return style.block(head) + "steps:\n" + "\n".join(style.block([step], 2) for step in steps)


def trial_text(steps: Sequence[DraftStep], variables: FluxVariables) -> str:
    """A profile of just these steps, in which each variable that has no default has a number for one."""
    entries = _entries(steps, variables)
    stand_ins = {
        name: str(41000 + number) if default is None else default
        for number, (name, default) in enumerate(variables.defaults.items())
    }
    return _ProfileStyle().block({"vars": stand_ins, "steps": entries})


def _entries(steps: Sequence[DraftStep], variables: FluxVariables) -> list[Map]:
    groups = groupby(steps, key=lambda step: (step.match, step.expect, step.where))
    return [entry for _, group in groups for entry in _step_entries(list(group), variables)]


def _step_entries(steps: list[DraftStep], variables: FluxVariables) -> list[Map]:
    """The entries for steps with one match and one origin. Several stand in a group."""
    if len(steps) > 1 and steps[0].match and steps[0].expect != "any":
        inner = [{"name": name_of([step], with_target=False), step.transform: step.options} for step in steps]
        entries = [{"name": name_of(steps), **_selection(steps[0]), "steps": inner}]
    else:
        entries = [{"name": name_of([step]), **_selection(step), step.transform: step.options} for step in steps]
    return [_templated(entry, variables) for entry in entries]


def _selection(step: DraftStep) -> Map:
    return {key: value for key, value in (("match", step.match), ("expect", step.expect)) if value is not None}


def _templated(value: Any, variables: FluxVariables, place: str = "") -> Any:
    """The value with expressions for Flux's variables, and with all other text escaped."""
    if isinstance(value, list):
        return [_templated(entry, variables, place) for entry in value]
    if isinstance(value, dict):
        if "op" in value and place.endswith("/json"):
            return {
                key: _templated(inner, variables, value["path"] if key == "value" else "path")
                for key, inner in value.items()
            }
        return {
            variables.template(key, is_text=True): _templated(inner, variables, f"{place}/{key}")
            for key, inner in value.items()
        }
    if not isinstance(value, str) or place == "/match/where":
        return value
    return variables.template(value, is_text=re.search(_TEXT_PLACE, place) is not None)


class _ProfileStyle(Style):
    """Keeps the spelling of numbers, and puts small collections on one line."""

    def entry_value(self, value: Any, column: int, after_dash: bool, quote: str = "") -> tuple[str, str]:
        if has_entries(value) and _is_small(value):
            line = self.flow(value)
            if column + len(line) < _WIDTH - (0 if after_dash else 20) and "\\n" not in line:
                return f" {line}", ""
        return super().entry_value(value, column, after_dash, quote)

    def flow(self, value: Any, quote: str = "", in_flow: bool = True) -> str:
        if isinstance(value, RawScalar):
            return str(value.text)
        return super().flow(value, quote, in_flow)


def _is_small(value: Any) -> bool:
    """Whether it is flat, or has only lists of scalars in it. A step is never small."""
    if isinstance(value, list):
        return not any(map(has_entries, value))
    if "where" in value or any('"' in str(key) for key in value):  # such a key would need escapes
        return False
    if "name" in value and any(isinstance(inner, dict) for inner in value.values()):
        return False
    return all(not has_entries(inner) or (isinstance(inner, list) and _is_small(inner)) for inner in value.values())
