"""What the selectors of a stream can pick."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Generic

from postrender.kube.controller_labels import operator_labels
from postrender.kube.identity import Value
from postrender.kube.names import Label
from postrender.kube.references.reference_search import ANY_NAMESPACE
from postrender.kube.references.selector_fields import POD
from postrender.kube.resource import Resource
from postrender.kube.selectors import Term, selects

Labels = Mapping[str, str]


class SelectorTargets(Generic[Value]):
    """Values filed under the labels of pods and Services. Looking up by label keeps a run linear."""

    def __init__(self) -> None:
        self._by_label: dict[tuple[str, Label | None], dict[str | None, list[tuple[Labels, Value]]]] = {}

    def add(self, resource: Resource, name: str, namespace: str | None, value: Value) -> None:
        """Files the resource as if it had this name and namespace."""
        if (resource.group, resource.kind) == ("", "Service"):
            kind, all_labels = "Service", [resource.labels]
        else:
            kind, all_labels = POD, [pod.labels | operator_labels(resource, name) for pod in resource.pods()]
        for labels in all_labels:
            entry = (labels, value)
            for label in (None, *labels.items()):
                self._by_label.setdefault((kind, label), defaultdict(list))[namespace].append(entry)

    def selected(self, kind: str, namespace: str | None, terms: Sequence[Term]) -> Iterator[Value]:
        """Yields the values of those that the terms select in a namespace, which may be ANY_NAMESPACE."""
        choices: list[list[Label | None]] = [[None]]
        choices += [[(term.key, value) for value in term.values] for term in terms if term.operator == "In"]
        lists = [[found for label in labels for found in self._lists(kind, label, namespace)] for labels in choices]
        for entries in min(lists, key=lambda found: sum(map(len, found))):
            yield from (value for labels, value in entries if selects(terms, labels))

    def _lists(self, kind: str, label: Label | None, namespace: str | None) -> list[list[tuple[Labels, Value]]]:
        by_namespace = self._by_label.get((kind, label), {})
        return list(by_namespace.values()) if namespace == ANY_NAMESPACE else [by_namespace.get(namespace, [])]
