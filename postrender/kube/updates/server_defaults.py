"""Takes the API server's own additions out of an object, so that a saved one compares with a rendered one."""

from typing import Any

from postrender.data.access import Map
from postrender.kube.field_types import Field
from postrender.kube.images.image_references import try_image
from postrender.kube.quantities import amount

_RBAC = "rbac.authorization.k8s.io"
_FILE_MODE = {"defaultMode": 0o644}
_RBD = {"pool": "rbd", "user": "admin", "keyring": "/etc/ceph/keyring"}
_SCALE_IO = {"storageMode": "ThinProvisioned", "fsType": "xfs"}
_ISCSI = {"iscsiInterface": "default", "chapAuthDiscovery": False, "chapAuthSession": False}
# By the name of a type, the values that mean the same as none: defaults, and the zeros that the server does not store.
_DEFAULTS: dict[str, Map] = {
    "AWSElasticBlockStoreVolumeSource": {"partition": 0},
    "AzureDiskVolumeSource": {"cachingMode": "ReadWrite", "kind": "Shared", "fsType": "ext4"},
    "CSIDriverSpec": {"attachRequired": True, "volumeLifecycleModes": ["Persistent"]},
    "ConfigMapVolumeSource": _FILE_MODE,
    "Container": {
        "terminationMessagePath": "/dev/termination-log",
        "terminationMessagePolicy": "File",
        "resources": {},
        **dict.fromkeys(("stdin", "stdinOnce", "tty"), False),
    },
    "ContainerPort": {"protocol": "TCP", "hostPort": 0},
    "DownwardAPIVolumeSource": _FILE_MODE,
    "FileKeySelector": {"optional": False},
    "GCEPersistentDiskVolumeSource": {"partition": 0},
    "HTTPGetAction": {"scheme": "HTTP", "path": "/"},
    "ISCSIPersistentVolumeSource": _ISCSI,
    "ISCSIVolumeSource": _ISCSI,
    "JobSpec": {"completionMode": "NonIndexed"},
    "ObjectFieldSelector": {"apiVersion": "v1"},
    "PersistentVolumeClaimSpec": {"volumeMode": "Filesystem", "dataSource": {}},
    "PersistentVolumeSpec": {"volumeMode": "Filesystem"},
    "PodFailurePolicyOnPodConditionsPattern": {"status": "True"},
    "PodSpec": {
        "dnsPolicy": "ClusterFirst",
        "restartPolicy": "Always",
        "schedulerName": "default-scheduler",
        "terminationGracePeriodSeconds": 30,
        "securityContext": {},
        **dict.fromkeys(("hostNetwork", "hostPID", "hostIPC"), False),
    },
    "PriorityClass": {"preemptionPolicy": "PreemptLowerPriority", "value": 0},
    "Probe": {
        "initialDelaySeconds": 0,
        "timeoutSeconds": 1,
        "periodSeconds": 10,
        "successThreshold": 1,
        "failureThreshold": 3,
    },
    "ProjectedVolumeSource": _FILE_MODE,
    "RBDPersistentVolumeSource": _RBD,
    "RBDVolumeSource": _RBD,
    "ResourceFieldSelector": {"divisor": 0},
    "RoleRef": {"apiGroup": _RBAC},
    "ScaleIOPersistentVolumeSource": _SCALE_IO,
    "ScaleIOVolumeSource": _SCALE_IO,
    "Secret": {"type": "Opaque"},
    "SecretVolumeSource": _FILE_MODE,
    "ServiceAccountTokenProjection": {"expirationSeconds": 3600},
    "ServiceSpec": {"healthCheckNodePort": 0},
    "StatefulSetSpec": {"podManagementPolicy": "OrderedReady"},
    "StorageClass": {"reclaimPolicy": "Delete", "volumeBindingMode": "Immediate"},
    "Volume": {"emptyDir": {}},
}
_DEFAULTS_ANYWHERE: Map = {"readOnly": False, "metadata": {}}
# An empty class means none, and a missing one the cluster's default.
_STORED_WHEN_EMPTY = ("storageClassName", "volumeAttributesClassName")


def without_defaults(value: Any, field: Field) -> Any:
    """A value of this type without defaults and unstored empty fields, and with quantities as numbers."""
    if isinstance(value, list):
        return [without_defaults(entry, field.child(0)) for entry in value]
    if not isinstance(value, dict):
        number = amount(value) if field.type == "quantity" else None
        return value if number is None else number
    if field.type == "{}":  # such as labels, where an empty value counts
        return {name: "" if text is None else text for name, text in value.items()}
    result = {}
    for name, stated in value.items():
        inner = without_defaults(stated, field.child(name))
        if not (_is_empty(name, inner, field.child(name)) or _is_default(value, field, name, inner)):
            result[name] = inner
    if field.type == "PodSpec" and "serviceAccount" in result:  # the older name of the field
        result.setdefault("serviceAccountName", result.pop("serviceAccount"))
    return result


def _is_empty(name: str, value: Any, field: Field) -> bool:
    if value == "":
        return name not in _STORED_WHEN_EMPTY
    # An empty record, such as `securityContext: {}`, is stored.
    return value in (None, []) or (value == {} and not field.members)


def _is_default(parent: Map, field: Field, name: str, value: Any) -> bool:
    if field.type == "PersistentVolumeClaim" and name in ("apiVersion", "kind", "status"):
        return True  # the server overwrites these in a claim template
    if name == "imagePullPolicy":
        return bool(value == _default_pull_policy(str(parent.get("image"))))
    if field.type == "Probe" and value == 0 and name != "terminationGracePeriodSeconds":
        return True
    return bool(value == _DEFAULTS.get(field.type, {}).get(name, _DEFAULTS_ANYWHERE.get(name)))


def _default_pull_policy(reference: str) -> str:
    image = try_image(reference)
    if image and (image.tag == "latest" or not image.version):
        return "Always"
    return "IfNotPresent"
