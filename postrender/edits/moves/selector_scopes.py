"""Whether a selector looks into a namespace, as far as the stream can tell."""

from collections.abc import Mapping
from enum import Enum, auto

from postrender.kube.names import NAME_LABEL
from postrender.kube.references.selector_fields import NamespaceScope
from postrender.kube.selectors import Term, selects

NamespaceLabels = Mapping[str, Mapping[str, str]]  # of the Namespaces in the stream, by name


class InScope(Enum):
    YES = auto()
    NO = auto()
    NAME_UNKNOWN = auto()  # it depends on the namespace of resources that state none
    LABELS_UNKNOWN = auto()  # it depends on the labels of a Namespace that is not in the stream


def in_scope(scope: NamespaceScope, namespace: str | None, known: NamespaceLabels) -> InScope:
    if namespace in scope.names or scope.terms == ():
        return InScope.YES
    by_terms = InScope.NO if scope.terms is None else _selected(scope.terms, namespace, known)
    may_be_named = bool(scope.names) and (namespace is None or None in scope.names)
    if may_be_named and by_terms is not InScope.YES:
        return InScope.NAME_UNKNOWN
    return by_terms


def _selected(terms: tuple[Term, ...], namespace: str | None, known: NamespaceLabels) -> InScope:
    name_terms = [term for term in terms if term.key == NAME_LABEL]
    if namespace is None:
        return InScope.NAME_UNKNOWN if name_terms else InScope.LABELS_UNKNOWN
    labels = {**known.get(namespace, {}), NAME_LABEL: namespace}
    if namespace in known or len(name_terms) == len(terms):
        return InScope.YES if selects(terms, labels) else InScope.NO
    return InScope.LABELS_UNKNOWN if selects(name_terms, labels) else InScope.NO
