"""Ingresses and their classes."""

from postrender.kube import names
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    DNS_LABEL,
    DNS_SUBDOMAIN,
    PATH_SEGMENT,
    PORT_NAME,
    SERVICE_NAME,
    Format,
    ip_version,
)
from postrender.kube.validation.rule import (
    Problems,
    between,
    exactly_one,
    formatted,
    one_of,
    only_if,
    reads,
    required,
    required_if,
)

_HOST = Format(
    "a lower-case host name without a port, which may start with '*.'",
    lambda text: names.is_dns_subdomain(text.removeprefix("*.")),
)
_RULE_HOST = Format(
    f"{_HOST.description}, and no IP address", lambda text: _HOST.accepts(text) and not ip_version(text)
)
_CONTROLLER = Format(
    "a domain, '/' and a path", lambda text: names.is_dns_subdomain(text.partition("/")[0]) and text.partition("/")[2]
)
_BAD_PATH_PARTS = ("//", "/./", "/../", "%2f", "%2F")


@reads("metadata.annotations", "spec.ingressClassName")
def one_class(ingress: Cursor) -> Problems:
    annotation = ingress["metadata.annotations"].child("kubernetes.io/ingress.class")
    name = ingress["spec.ingressClassName"]
    if annotation.is_set and name.is_set and annotation.value != name.value:
        yield name.wrong("differs from the annotation kubernetes.io/ingress.class", "remove the annotation")


@reads("rules", "defaultBackend")
def has_backend(spec: Cursor) -> Problems:
    if not spec["rules"] and not spec["defaultBackend"].is_set:
        yield spec["rules"].missing("is required where there is no defaultBackend")


@reads("path", "pathType")
def path_is_absolute(entry: Cursor) -> Problems:
    path, is_literal = entry["path"], entry["pathType"].text in ("Exact", "Prefix")
    if (is_literal or path) and not path.text.startswith("/"):
        yield path.wrong("must start with '/'")
    elif is_literal and (path.text.endswith(("/.", "/..")) or any(part in path.text for part in _BAD_PATH_PARTS)):
        yield path.wrong("cannot contain '//', an encoded '/', or '.' or '..' as a segment")


@reads("port")
def port_has_name_or_number(service: Cursor) -> Problems:
    name, number = service["port.name"], service["port.number"]
    if name and number:
        yield name.wrong("and number exclude each other", "keep one, or set the other to null")
    elif not name and not number:
        yield service["port"].missing("needs one of name, number")


RULES = {
    "Ingress": [required("spec"), one_class],
    "IngressSpec": [has_backend, formatted("ingressClassName", DNS_SUBDOMAIN, may_be_empty=False)],
    "IngressRule": [formatted("host", _RULE_HOST)],
    "IngressTLS": [formatted("hosts", _HOST), formatted("secretName", DNS_SUBDOMAIN)],
    "HTTPIngressPath": [path_is_absolute],
    "IngressBackend": [
        *exactly_one("service", "resource"),
        formatted("resource.apiGroup", DNS_SUBDOMAIN),
        formatted("resource.kind", PATH_SEGMENT),
        formatted("resource.name", PATH_SEGMENT),
    ],
    "IngressServiceBackend": [formatted("name", SERVICE_NAME), port_has_name_or_number],
    "ServiceBackendPort": [formatted("name", PORT_NAME), between("number", 0, 65535)],
    "IngressClass": [required("spec.controller"), formatted("spec.controller", _CONTROLLER)],
    "IngressClassParametersReference": [
        formatted("apiGroup", DNS_SUBDOMAIN),
        formatted("kind", PATH_SEGMENT),
        formatted("name", PATH_SEGMENT),
        formatted("namespace", DNS_LABEL),
        one_of("scope", "Cluster", "Namespace"),
        only_if("namespace", "scope", "Namespace"),
        required_if("namespace", "scope", "Namespace"),
    ],
}
