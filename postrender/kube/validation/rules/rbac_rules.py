"""Roles and their bindings."""

from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    DNS_SUBDOMAIN,
    PATH_SEGMENT,
)
from postrender.kube.validation.rule import (
    Problems,
    check_format,
    formatted,
    one_of,
    reads,
    required,
)

_GROUP = "rbac.authorization.k8s.io"


@reads("nonResourceURLs", "apiGroups", "resources", "resourceNames")
def resources_or_urls(rule: Cursor) -> Problems:
    urls = rule["nonResourceURLs"]
    if not urls:
        yield from required("apiGroups", "resources").check(rule)
    elif rule.root["kind"].text == "Role":
        yield urls.wrong("is allowed only in a ClusterRole")
    elif rule["apiGroups"] or rule["resources"] or rule["resourceNames"]:
        yield urls.wrong("and resources exclude each other", "write two rules")


@reads("kind", "name", "namespace", "apiGroup")
def subject_fits_kind(subject: Cursor) -> Problems:
    group = subject["apiGroup"]
    if subject["kind"].text != "ServiceAccount":
        if group and group.text != _GROUP:
            yield group.wrong(f"must be {_GROUP}")
        return
    if group:
        yield group.wrong("must be empty for a ServiceAccount")
    if subject["name"].text:
        yield from check_format(subject["name"], DNS_SUBDOMAIN)
    if subject.root["kind"].text == "ClusterRoleBinding" and not subject["namespace"]:
        yield subject["namespace"].missing("is required for a ServiceAccount in a ClusterRoleBinding")


RULES = {
    "PolicyRule": [resources_or_urls],
    "AggregationRule": [required("clusterRoleSelectors")],
    "RoleBinding": [one_of("roleRef.kind", "Role", "ClusterRole")],
    "ClusterRoleBinding": [one_of("roleRef.kind", "ClusterRole")],
    "RoleRef": [one_of("apiGroup", _GROUP), formatted("name", PATH_SEGMENT)],
    "rbac.v1.Subject": [one_of("kind", "ServiceAccount", "User", "Group"), subject_fits_kind],
}
