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
    at_least_one,
    at_most_one,
    check_format,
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
_EXCLUSIVE_SOURCES = [name for name in _SOURCES if name != "flexVolume"]  # the API server lets that one pass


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


@reads("dataSource", "dataSourceRef")
def data_sources(spec: Cursor) -> Problems:
    old, new = spec["dataSource"], spec["dataSourceRef"]
    # A claim's own dataSource of an unknown kind is dropped, and not refused.
    is_dropped = spec.path == ("spec",) and not new.is_set
    for source in [new] if is_dropped else [old, new]:
        if source["kind"].text not in ("", "PersistentVolumeClaim") and not source["apiGroup"]:
            yield source["apiGroup"].missing("is required for any kind but PersistentVolumeClaim")
        elif source["apiGroup"].text:
            yield from check_format(source["apiGroup"], DNS_SUBDOMAIN)
    if old and new and any(old[key].text != new[key].text for key in ("apiGroup", "kind", "name")):
        yield old.wrong("and dataSourceRef must name the same object")


@reads("local", "nodeAffinity")
def local_volume_has_node(spec: Cursor) -> Problems:
    if spec["local"].is_set and not spec["nodeAffinity"].is_set:
        yield spec["nodeAffinity"].missing("is required for a local volume")


_COMMON = [
    required("accessModes"),
    single_pod_mode_stands_alone,
    formatted("storageClassName", DNS_SUBDOMAIN),
    formatted("volumeAttributesClassName", DNS_SUBDOMAIN),
]

RULES = {
    "PersistentVolumeClaim": [required("spec")],
    "PersistentVolumeClaimSpec": [*_COMMON, _size("resources.requests.storage"), data_sources],
    "PersistentVolume": [required("spec")],
    "PersistentVolumeSpec": [
        *_COMMON,
        _size("capacity.storage"),
        at_least_one(*_SOURCES),
        at_most_one(*_EXCLUSIVE_SOURCES),
        local_volume_has_node,
    ],
    "CSIDriverSpec": [
        one_of("fsGroupPolicy", "File", "None", "ReadWriteOnceWithFSType"),
        one_of("volumeLifecycleModes", "Persistent", "Ephemeral"),
    ],
    "StorageClass": [formatted("provisioner", ANNOTATION_KEY), one_of("reclaimPolicy", "Delete", "Retain")],
}
