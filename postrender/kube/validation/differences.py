"""Walks a resource beside another version of it, and checks what differs."""

from collections import Counter
from collections.abc import Hashable
from typing import Any

from postrender.data.values import freeze, same
from postrender.kube.field_types import ANY, CUSTOM, Field
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.problem import Problem
from postrender.kube.validation.rules import WHOLE, rules_for
from postrender.kube.validation.single_fields import check_name, check_scalar, check_value

_ALL = frozenset([WHOLE])
# These have stayed the same in all versions of the kinds that contain them.
_STABLE_RECORDS = ("ObjectMeta", "PodSpec")
# The API server reads these and then discards them: a status, and what is behind a feature gate that is off.
_DISCARDED = ("status", "clusterTrustBundle", "fileKeyRef", "podCertificate", "restartPolicyRules")
_METRIC_SELECTOR = ("MetricIdentifier", "selector")  # it selects the labels of a metrics system, which may be anything


class DifferenceCheck:
    """Collects the problems of the parts that differ. A problem that it passes over is one that both versions have."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def visit(self, place: Cursor, other: Any, field: Field, exact: bool = True) -> frozenset[str]:
        """Checks a value that differs from `other`. Returns the paths that differ, spelt as a rule's fields are.

        Without `exact`, as for another API version, no rules or choices apply, and only a misspelt field is unknown.
        """
        value = place.value
        if value is None or field in (ANY, CUSTOM) or (isinstance(value, str) and not field.type):
            return _ALL
        if not exact and field.choices:
            field = Field("")
        if not (isinstance(value, dict) and field.is_map) and not (isinstance(value, list) and field.is_list):
            path = place.path
            if problem := check_value(value, field, path) or check_scalar(value, field, path):
                self.problems.append(problem)
                return _ALL
        if isinstance(value, list):
            return self._visit_list(place, other, field.child(0), exact)
        if not isinstance(value, dict):
            return _ALL
        exact = exact or (field.type in _STABLE_RECORDS and "status" not in place.path)
        differing = self.visit_members(place, other, field, exact, only_misspelt=not exact)
        if exact:
            self.apply_rules(place, field.type, differing)
        return differing

    def visit_members(
        self, place: Cursor, other: Any, field: Field, exact: bool = True, only_misspelt: bool = False
    ) -> frozenset[str]:
        record, members = place.value, field.members
        others = other if isinstance(other, dict) else {}
        differing = {key for key in others if key not in record}
        for key, value in record.items():
            if key in others and (value is others[key] or same(value, others[key])):
                continue
            child = place.child(key)
            if members and key not in members and (problem := check_name(field, child.path, only_misspelt)):
                self.problems.append(problem)
            is_judged = key not in _DISCARDED and (field.type, key) != _METRIC_SELECTOR
            inner = self.visit(child, others.get(key), field.child(key), exact and is_judged)
            differing.update(f"{key}.{path}" if path else key for path in inner)
        return frozenset(differing) if members and isinstance(other, dict) else _ALL

    def apply_rules(self, place: Cursor, record_type: str, differing: frozenset[str]) -> None:
        for rule in rules_for(record_type, differing):
            self.problems += rule.check(place)

    def _visit_list(self, place: Cursor, other: Any, field: Field, exact: bool) -> frozenset[str]:
        others = other if isinstance(other, list) else []
        indexes = counterparts(place.value, others)
        differing: set[str] = set()
        for entry, index in zip(place, indexes, strict=True):
            if index is not None and same(entry.value, others[index]):
                continue
            if entry.value is None and (field.members or field.choices):
                entry.value = {} if field.members else ""  # as the API server reads it
            differing |= self.visit(entry, None if index is None else others[index], field, exact)
        is_in_place = isinstance(other, list) and indexes == list(range(len(others)))
        return frozenset(differing) if is_in_place else _ALL


def counterparts(entries: list[Any], others: list[Any]) -> list[int | None]:
    """For each entry, the index of its other version. The pairs are the same whichever list comes first."""
    if len(entries) == len(others) and list(map(_name, entries)) == list(map(_name, others)):
        return list(range(len(entries)))
    indexes = {identity: index for index, identity in enumerate(_identities(others))}
    return [indexes.get(identity) for identity in _identities(entries)]


def _identities(entries: list[Any]) -> list[Hashable]:
    """Each entry's name or else its content, with the number of entries before it that share this."""
    seen: Counter[Hashable] = Counter()
    identities: list[Hashable] = []
    for entry in entries:
        key = _name(entry) or freeze(entry)
        identities.append((key, seen[key]))
        seen[key] += 1
    return identities


def _name(entry: Any) -> str | None:
    name = entry.get("name") if isinstance(entry, dict) else None
    return name if isinstance(name, str) else None
