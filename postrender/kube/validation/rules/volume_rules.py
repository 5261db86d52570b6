"""A pod's volumes."""

from postrender.kube import names
from postrender.kube.field_types import Field
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    DNS_LABEL,
    NO_BACKSTEPS,
    RELATIVE_PATH,
    Format,
)
from postrender.kube.validation.rule import (
    Problems,
    Rule,
    at_most_one,
    between,
    exactly_one,
    formatted,
    reads,
    required,
    unique,
)

_SOURCES = [name for name in Field("Volume").members if name not in ("name", "image")]  # that one is gated
_FILE_PATH = Format(RELATIVE_PATH.description, lambda text: RELATIVE_PATH.accepts(text) and not text.startswith(".."))
_ABSOLUTE_PATH = Format("an absolute path", lambda text: text.startswith("/"))


def _mode(key: str) -> Rule:
    @reads(key)
    def rule(record: Cursor) -> Problems:
        if not 0 <= (record[key].number or 0) <= 0o777:
            yield record[key].wrong("must be between 0 and 0777", "an octal mode needs its leading 0, as in 0644")

    return rule


@reads("sizeLimit")
def size_is_not_negative(directory: Cursor) -> Problems:
    if (directory["sizeLimit"].amount or 0) < 0:
        yield directory["sizeLimit"].wrong("must not be negative")


@reads("metadata")
def claim_template_has_no_identity(template: Cursor) -> Problems:
    for member in template["metadata"].members():
        if member and member.key not in ("labels", "annotations"):
            yield member.wrong("is not allowed in the claim of an ephemeral volume")


@reads("nodePublishSecretRef")
def publish_secret_has_name(source: Cursor) -> Problems:
    if source["nodePublishSecretRef"].is_set and not source["nodePublishSecretRef.name"]:
        yield source["nodePublishSecretRef.name"].missing()


RULES = {
    # A volume without a source is an emptyDir.
    "Volume": [formatted("name", DNS_LABEL), at_most_one(*_SOURCES)],
    "ConfigMapVolumeSource": [required("name"), _mode("defaultMode")],
    "SecretVolumeSource": [required("secretName"), _mode("defaultMode")],
    "DownwardAPIVolumeSource": [_mode("defaultMode")],
    "ProjectedVolumeSource": [
        _mode("defaultMode"),
        unique(*[f"sources.{source}.items.path" for source in ("secret", "configMap", "downwardAPI")]),
    ],
    "VolumeProjection": [at_most_one("configMap", "secret", "downwardAPI", "serviceAccountToken")],
    "ConfigMapProjection": [required("name")],
    "SecretProjection": [required("name")],
    "ServiceAccountTokenProjection": [between("expirationSeconds", 600, 2**32), formatted("path", _FILE_PATH)],
    "KeyToPath": [formatted("path", _FILE_PATH), _mode("mode")],
    "DownwardAPIVolumeFile": [
        formatted("path", _FILE_PATH),
        _mode("mode"),
        *exactly_one("fieldRef", "resourceFieldRef"),
    ],
    "EmptyDirVolumeSource": [size_is_not_negative],
    "HostPathVolumeSource": [formatted("path", NO_BACKSTEPS)],
    "NFSVolumeSource": [formatted("path", _ABSOLUTE_PATH)],
    "CSIVolumeSource": [
        formatted(
            "driver", Format("a domain name", lambda text: len(text) <= 63 and names.is_dns_subdomain(text.lower()))
        ),
        publish_secret_has_name,
    ],
    "EphemeralVolumeSource": [required("volumeClaimTemplate")],
    "PersistentVolumeClaimTemplate": [claim_template_has_no_identity],
}
