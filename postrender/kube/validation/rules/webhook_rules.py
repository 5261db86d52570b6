"""Admission webhooks."""

from postrender.kube import names
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    LABEL_KEY,
    SERVICE_NAME,
    Format,
    pattern,
)
from postrender.kube.validation.rule import (
    Problems,
    between,
    exactly_one,
    formatted,
    one_of,
    reads,
    required,
    unique,
)

_NAME = Format(
    "a domain name with at least three parts", lambda text: names.is_dns_subdomain(text) and text.count(".") >= 2
)
_URL = pattern("https:// and a host, with no user, query or fragment", r"https://[^/?#@\s]+(/[^?#]*)?")
_PATH = Format(
    "'/' and lower-case names with '/' between them",
    lambda text: (
        text == "/" or (text[0] == "/" and all(map(names.is_dns_subdomain, text[1:].removesuffix("/").split("/"))))
    ),
)


@reads("admissionReviewVersions")
def review_version_is_known(webhook: Cursor) -> Problems:
    versions = webhook["admissionReviewVersions"]
    if versions and not any(version.text in ("v1", "v1beta1") for version in versions):
        yield versions.wrong("must contain v1 or v1beta1")


@reads("operations", "apiGroups", "apiVersions", "resources")
def wildcards_stand_alone(rule: Cursor) -> Problems:
    for key in ("operations", "apiGroups", "apiVersions"):
        words = [word.text for word in rule[key]]
        if "*" in words and len(words) > 1:
            yield rule[key].wrong("cannot have other entries beside '*'")
    resources = [resource.text for resource in rule["resources"]]
    if "*/*" in resources and len(resources) > 1:
        yield rule["resources"].wrong("cannot have other entries beside '*/*'")
    # The API server looks only at the last entry without a subresource.
    elif "*" in resources and [name for name in resources if "/" not in name][-1] != "*":
        yield rule["resources"].wrong("can have only subresources beside '*'")
    for entry in (*rule["apiVersions"], *rule["resources"]):
        if not entry:
            yield entry.wrong("must not be empty")


_CONFIGURATION = [unique("webhooks.name")]
_WEBHOOK = [
    formatted("name", _NAME),
    between("timeoutSeconds", 1, 30),
    one_of("sideEffects", "None", "NoneOnDryRun"),
    formatted("admissionReviewVersions", SERVICE_NAME),
    unique("admissionReviewVersions"),
    unique("matchConditions.name"),
    formatted("matchConditions.name", LABEL_KEY),
    review_version_is_known,
]

RULES = {
    "MutatingWebhookConfiguration": _CONFIGURATION,
    "ValidatingWebhookConfiguration": _CONFIGURATION,
    "MutatingWebhook": [*_WEBHOOK, one_of("reinvocationPolicy", "Never", "IfNeeded")],
    "ValidatingWebhook": _WEBHOOK,
    "admissionregistration.v1.WebhookClientConfig": [*exactly_one("url", "service"), formatted("url", _URL)],
    "admissionregistration.v1.ServiceReference": [between("port", 1, 65535), formatted("path", _PATH)],
    "RuleWithOperations": [
        required("operations", "apiGroups", "apiVersions", "resources"),
        one_of("scope", "Cluster", "Namespaced", "*"),
        wildcards_stand_alone,
    ],
}
