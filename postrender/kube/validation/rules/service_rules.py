"""Services."""

from postrender.kube import names
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    CIDR,
    DNS_LABEL,
    LABEL_KEY,
    Format,
    ip_version,
)
from postrender.kube.validation.problem import REPEATED
from postrender.kube.validation.rule import (
    Problems,
    between,
    check_format,
    check_range,
    formatted,
    labels,
    one_of,
    only_if,
    port,
    reads,
    repeats,
    required,
    required_if,
    unique,
)

_SOURCE_RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges"
_CLUSTER_IP = Format("an IP address or None", lambda text: text == "None" or ip_version(text))
_EXTERNAL_IP = Format(
    "an IP address that other machines can reach",
    lambda text: (
        ip_version(text)
        and text not in ("0.0.0.0", "::", "::1")
        and not text.startswith(("127.", "169.254.", "224.0.0."))
    ),
)
_PADDED_CIDR = Format(CIDR.description, lambda text: CIDR.accepts(text.strip()))
_CIDR_LIST = Format(
    "address ranges such as 10.0.0.0/8, with commas between them",
    lambda text: all(map(_PADDED_CIDR.accepts, text.split(","))),
)
_EXTERNAL_NAME = Format("a lower-case host name", lambda text: names.is_dns_subdomain(text.removesuffix(".")))


def _type(spec: Cursor) -> str:
    return spec["type"].text or "ClusterIP"


@reads("type", "clusterIP", "clusterIPs", "ports", "ipFamilies", "ipFamilyPolicy", "externalName", "selector")
def addresses_fit_type(spec: Cursor) -> Problems:
    is_headless = spec["clusterIP"].text == "None"
    if _type(spec) == "ExternalName":
        if spec["externalName"].text:
            yield from check_format(spec["externalName"], _EXTERNAL_NAME)
        for key in ("clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"):
            if spec[key]:
                yield spec[key].wrong("is not allowed if type is ExternalName", "remove it")
        return
    if is_headless and _type(spec) != "ClusterIP":
        yield spec["clusterIP"].wrong("can be None only if type is ClusterIP")
    if not is_headless and not spec["ports"]:
        yield spec["ports"].missing("is required unless the Service is headless")
    # A headless Service without a selector has both families by default.
    default_policy = "RequireDualStack" if is_headless and not spec["selector"] else "SingleStack"
    if (spec["ipFamilyPolicy"].text or default_policy) == "SingleStack" and len(list(spec["ipFamilies"])) > 1:
        yield spec["ipFamilyPolicy"].wrong("must be PreferDualStack or RequireDualStack for two ipFamilies")
    for first in list(spec["clusterIPs"])[:1]:
        if first.text != spec["clusterIP"].text:
            yield first.wrong("must equal clusterIP")


@reads("ports")
def ports_differ(spec: Cursor) -> Problems:
    entries = list(spec["ports"])
    for entry in entries:
        if len(entries) > 1 and not entry["name"]:
            yield entry["name"].missing("is required where there are several ports")
    for key in ("port", "nodePort"):
        numbers = filter(None, spec.each(f"ports.{key}"))
        for number in repeats(numbers, lambda number: (number.number, number.parent["protocol"].text or "TCP")):
            yield number.wrong("repeats an earlier one with the same protocol", cause=REPEATED)


@reads("type", "ports.nodePort", "healthCheckNodePort", "externalTrafficPolicy", "externalIPs")
def node_ports(spec: Cursor) -> Problems:
    if _type(spec) == "ClusterIP":
        for number in filter(None, spec.each("ports.nodePort")):
            yield number.wrong("is not allowed if type is ClusterIP", "remove it")
    policy, health = spec["externalTrafficPolicy"], spec["healthCheckNodePort"]
    is_external = _type(spec) in ("NodePort", "LoadBalancer") or (_type(spec) == "ClusterIP" and spec["externalIPs"])
    if policy and not is_external:
        yield policy.wrong("is allowed only in a Service that can be reached from outside", "remove it")
    if health and (_type(spec), policy.text) != ("LoadBalancer", "Local"):
        yield health.wrong("is allowed only in a LoadBalancer with externalTrafficPolicy: Local", "remove it")


@reads("sessionAffinity", "sessionAffinityConfig")
def affinity_timeout(spec: Cursor) -> Problems:
    if spec["sessionAffinity"].text == "ClientIP":
        yield from check_range(spec["sessionAffinityConfig.clientIP.timeoutSeconds"], 1, 86400)


@reads("metadata.annotations", "spec.type", "spec.loadBalancerSourceRanges")
def source_ranges_annotation(service: Cursor) -> Problems:
    annotation = service["metadata.annotations"].child(_SOURCE_RANGES)
    if annotation.is_set and _type(service["spec"]) != "LoadBalancer":
        yield annotation.wrong("is allowed only if type is LoadBalancer", "remove it")
    elif annotation.text.strip() and not service["spec.loadBalancerSourceRanges"]:
        yield from check_format(annotation, _CIDR_LIST)


@reads("metadata.annotations")
def topology_annotations_agree(service: Cursor) -> Problems:
    mode = service["metadata.annotations"].child("service.kubernetes.io/topology-mode")
    hints = service["metadata.annotations"].child("service.kubernetes.io/topology-aware-hints")
    if mode.is_set and hints.is_set and mode.value != hints.value:
        yield hints.wrong(f"differs from {mode.key}", "remove it")


RULES = {
    "EndpointAddress": [formatted("ip", _EXTERNAL_IP)],
    "Service": [required("spec"), source_ranges_annotation, topology_annotations_agree],
    "ServiceSpec": [
        *labels("selector"),
        unique("ports.name"),
        unique("ipFamilies"),
        between("healthCheckNodePort", 0, 65535),
        formatted("clusterIP", _CLUSTER_IP),
        formatted("clusterIPs", _CLUSTER_IP),
        formatted("externalIPs", _EXTERNAL_IP),
        formatted("loadBalancerSourceRanges", _PADDED_CIDR),
        formatted("loadBalancerClass", LABEL_KEY, may_be_empty=False),
        only_if("loadBalancerSourceRanges", "type", "LoadBalancer"),
        only_if("loadBalancerClass", "type", "LoadBalancer"),
        only_if("allocateLoadBalancerNodePorts", "type", "LoadBalancer"),
        required_if("externalName", "type", "ExternalName"),
        one_of("trafficDistribution", "PreferClose", "PreferSameZone", "PreferSameNode"),
        addresses_fit_type,
        ports_differ,
        node_ports,
        affinity_timeout,
    ],
    "ServicePort": [
        formatted("name", DNS_LABEL),
        between("port", 1, 65535),
        between("nodePort", 0, 65535),
        *port("targetPort", lowest=0),
        formatted("appProtocol", LABEL_KEY, may_be_empty=False),
    ],
}
