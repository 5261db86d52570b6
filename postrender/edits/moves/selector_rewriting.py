"""Rewrites one selector so that it picks the same objects after their labels are renamed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from postrender.data.access import Map, get_text, get_text_map, get_texts
from postrender.data.values import copy
from postrender.kube.controller_labels import CONTROLLER_KEYS
from postrender.kube.names import Label
from postrender.kube.selectors import Term, is_plain, read_selector

Renames = Mapping[Label, Label]


class Labelled(NamedTuple):
    """An object or a pod template that selectors can pick."""

    title: str
    namespace: str | None
    before: Mapping[str, str]  # its labels before the renaming
    after: Mapping[str, str]
    possible: Mapping[str, str]  # what its controller may add; see kube/controller_labels.py


def terms_of(selector: Map) -> list[Term]:
    return read_selector({"selector": selector}, "selector")


def may_select(terms: Sequence[Term], labels: Mapping[str, str], controller: Mapping[str, str] | None = None) -> bool:
    """Whether the terms can select a pod whose template has these labels.

    A term on a label that controllers add is taken to hold. With `controller`, which has a pattern for each label
    that this pod's controller may add, it holds only if that controller can satisfy it.
    """
    for term in terms:
        if term.key in labels or term.key not in CONTROLLER_KEYS:
            if not term.holds(labels):
                return False
        elif controller is not None and not _controller_may_satisfy(term, controller):
            return False
    return True


def rewrite_selector(selector: Map, renames: Renames, objects: Sequence[Labelled]) -> Map | Labelled:
    """The first rewriting of `selector` that selects the same objects, or else an object that stands in the way."""
    obstacles = []
    for by_controller in (False, True):
        for candidate in _rewritings(selector, renames):
            obstacle = _first_difference(terms_of(selector), terms_of(candidate), objects, by_controller)
            if obstacle is None:
                return candidate
            obstacles.append(obstacle)
    return obstacles[1]  # that of the plain renaming, which is the one that people expect to work


def rename_labels(labels: Map, renames: Renames) -> Map:
    """`labels` with each renamed one in its old place."""
    result = {}
    for key, value in labels.items():
        new_key, new_value = renames.get((key, get_text(labels, key)), (key, value))
        result[new_key] = new_value
    return result


def _controller_may_satisfy(term: Term, controller: Mapping[str, str]) -> bool:
    if term.operator in ("NotIn", "DoesNotExist"):
        return True
    pattern = controller.get(term.key)
    if pattern is None:
        return False
    return not term.values or any(re.fullmatch(pattern, value) for value in term.values)


def _first_difference(
    old: Sequence[Term], new: Sequence[Term], objects: Sequence[Labelled], by_controller: bool
) -> Labelled | None:
    """The first object that the new terms would gain or lose."""
    for labelled in objects:
        controller = labelled.possible if by_controller else None
        if may_select(old, labelled.before, controller) != may_select(new, labelled.after, controller):
            return labelled
    return None


def _rewritings(selector: Map, renames: Renames) -> Iterator[Map]:
    """Yields the candidates, from the smallest change to the largest."""
    yield selector
    if is_plain(selector):
        yield rename_labels(selector, renames)
        return
    yield _renamed(selector, renames)
    yield _widened(selector, renames)


def _renamed(selector: Map, renames: Renames) -> Map:
    """The new label in place of the old."""
    result: Map = copy(selector)
    if result.get("matchLabels"):
        result["matchLabels"] = rename_labels(result["matchLabels"], renames)
    new_keys = {old_key: new_key for (old_key, _), (new_key, _) in renames.items()}
    for entry in result.get("matchExpressions") or ():
        key = entry.get("key")
        if key not in new_keys:
            continue
        labels = [renames.get((key, value), (key, value)) for value in get_texts(entry, "values")]
        keys = {label_key for label_key, _ in labels}
        if not labels:
            entry["key"] = new_keys[key]
        elif len(keys) == 1:  # an expression has one key for all its values
            entry["key"] = keys.pop()
            entry["values"] = list(dict.fromkeys(value for _, value in labels))
    return result


def _widened(selector: Map, renames: Renames) -> Map:
    """The new label beside the old, for a selector that is about renamed objects and others too."""
    result: Map = copy(selector)
    expressions = result.get("matchExpressions") or []
    # matchLabels takes one value for a key, so a label that gets a second one becomes an expression.
    for key, value in get_text_map(result, "matchLabels").items():
        if (key, value) not in renames:
            continue
        new_key, _ = renames[key, value]
        if new_key == key:
            del result["matchLabels"][key]
            expressions.append({"key": key, "operator": "In", "values": [value]})
    if selector.get("matchLabels") and not result["matchLabels"]:
        del result["matchLabels"]
    for (key, value), (new_key, new_value) in renames.items():
        for entry in [entry for entry in expressions if entry.get("key") == key]:
            values = get_texts(entry, "values")
            if new_key == key and value in values and new_value not in values:
                entry["values"].append(new_value)
            elif new_key != key and _excludes(entry["operator"], values, value):
                expressions.append({"key": new_key, "operator": "NotIn", "values": [new_value]})
    if expressions:
        result["matchExpressions"] = expressions
    return result


def _excludes(operator: str, values: Sequence[str], value: str) -> bool:
    """Whether an expression keeps out the objects that have `value` under its key."""
    if value in values:
        return operator == "NotIn"
    return operator == "DoesNotExist"
