"""Environment variables, and the downward API that they share with volumes."""

from postrender.errors import suggest
from postrender.kube import names
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    ANNOTATION_KEY,
    DATA_KEY,
    DNS_SUBDOMAIN,
    LABEL_KEY,
    Format,
    pattern,
)
from postrender.kube.validation.rule import (
    Problems,
    at_least_one,
    at_most_one,
    exactly_one,
    formatted,
    one_of,
    reads,
    required,
)

_NAME = Format("printable ASCII without '='", lambda text: text.isascii() and text.isprintable() and "=" not in text)
_SOURCE_NAME = Format(DNS_SUBDOMAIN.description, lambda text: names.is_dns_subdomain(text.rstrip("-")))
_METADATA_FIELDS = ("metadata.name", "metadata.namespace", "metadata.uid")
_FIELDS_IN_VOLUMES = (*_METADATA_FIELDS, "metadata.labels", "metadata.annotations")
_FIELDS_IN_ENV = (
    *_METADATA_FIELDS,
    *("spec.nodeName", "spec.host", "spec.serviceAccountName"),
    *("status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs"),
)
_SUBSCRIPTS = {"metadata.labels": LABEL_KEY, "metadata.annotations": ANNOTATION_KEY}
_RESOURCE = pattern(
    "limits. or requests., then cpu, memory, ephemeral-storage or hugepages-SIZE",
    r"(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.*)",
)
_VALUE_SOURCES = ("fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef")
_CPU_DIVISORS = (0, 0.001, 1)
_BYTE_DIVISORS = (0, *[base**power for base in (1000, 1024) for power in range(7)])


@reads("fieldPath")
def field_is_offered(selector: Cursor) -> Problems:
    field = selector["fieldPath"]
    offered = _FIELDS_IN_ENV if selector.parent.key == "valueFrom" else _FIELDS_IN_VOLUMES
    name, bracket, rest = field.text.partition("['")
    if bracket and name in _SUBSCRIPTS and rest.endswith("']"):
        if not _SUBSCRIPTS[name].accepts(rest[:-2]):
            yield field.wrong("has an invalid key", f"use {LABEL_KEY.description}")
    elif field.text and field.text not in offered:
        yield field.wrong("cannot be {value}", suggest(field.text, [*offered, "metadata.labels['KEY']"]))


@reads("resource", "divisor", "containerName")
def resource_is_offered(selector: Cursor) -> Problems:
    if selector.parent.key != "valueFrom" and not selector["containerName"]:
        yield selector["containerName"].missing("is required in a volume")
    divisor = selector["divisor"]
    is_cpu = selector["resource"].text.endswith(".cpu")
    if (divisor.amount or 0) not in (_CPU_DIVISORS if is_cpu else _BYTE_DIVISORS):
        yield divisor.wrong("must be 1m or 1" if is_cpu else "must be 1, or one of a unit such as 1k or 1Mi")


_KEY_SELECTOR = [required("name"), formatted("name", DNS_SUBDOMAIN), formatted("key", DATA_KEY)]
_SOURCE = [required("name"), formatted("name", _SOURCE_NAME)]

RULES = {
    "EnvVar": [formatted("name", _NAME), at_most_one("value", "valueFrom")],
    "EnvVarSource": [at_least_one(*_VALUE_SOURCES, "fileKeyRef"), at_most_one(*_VALUE_SOURCES)],
    "EnvFromSource": [formatted("prefix", _NAME), *exactly_one("configMapRef", "secretRef")],
    "ConfigMapKeySelector": _KEY_SELECTOR,
    "SecretKeySelector": _KEY_SELECTOR,
    "ConfigMapEnvSource": _SOURCE,
    "SecretEnvSource": _SOURCE,
    "ObjectFieldSelector": [one_of("apiVersion", "v1"), field_is_offered],
    "ResourceFieldSelector": [formatted("resource", _RESOURCE), resource_is_offered],
}
