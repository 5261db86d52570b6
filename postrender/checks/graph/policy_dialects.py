"""Reads the network policies of Cilium and Calico as those of Kubernetes. In doubt, a rule allows more."""

from postrender.checks.manifest import Manifest
from postrender.data.access import Map, get_map, get_maps, get_text, get_texts, peek
from postrender.kube.selectors import Term, read_selector

CILIUM_KINDS = ("CiliumNetworkPolicy", "CiliumClusterwideNetworkPolicy")
CILIUM_NAMESPACE_LABEL = "io.kubernetes.pod.namespace"
_DIRECTIONS = {"ingress": "from", "egress": "to"}


def is_standard(policy: Manifest) -> bool:
    return (policy.group, policy.kind) == ("networking.k8s.io", "NetworkPolicy")


def standard_spec(policy: Manifest) -> Map | None:
    """None for a policy that we cannot read. Which pods it selects is told by `selector_terms`."""
    spec = get_map(policy.data, "spec")
    if is_standard(policy):
        return spec
    if policy.kind in CILIUM_KINDS and spec and "nodeSelector" not in spec:
        # Cilium adds labels of its own to a pod, such as those of its namespace.
        return None if any(term.key.startswith("io.cilium.") for term in selector_terms(policy)) else _of_cilium(spec)
    is_calicos = policy.group.endswith("projectcalico.org") and spec.keys() <= {"selector", "types", "order"}
    if is_calicos and get_text(spec, "selector") in ("", "all()"):  # a default deny
        return {"policyTypes": get_texts(spec, "types")}
    return None


def selector_terms(policy: Manifest) -> list[Term]:
    """For Cilium, a pod's namespace is one of its labels."""
    spec = get_map(policy.data, "spec")
    if policy.kind not in CILIUM_KINDS:
        return list(read_selector(spec, "podSelector"))
    # A key may name its source, as in k8s:app.
    return [term._replace(key=term.key.rpartition(":")[2]) for term in read_selector(spec, "endpointSelector")]


def _of_cilium(spec: Map) -> Map | None:
    result: Map = {"policyTypes": []}
    for direction, preposition in _DIRECTIONS.items():
        rules = get_maps(spec, direction)
        if rules and peek(spec, "enableDefaultDeny", direction) is not False:
            result["policyTypes"].append(direction.capitalize())
        elif rules:
            return None  # it only adds to what others allow
        # An empty rule allows nothing, where one of Kubernetes allows all.
        result[direction] = [_cilium_rule(rule, preposition) for rule in rules if rule]
    return result if result["policyTypes"] else None


def _cilium_rule(rule: Map, preposition: str) -> Map:
    ports = [port for entry in get_maps(rule, "toPorts") for port in get_maps(entry, "ports")]
    result: Map = {"ports": [{**port, "port": _port_number(get_text(port, "port"))} for port in ports]}
    if rule.keys() - {"toPorts", "authentication"} == {f"{preposition}Endpoints"}:
        result[preposition] = [{"namespaceSelector": {}}]
    return result


def _port_number(text: str) -> int | str | None:
    """Port 0 stands for all."""
    return (int(text) or None) if text.isdecimal() and len(text) < 6 else text or None
