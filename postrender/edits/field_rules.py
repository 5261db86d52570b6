"""What an edit of one field does to others: it ousts the rest of its union, or takes its emptied parent along."""

from typing import Any

from postrender.data.access import Map
from postrender.kube.field_types import Field

# Removing the last entry takes these away. Any other empty map or list may have a meaning.
PRUNED = ("labels", "annotations", "tolerations", "env")

# Types in which only one field may be set, apart from the name.
_WHOLE_UNIONS = ("EnvVar", "EnvVarSource", "LifecycleHandler", "PodResourceClaim", "Volume", "VolumeProjection")
# Types in which only one of certain fields may be set.
_UNIONS = {
    "EnvFromSource": ("configMapRef", "secretRef"),
    "IngressBackend": ("service", "resource"),
    "PodDisruptionBudgetSpec": ("minAvailable", "maxUnavailable"),
    "Probe": ("exec", "grpc", "httpGet", "tcpSocket"),
    "ServiceBackendPort": ("name", "number"),
    "VolumeMount": ("subPath", "subPathExpr"),
}
# A field that is allowed only while `type` has a certain value.
_TYPED_MEMBERS = {
    "AppArmorProfile": ("localhostProfile", "Localhost"),
    "SeccompProfile": ("localhostProfile", "Localhost"),
    "DaemonSetUpdateStrategy": ("rollingUpdate", "RollingUpdate"),
    "DeploymentStrategy": ("rollingUpdate", "RollingUpdate"),
    "StatefulSetUpdateStrategy": ("rollingUpdate", "RollingUpdate"),
}


def conflicting_fields(field: Field, key: Any, value: Any) -> list[str]:
    """The fields of a record that cannot stay once `key` is set to `value`."""
    if value is None:
        return []
    if field.type in _TYPED_MEMBERS:
        member, needed = _TYPED_MEMBERS[field.type]
        return [member] if key == "type" and value != needed else []
    if field.type in _WHOLE_UNIONS:
        members = [name for name in field.members if name != "name"]
    else:
        members = list(_UNIONS.get(field.type, ()))
    if key not in members:
        return []
    return [name for name in members if name != key]


def conflicts_in(record: Map, field: Field, key: str, value: Any) -> list[str]:
    """Those of the conflicting fields that are set in `record`."""
    return [name for name in conflicting_fields(field, key, value) if record.get(name) is not None]
