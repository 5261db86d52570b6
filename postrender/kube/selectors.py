"""Label selectors, as kubectl spells them and as objects hold them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from postrender.data.access import Map, get_map, get_maps, get_text, get_text_map, get_texts
from postrender.errors import StepError, suggest
from postrender.kube.names import qualified_name

OPERATORS = ("In", "NotIn", "Exists", "DoesNotExist")
_TERM = (
    r"\s*(?:!\s*(?P<absent>[^\s,=!<>()]+)|(?P<key>[^\s,=!<>()]+)"
    r"(?:\s*(?P<sign>==|=|!=|>|<)\s*(?P<value>[^\s,=!<>()]*)|\s+(?P<word>in|notin)\s*\((?P<values>[^()]*)\))?)\s*"
)
_SIGNS = {"=": "In", "==": "In", "in": "In", "!=": "NotIn", "notin": "NotIn", ">": "Gt", "<": "Lt"}


class Term(NamedTuple):
    key: str
    operator: str
    values: tuple[str, ...] = ()

    def holds(self, labels: Mapping[str, str]) -> bool:
        value = labels.get(self.key)
        if self.operator in ("In", "NotIn"):
            return (value in self.values) == (self.operator == "In")
        if self.operator in ("Gt", "Lt"):
            number, bound = _integer(value or ""), int(self.values[0])
            return number is not None and (number > bound if self.operator == "Gt" else number < bound)
        return (value is not None) == (self.operator == "Exists")


def selects(terms: Sequence[Term], labels: Mapping[str, str]) -> bool:
    return all(term.holds(labels) for term in terms)


def equalities(labels: Mapping[str, str]) -> list[Term]:
    return [Term(key, "In", (value,)) for key, value in labels.items()]


def parse_selector(text: str) -> list[Term]:
    """Parses `app=web,tier in (a,b),!canary`."""
    terms, position, pattern = [], 0, re.compile(_TERM)
    while found := pattern.match(text, position):
        key = qualified_name(found["absent"] or found["key"])
        operator = _SIGNS.get(found["sign"] or found["word"], "DoesNotExist" if found["absent"] else "Exists")
        listed = found["value"] if found["sign"] else found["values"]
        values = () if listed is None else tuple(value.strip() for value in listed.split(","))
        if operator in ("Gt", "Lt") and _integer(values[0]) is None:
            break
        terms.append(Term(key, operator, values))
        position = found.end() + 1
        if found.end() == len(text):
            return terms
        if text[found.end()] != ",":
            break
    raise StepError(f"{text!r} is not a selector", "write it as kubectl does: app=web,tier in (a,b),!canary")


def is_plain(selector: Map) -> bool:
    """Whether a selector is a bare map of labels, as in a Service, rather than a LabelSelector."""
    return bool(selector) and "matchLabels" not in selector and "matchExpressions" not in selector


def read_selector(parent: Map, key: str) -> list[Term]:
    """The terms of the selector under `key`, in either form. A missing one has none."""
    selector = get_map(parent, key)
    if is_plain(selector):
        return equalities(get_text_map(parent, key))
    terms = equalities(get_text_map(selector, "matchLabels"))
    for entry in get_maps(selector, "matchExpressions"):
        operator = get_text(entry, "operator")
        if operator not in OPERATORS:
            raise StepError(f"a selector has the unknown operator {operator!r}", suggest(operator, OPERATORS))
        terms.append(Term(get_text(entry, "key"), operator, tuple(get_texts(entry, "values"))))
    return terms


def _integer(text: str) -> int | None:
    return int(text) if re.fullmatch(r"-?[0-9]{1,18}", text) else None
