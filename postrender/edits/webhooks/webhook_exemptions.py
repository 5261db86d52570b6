"""Narrows an admission webhook's selectors, so that it leaves some objects alone."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from postrender.data.access import Map, ensure_map, get_list, get_map, get_maps, get_text
from postrender.edits.metadata import parse_label, parse_label_key
from postrender.errors import StepError
from postrender.kube.names import NAME_LABEL
from postrender.kube.resource import Resource
from postrender.kube.selectors import is_plain, read_selector
from postrender.kube.webhooks.admission import is_configuration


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


def exempt_namespaces(webhook: Map, namespaces: Sequence[str]) -> None:
    _exclude(webhook, "namespaceSelector", [ExemptLabel(NAME_LABEL, namespace) for namespace in namespaces])


def exempt_labels(webhook: Map, labels: Sequence[ExemptLabel]) -> None:
    _exclude(webhook, "objectSelector", labels)


def _exclude(webhook: Map, field: str, labels: Sequence[ExemptLabel]) -> None:
    """Makes the selector under `field` reject each label, unless one of its terms already does."""
    missing = _not_excluded(webhook, field, labels) if labels else []
    if not missing:
        return
    selector = ensure_map(webhook, field)
    expressions = selector["matchExpressions"] = get_maps(selector, "matchExpressions")
    not_in = {get_text(entry, "key"): entry for entry in reversed(expressions) if entry.get("operator") == "NotIn"}
    added: dict[str, list[str]] = defaultdict(list)
    for key, value in missing:
        if value is None:
            expressions.append({"key": key, "operator": "DoesNotExist"})
            continue
        if key not in not_in:
            not_in[key] = {"key": key, "operator": "NotIn"}
            expressions.append(not_in[key])
        added[key].append(value)
    for key, values in added.items():
        not_in[key]["values"] = [*get_list(not_in[key], "values"), *values]


def _not_excluded(webhook: Map, field: str, labels: Sequence[ExemptLabel]) -> list[ExemptLabel]:
    if is_plain(get_map(webhook, field)):
        raise StepError(f"a webhook's {field} has neither matchLabels nor matchExpressions", "fix the manifest")
    terms = read_selector(webhook, field)
    excluded = {ExemptLabel(term.key, None) for term in terms if term.operator == "DoesNotExist"}
    excluded |= {ExemptLabel(term.key, value) for term in terms if term.operator == "NotIn" for value in term.values}
    missing = []
    for label in labels:
        if excluded.isdisjoint([label, ExemptLabel(label.key, None)]):
            excluded.add(label)
            missing.append(label)
    return missing
