"""Which nodes a pod asks for."""

from postrender.data.access import Map, get_map, get_maps, get_text, get_text_map, get_texts
from postrender.kube.resource import Resource
from postrender.kube.selectors import Term, equalities, selects


def may_run_on(pod_spec: Map, node: Resource) -> bool:
    """Whether the pod's node name, node selector and required node affinity allow this node, taints aside."""
    # A node that was written by hand may lack the labels that every kubelet sets.
    labels = {"kubernetes.io/os": "linux", "kubernetes.io/hostname": node.name, **node.labels}
    if get_text(pod_spec, "nodeName") not in ("", node.name):
        return False
    required = get_map(pod_spec, "affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution")
    alternatives = get_maps(required, "nodeSelectorTerms")
    matching = [entry for entry in alternatives if _matches_node(entry, node.name, labels)]
    if not selects(equalities(get_text_map(pod_spec, "nodeSelector")), labels):
        return False
    return not alternatives or bool(matching)


def _matches_node(entry: Map, name: str, labels: dict[str, str]) -> bool:
    """Whether one of `nodeSelectorTerms` selects the node."""
    if not selects(_terms(entry, "matchExpressions"), labels):
        return False
    return selects(_terms(entry, "matchFields"), {"metadata.name": name})


def _terms(entry: Map, key: str) -> list[Term]:
    terms = []
    for expression in get_maps(entry, key):
        values = tuple(get_texts(expression, "values"))
        term = Term(get_text(expression, "key"), get_text(expression, "operator"), values)
        if term.operator not in ("Gt", "Lt"):  # these are assumed to be met
            terms.append(term)
    return terms
