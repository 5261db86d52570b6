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
    before: Mapping[str, str]
    after: Mapping[str, str]
    possible: Mapping[str, str]  # what its controller may add; see podlabels


def terms_of(selector: Map) -> list[Term]:
    return read_selector({"selector": selector}, "selector")


def picks(terms: Sequence[Term], labels: Mapping[str, str], thing: Labelled, precise: bool = False) -> bool:
    """A term on a controller's label may hold. If `precise`, only where this thing's controller can set it."""
    for term in terms:
        if term.key in labels or term.key not in CONTROLLER_KEYS:
            holds = term.holds(labels)
        elif not precise or term.operator in ("NotIn", "DoesNotExist"):
            holds = True
        else:
            pattern = thing.possible.get(term.key)
            holds = pattern is not None and (not term.values or any(re.fullmatch(pattern, v) for v in term.values))
        if not holds:
            return False
    return True


def reselect(selector: Map, renames: Renames, things: Sequence[Labelled]) -> Map | Labelled:
    """The first rewriting of `selector` that picks the same things, or else a thing that stands in the way."""
    old = terms_of(selector)
    obstacles = []
    for precise in (False, True):
        wanted = [picks(old, thing.before, thing, precise) for thing in things]
        for candidate in _rewritings(selector, renames):
            new = terms_of(candidate)
            pairs = zip(things, wanted, strict=True)
            obstacle = next((t for t, was in pairs if picks(new, t.after, t, precise) != was), None)
            if obstacle is None:
                return candidate
            obstacles.append(obstacle)
    return obstacles[1]  # that of the plain renaming, which is the one that people expect to work


def rename_labels(labels: Map, renames: Renames) -> Map:
    """`labels` with each renamed one in its old place."""
    entries = [renames.get((key, get_text(labels, key)), (key, value)) for key, value in labels.items()]
    return dict(entries)


def _rewritings(selector: Map, renames: Renames) -> Iterator[Map]:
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
    new_keys = {old[0]: new[0] for old, new in renames.items()}
    for entry in result.get("matchExpressions") or ():
        key = entry.get("key")
        labels = [renames.get((key, value), (key, value)) for value in get_texts(entry, "values")]
        if not labels and key in new_keys:
            entry["key"] = new_keys[key]
        elif key in new_keys and len({name for name, _ in labels}) == 1:
            entry["key"], entry["values"] = labels[0][0], list(dict.fromkeys(value for _, value in labels))
    return result


def _widened(selector: Map, renames: Renames) -> Map:
    """The new label beside the old, for a selector that is about renamed objects and others too."""
    result: Map = copy(selector)
    expressions = result.get("matchExpressions") or []
    for old in get_text_map(result, "matchLabels").items():
        if old in renames and renames[old][0] == old[0]:
            del result["matchLabels"][old[0]]
            expressions.append({"key": old[0], "operator": "In", "values": [old[1]]})
    if selector.get("matchLabels") and not result["matchLabels"]:
        del result["matchLabels"]
    for (key, value), (new_key, new_value) in renames.items():
        for entry in [entry for entry in expressions if entry.get("key") == key]:
            values = get_texts(entry, "values")
            if new_key == key and value in values and new_value not in values:
                entry["values"].append(new_value)
            elif new_key != key and (entry["operator"], value in values) in (("NotIn", True), ("DoesNotExist", False)):
                expressions.append({"key": new_key, "operator": "NotIn", "values": [new_value]})
    return {**result, "matchExpressions": expressions} if expressions else result
