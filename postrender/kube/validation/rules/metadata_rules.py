"""Names, labels, annotations and label selectors."""

from postrender.kube import kinds
from postrender.kube.names import MAX_ANNOTATION_BYTES
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    ANNOTATION_KEY,
    DNS_LABEL,
    DNS_SUBDOMAIN,
    LABEL_KEY,
    LABEL_VALUE,
    PATH_SEGMENT,
    SERVICE_NAME,
    pattern,
)
from postrender.kube.validation.rule import (
    Problems,
    Rule,
    check_format,
    formatted,
    keyed_by,
    labels,
    one_of,
    reads,
    required,
)

_API_VERSION = pattern("a version, or a group, '/' and a version", "([^/]*/)?[^/]+")
_RBAC = "rbac.authorization.k8s.io"
# Other kinds take a DNS subdomain.
_NAME_FORMATS = {
    ("", "Namespace"): DNS_LABEL,
    ("", "Service"): SERVICE_NAME,
    ("apps", "StatefulSet"): DNS_LABEL,
    ("apiregistration.k8s.io", "APIService"): PATH_SEGMENT,
    ("certificates.k8s.io", "CertificateSigningRequest"): PATH_SEGMENT,
    ("certificates.k8s.io", "ClusterTrustBundle"): PATH_SEGMENT,
    ("networking.k8s.io", "IPAddress"): PATH_SEGMENT,
    ("policy", "PodDisruptionBudget"): PATH_SEGMENT,
    (_RBAC, "ClusterRole"): PATH_SEGMENT,
    (_RBAC, "ClusterRoleBinding"): PATH_SEGMENT,
    (_RBAC, "Role"): PATH_SEGMENT,
    (_RBAC, "RoleBinding"): PATH_SEGMENT,
}
_GROUPS_OF_FILES = (".config.k8s.io", "kubeadm.k8s.io")  # no API server ever sees these
_STANDARD_FINALIZERS = ("kubernetes", "orphan", "foregroundDeletion")
_GROUPS_WITH_STRICT_FINALIZERS = (
    "",
    "apps",
    "autoscaling",
    "batch",
    "networking.k8s.io",
    "scheduling.k8s.io",
    "storage.k8s.io",
    _RBAC,
)


def _group(place: Cursor) -> str:
    return place.root["apiVersion"].text.rpartition("/")[0]


@reads("name", "generateName", "namespace")
def identity(metadata: Cursor) -> Problems:
    if len(metadata.path) > 1:
        return  # a template's
    group, kind = _group(metadata), metadata.root["kind"].text
    name, prefix = metadata["name"], metadata["generateName"]
    form = _NAME_FORMATS.get((group, kind), DNS_SUBDOMAIN)
    if name.text:
        yield from check_format(name, form)
    elif not name and not prefix and not group.endswith(_GROUPS_OF_FILES) and kind != "LimitRange":
        yield name.missing()  # a LimitRange gets one from the API server
    if prefix.text and not form.accepts(prefix.text.rstrip("-")):
        yield prefix.wrong("cannot be {value}", f"use {form.description}")
    if metadata["namespace"].text and not kinds.is_cluster_scoped(group, kind):
        yield from check_format(metadata["namespace"], DNS_LABEL)


@reads("metadata.name", "spec")
def prescribed_name(resource: Cursor) -> Problems:
    """A CRD and an APIService are named after what they serve."""
    spec, name = resource["spec"], resource["metadata"]["name"]
    start, group = spec["names"]["plural"].text or spec["version"].text, spec["group"].text
    if start and group and name.text != f"{start}.{group}":
        yield name.wrong("cannot be {value}", f"the API server takes only {start}.{group}")


@reads("annotations")
def annotation_size(metadata: Cursor) -> Problems:
    if text_bytes(metadata["annotations"], with_keys=True) > MAX_ANNOTATION_BYTES:
        yield metadata["annotations"].wrong("must be at most 256 KiB in all")


def text_bytes(strings: Cursor, with_keys: bool = False) -> int:
    """The size of the values in a map."""
    texts = [f"{member.key}{member.text}" if with_keys else member.text for member in strings.members()]
    return sum(len(text.encode(errors="replace")) for text in texts)


@reads("finalizers")
def finalizers(owner: Cursor) -> Problems:
    """For the metadata of a resource, and the spec of a Namespace."""
    if len(owner.path) > 1:
        return
    needs_domain = _group(owner) in _GROUPS_WITH_STRICT_FINALIZERS
    for finalizer in owner["finalizers"]:
        yield from check_format(finalizer, LABEL_KEY)
        if needs_domain and "/" not in finalizer.text and finalizer.text not in _STANDARD_FINALIZERS:
            yield finalizer.wrong("cannot be {value}", "put a domain and '/' before it")
    if {"orphan", "foregroundDeletion"} <= {finalizer.text for finalizer in owner["finalizers"]}:
        yield owner["finalizers"].wrong("cannot have both orphan and foregroundDeletion")


@reads("ownerReferences")
def owners(metadata: Cursor) -> Problems:
    if len(metadata.path) > 1:
        return
    for owner in metadata["ownerReferences"]:
        yield from required("apiVersion", "kind", "name", "uid").check(owner)
        yield from formatted("apiVersion", _API_VERSION).check(owner)
    controllers = [flag for flag in metadata.each("ownerReferences.controller") if flag]
    for flag in controllers[1:]:
        yield flag.wrong("is true for a second owner")


@reads("operator", "values")
def values_fit_operator(requirement: Cursor) -> Problems:
    operator, values = requirement["operator"].text, requirement["values"]
    if operator in ("In", "NotIn") and not values:
        yield values.wrong(f"cannot be empty for the operator {operator}")
    elif operator in ("Exists", "DoesNotExist") and values:
        yield values.wrong(f"must be empty for the operator {operator}")
    elif operator in ("Gt", "Lt") and len(list(values)) != 1:
        yield values.wrong(f"must have one entry for the operator {operator}")


def _where_validated(rule: Rule) -> Rule:
    """The API server does not look at the metadata in the templates of Jobs and claims."""

    def check(metadata: Cursor) -> Problems:
        owner = metadata.parent
        if owner.key != "jobTemplate" and owner.parent.key != "volumeClaimTemplates":
            yield from rule.check(metadata)

    return Rule(rule.fields, check)


RULES = {
    "ObjectMeta": [
        identity,
        *map(_where_validated, [*labels("labels"), keyed_by("annotations", ANNOTATION_KEY), annotation_size]),
        finalizers,
        owners,
    ],
    "NamespaceSpec": [finalizers],
    "LabelSelector": labels("matchLabels"),
    "LabelSelectorRequirement": [
        formatted("key", LABEL_KEY),
        one_of("operator", "In", "NotIn", "Exists", "DoesNotExist"),
        formatted("values", LABEL_VALUE),
        values_fit_operator,
    ],
    "NodeSelectorRequirement": [formatted("key", LABEL_KEY), values_fit_operator],
    "APIService": [prescribed_name],
    "CustomResourceDefinition": [prescribed_name],
}
