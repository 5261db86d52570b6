"""Which nodes a pod asks for."""

from collections.abc import Callable

from postrender.data.access import Map, get_map, get_maps, get_text, get_text_map
from postrender.kube.resource import Resource
from postrender.kube.selectors import Term, equalities, read_term

_NAME_FIELD = "metadata.name"


def may_run_on(pod_spec: Map, node: Resource) -> bool:
    """Whether the pod's node name, node selector and required node affinity allow this node, taints aside."""
    # A node that was written by hand may lack the labels that every kubelet sets.
    labels = {"kubernetes.io/os": "linux", "kubernetes.io/hostname": node.name, **node.labels, _NAME_FIELD: node.name}
    return may_run_with(pod_spec, lambda term: term.holds(labels))


def may_run_with(pod_spec: Map, holds: Callable[[Term], bool]) -> bool:
    """The same for a node of which only `holds` is known. A term on the node's name has the key metadata.name."""
    wanted = get_text_map(pod_spec, "nodeSelector")
    if name := get_text(pod_spec, "nodeName"):
        wanted[_NAME_FIELD] = name
    required = get_map(pod_spec, "affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution")
    alternatives = [
        _terms(entry, "matchExpressions") + _terms(entry, "matchFields")
        for entry in get_maps(required, "nodeSelectorTerms")
    ]
    return any(all(map(holds, equalities(wanted) + terms)) for terms in alternatives or [[]])


def _terms(entry: Map, key: str) -> list[Term]:
    terms = []
    for expression in get_maps(entry, key):
        term = read_term(expression)
        if term.operator not in ("Gt", "Lt"):  # these are assumed to be met
            terms.append(term)
    return terms
