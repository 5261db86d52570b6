"""Network policies."""

from ipaddress import ip_network

from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    CIDR,
    without_leading_zeros,
)
from postrender.kube.validation.rule import (
    Problems,
    at_least_one,
    at_most_one,
    between,
    formatted,
    port,
    reads,
)


@reads("port", "endPort")
def port_range(entry: Cursor) -> Problems:
    first, last = entry["port"].number, entry["endPort"].number
    if last is not None and (first is None or last < first):
        yield entry["endPort"].wrong("needs a port number that is not above it")


@reads("cidr", "except")
def exceptions_lie_inside(block: Cursor) -> Problems:
    if not CIDR.accepts(block["cidr"].text):
        return
    outer = ip_network(without_leading_zeros(block["cidr"].text), strict=False)
    for exception in block["except"]:
        if CIDR.accepts(exception.text):
            inner = ip_network(without_leading_zeros(exception.text), strict=False)
            if inner.network_address not in outer or inner.prefixlen <= outer.prefixlen:
                yield exception.wrong("is {value}, but must be a part of cidr")


@reads("policyTypes")
def two_directions(spec: Cursor) -> Problems:
    if len(list(spec["policyTypes"])) > 2:
        yield spec["policyTypes"].wrong("can have at most 2 entries")


RULES = {
    "NetworkPolicySpec": [two_directions],
    "NetworkPolicyPort": [*port("port"), between("endPort", 1, 65535), port_range],
    "NetworkPolicyPeer": [
        at_least_one("podSelector", "namespaceSelector", "ipBlock"),
        at_most_one("ipBlock", "podSelector"),
        at_most_one("ipBlock", "namespaceSelector"),
    ],
    "IPBlock": [formatted("cidr", CIDR), formatted("except", CIDR), exceptions_lie_inside],
}
