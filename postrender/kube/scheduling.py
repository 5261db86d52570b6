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
    alternatives = [
        selects(_terms(entry, "matchExpressions"), labels)
        and selects(_terms(entry, "matchFields"), {"metadata.name": node.name})
        for entry in get_maps(required, "nodeSelectorTerms")
    ]
    return selects(equalities(get_text_map(pod_spec, "nodeSelector")), labels) and any(alternatives or [True])


def _terms(entry: Map, key: str) -> list[Term]:
    terms = [
        Term(get_text(e, "key"), get_text(e, "operator"), tuple(get_texts(e, "values"))) for e in get_maps(entry, key)
    ]
    return [term for term in terms if term.operator not in ("Gt", "Lt")]  # these count as holding
