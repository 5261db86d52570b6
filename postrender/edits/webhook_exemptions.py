"""Narrows an admission webhook's selectors, so that it leaves some objects alone."""

from typing import NamedTuple

from postrender.data.access import Map, ensure_map, get_list, get_map, get_maps
from postrender.edits.metadata import parse_label, parse_label_key
from postrender.errors import StepError
from postrender.kube.admission import is_configuration
from postrender.kube.names import NAME_LABEL
from postrender.kube.resource import Resource
from postrender.kube.selectors import Term, is_plain, read_selector


class ExemptLabel(NamedTuple):
    key: str
    value: str | None  # None for any


def parse_exempt_label(text: str) -> ExemptLabel:
    """Parses `key` or `key=value`."""
    if "=" in text:
        return ExemptLabel(*parse_label(text))
    return ExemptLabel(parse_label_key(text), None)


def webhook_entries(resource: Resource) -> list[Map]:
    """The editable entries of a webhook configuration. Other kinds have none."""
    if not is_configuration(resource):
        return []
    return get_maps(resource.data, "webhooks")


def exempt_namespace(webhook: Map, namespace: str) -> None:
    _exclude(webhook, "namespaceSelector", ExemptLabel(NAME_LABEL, namespace))


def exempt_label(webhook: Map, label: ExemptLabel) -> None:
    _exclude(webhook, "objectSelector", label)


def _exclude(webhook: Map, field: str, label: ExemptLabel) -> None:
    """Makes the selector under `field` reject the label, unless one of its terms already does."""
    if is_plain(get_map(webhook, field)):
        raise StepError(f"a webhook's {field} has neither matchLabels nor matchExpressions", "fix the manifest")
    if any(_excludes(term, label) for term in read_selector(webhook, field)):
        return
    selector = ensure_map(webhook, field)
    expressions = get_maps(selector, "matchExpressions")
    selector["matchExpressions"] = expressions
    if label.value is None:
        expressions.append({"key": label.key, "operator": "DoesNotExist"})
        return
    for entry in expressions:
        if entry.get("key") == label.key and entry.get("operator") == "NotIn":
            entry["values"] = [*get_list(entry, "values"), label.value]
            return
    expressions.append({"key": label.key, "operator": "NotIn", "values": [label.value]})


def _excludes(term: Term, label: ExemptLabel) -> bool:
    if term.key != label.key:
        return False
    return term.operator == "DoesNotExist" or (term.operator == "NotIn" and label.value in term.values)
