"""Claims, persistent volumes and storage classes."""

from postrender.kube.field_types import Field
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    ANNOTATION_KEY,
    DNS_SUBDOMAIN,
)
from postrender.kube.validation.rule import (
    Problems,
    Rule,
    exactly_one,
    formatted,
    one_of,
    reads,
    required,
)

_NOT_SOURCES = (
    "accessModes capacity claimRef mountOptions nodeAffinity persistentVolumeReclaimPolicy storageClassName "
    "volumeAttributesClassName volumeMode"
)
_SOURCES = [name for name in Field("PersistentVolumeSpec").members if name not in _NOT_SOURCES.split()]


def _size(key: str) -> Rule:
    @reads(key)
    def rule(spec: Cursor) -> Problems:
        size = spec[key]
        if not size.is_set:
            yield size.missing()
        elif size.amount is not None and size.amount <= 0:
            yield size.wrong("must be above 0")

    return rule


@reads("accessModes")
def single_pod_mode_stands_alone(spec: Cursor) -> Problems:
    modes = {mode.text for mode in spec["accessModes"]}
    if "ReadWriteOncePod" in modes and len(modes) > 1:
        yield spec["accessModes"].wrong("cannot have ReadWriteOncePod beside another mode")


@reads("local", "nodeAffinity")
def local_volume_has_node(spec: Cursor) -> Problems:
    if spec["local"].is_set and not spec["nodeAffinity"].is_set:
        yield spec["nodeAffinity"].missing("is required for a local volume")


_COMMON = [required("accessModes"), single_pod_mode_stands_alone, formatted("storageClassName", DNS_SUBDOMAIN)]

RULES = {
    "PersistentVolumeClaim": [required("spec")],
    "PersistentVolumeClaimSpec": [*_COMMON, _size("resources.requests.storage")],
    "PersistentVolume": [required("spec")],
    "PersistentVolumeSpec": [*_COMMON, _size("capacity.storage"), *exactly_one(*_SOURCES), local_volume_has_node],
    "StorageClass": [formatted("provisioner", ANNOTATION_KEY), one_of("reclaimPolicy", "Delete", "Retain")],
}
