"""Turns raw values into data, with text wherever Kubernetes wants text.

Whether `1.10` is a number or the text "1.10" is known only once its place is.
"""

import re
from typing import Any

from postrender.data.paths import format_path
from postrender.data.raw import RawScalar, plain
from postrender.data.values import Path, describe
from postrender.errors import StepError
from postrender.kube import names
from postrender.kube.field_types import CUSTOM, Field
from postrender.kube.validation.single_fields import DOTTED_KEY_FIX, check_name, check_value

_LABEL_MAPS = ("labels", "annotations", "matchLabels", "nodeSelector")
# Patterns on the end of a path, written with / between keys and # for an index.
_TEXT_PLACES = (
    r"(?:[mM]etadata|rules/#)/(?:labels|annotations)/[^/]*",
    r"(?:matchLabels|nodeSelector)/[^/]*",
    r"\benv/#/value",
    r"[cC]ontainers/#/(?:args|command)/#",
)
_TEXT_PLACE = rf"(?:{'|'.join(_TEXT_PLACES)})\Z"


class Coercion:
    """Coerces raw values for their places under a value of the type `root`.

    Bad labels, annotations and taint effects are always refused, and other wrong values if `strict`. What is not
    refused here gets its warning from the engine's validation. That cannot see a removal of a misspelt field, which
    changes nothing, so those are collected in `warnings`. To remove one that the `existing` data has is a repair.
    """

    def __init__(self, root: Field, strict: bool = False, existing: Any = None) -> None:
        self.root = root
        self.strict = strict
        self._existing = existing
        self.warnings: list[str] = []

    def coerce(self, raw: Any, path: Path = ()) -> Any:
        """The data for the place at `path`."""
        return self._coerce(raw, self.check_path(path, removes=raw is None), path)

    def check_path(self, path: Path, removes: bool = True) -> Field:
        """The type at `path`. Refuses a path that leads into a label."""
        field = self.root
        for depth in range(len(path)):
            parent = path[:depth]
            if self._is_label(parent):
                key = ".".join(map(str, path[depth - 1 :]))
                fix = f"if the key has dots, write {format_path((*path[: depth - 1], key))}"
                raise StepError(f"{format_path(parent)} can only be a string", fix)
            if field.is_text and removes:
                self.warnings.append(f"{format_path(parent)} must be a string; {DOTTED_KEY_FIX}")
            field = self._child(field, path[: depth + 1], removes)
        return field

    def _coerce(self, raw: Any, field: Field, path: Path) -> Any:
        value: Any
        if isinstance(raw, dict):
            value = {}
            for key, inner in raw.items():
                child = self._child(field, (*path, key), removes=inner is None)
                value[key] = self._coerce(inner, child, (*path, key))
        elif isinstance(raw, list):
            value = [self._coerce(inner, field.child(index), (*path, index)) for index, inner in enumerate(raw)]
        elif isinstance(raw, RawScalar) and _wants_text(field, path):
            value = _as_typed(raw)
        else:
            value = plain(raw)

        if value is None:
            is_list_entry = bool(path) and isinstance(path[-1], int)
            if self.strict and is_list_entry:
                raise StepError(f"{format_path(path)} is empty")
        elif not _is_directive(value, path):
            self._refuse_if_wrong(value, field, path)
        return value

    def _child(self, field: Field, path: Path, removes: bool) -> Field:
        if removes and (problem := check_name(field, path, only_misspelt=True)) and not _has(self._existing, path):
            self.warnings.append(str(problem))
        return field.child(path[-1])

    def _is_label(self, path: Path) -> bool:
        """Whether the path is that of a label or an annotation. A CRD's schema has other things under these names."""
        return len(path) > 1 and path[-2] in _LABEL_MAPS and self.root.at(path[:-1]) == Field("{}")

    def _refuse_if_wrong(self, value: Any, field: Field, path: Path) -> None:
        if self._is_label(path) and path[-4:-2] != ("metric", "selector"):  # a metric's labels may be anything
            _check_label(value, path)
            return
        is_taint_effect = isinstance(value, str) and "PreferNoSchedule" in field.choices
        if (self.strict or is_taint_effect) and (problem := check_value(value, field, path)):
            raise StepError(problem.message, problem.fix)


def _has(data: Any, path: Path) -> bool:
    """Whether there is something at the path, with any entry of a list in place of the one that it names."""
    found = [data]
    for key in path:
        if isinstance(key, str):
            parents = [entry for value in found for entry in (value if isinstance(value, list) else [value])]
            found = [parent[key] for parent in parents if isinstance(parent, dict) and key in parent]
    return bool(found)


def _as_typed(scalar: RawScalar) -> str:
    if scalar.text is None:
        raise StepError(
            "a number that must be text may have lost its spelling, as kustomize reads an inline profile before us",
            "quote it, or keep the profile in a file of its own: steps: [{profile: ./real.yaml}]",
        )
    return scalar.text


def _is_directive(value: Any, path: Path) -> bool:
    """Whether a strategic patch's directive is here, where the type may want something else."""
    if path and str(path[-1]).startswith("$"):
        return True
    return isinstance(value, dict) and "$patch" in value


def follows_conventions(path: Path) -> bool:
    """False in a chart's values and in a schema, where a name such as `env` or `labels` may mean anything."""
    return not {"values", "valuesObject", "properties"}.intersection(path[:-1])


def _wants_text(field: Field, path: Path) -> bool:
    """In a custom resource, it is enough that the place looks like one where Kubernetes' own kinds want text."""
    if field != CUSTOM:
        return field.is_text
    shape = "/".join("#" if isinstance(key, int) else key.replace("/", "~") for key in path[-4:])
    return follows_conventions(path) and re.search(_TEXT_PLACE, shape) is not None


def _check_label(value: Any, path: Path) -> None:
    if not isinstance(value, str):
        raise StepError(f"{format_path(path)} is {describe(value)}, but must be a string", "put quotes around it")
    if path[-2] == "annotations":
        names.annotation_key(str(path[-1]))
    else:
        names.qualified_name(str(path[-1]))
        names.label_value(value)
