"""Label selectors, as kubectl takes them and as objects contain them."""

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
    """One requirement of a selector."""

    key: str
    operator: str
    values: tuple[str, ...] = ()

    def holds(self, labels: Mapping[str, str]) -> bool:
        """Whether the labels meet it."""
        value = labels.get(self.key)
        if self.operator == "In":
            return value in self.values
        if self.operator == "NotIn":
            return value not in self.values
        if self.operator == "Exists":
            return value is not None
        if self.operator not in ("Gt", "Lt"):  # DoesNotExist
            return value is None
        number = _integer(value or "")
        if number is None:
            return False
        bound = int(self.values[0])
        return number > bound if self.operator == "Gt" else number < bound


def selects(terms: Sequence[Term], labels: Mapping[str, str]) -> bool:
    return all(term.holds(labels) for term in terms)


def equalities(labels: Mapping[str, str]) -> list[Term]:
    """The terms that require exactly these labels."""
    return [Term(key, "In", (value,)) for key, value in labels.items()]


def parse_selector(text: str) -> list[Term]:
    """Parses `app=web,tier in (a,b),!canary`."""
    pattern = re.compile(_TERM)
    terms = []
    position = 0
    while found := pattern.match(text, position):
        term = _parsed_term(found)
        if term.operator in ("Gt", "Lt") and _integer(term.values[0]) is None:
            break
        terms.append(term)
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
        term = read_term(entry)
        if term.operator not in OPERATORS:
            raise StepError(f"a selector has the unknown operator {term.operator!r}", suggest(term.operator, OPERATORS))
        terms.append(term)
    return terms


def read_term(expression: Map, key_field: str = "key") -> Term:
    """An entry of `matchExpressions`, whatever its operator."""
    return Term(
        get_text(expression, key_field), get_text(expression, "operator"), tuple(get_texts(expression, "values"))
    )


def _parsed_term(found: re.Match[str]) -> Term:
    if found["absent"]:
        return Term(qualified_name(found["absent"]), "DoesNotExist")
    key = qualified_name(found["key"])
    if found["sign"]:
        return Term(key, _SIGNS[found["sign"]], (found["value"],))
    if found["word"]:
        values = tuple(value.strip() for value in found["values"].split(","))
        return Term(key, _SIGNS[found["word"]], values)
    return Term(key, "Exists")


def _integer(text: str) -> int | None:
    return int(text) if re.fullmatch(r"-?[0-9]{1,18}", text) else None
