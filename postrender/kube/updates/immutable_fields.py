"""Which changes the API server refuses in an update, as of Kubernetes 1.34."""

from base64 import b64encode
from collections.abc import Callable, Iterable
from typing import Any

from postrender.data.access import Map, get_list, get_map, get_maps, get_text, get_text_map, peek
from postrender.data.values import Path
from postrender.kube import field_types, kinds
from postrender.kube.controller_labels import possible_labels
from postrender.kube.quantities import amount
from postrender.kube.resource import Resource
from postrender.kube.updates.server_defaults import without_defaults

# The fields that can never change, by kind.
_FIXED = {
    **dict.fromkeys(("Deployment", "ReplicaSet", "DaemonSet"), "spec.selector"),
    **dict.fromkeys(("RoleBinding", "ClusterRoleBinding"), "roleRef"),
    "StatefulSet": "spec.selector spec.serviceName spec.podManagementPolicy spec.volumeClaimTemplates",
    "Job": "spec.selector spec.template spec.completions spec.completionMode spec.podFailurePolicy"
    " spec.backoffLimitPerIndex spec.successPolicy spec.managedBy",
    "Pod": "spec",
    "Service": "spec.clusterIP spec.clusterIPs spec.ipFamilies spec.healthCheckNodePort spec.loadBalancerClass",
    "PersistentVolumeClaim": "spec",
    "PersistentVolume": "spec",
    "ConfigMap": "immutable data binaryData",
    "Secret": "type immutable data",
    "StorageClass": "provisioner parameters reclaimPolicy volumeBindingMode",
    "VolumeAttributesClass": "driverName parameters",
    "CSIDriver": "spec.attachRequired spec.volumeLifecycleModes",
    "PriorityClass": "value preemptionPolicy",
    "RuntimeClass": "handler",
    "IngressClass": "spec.controller",
    "EndpointSlice": "addressType",
    "ResourceQuota": "spec.scopes",
}
KINDS = tuple(_FIXED)


def refused_changes(old: Resource, new: Resource) -> list[Path]:
    """For each immutable field that applying `new` over `old` would change, the place of the first difference."""
    if new.kind not in _FIXED or not kinds.is_built_in(new.group):
        return []
    field = field_types.of_kind(new.group, new.kind)
    update = _Update(old, new, without_defaults(old.data, field), without_defaults(new.data, field))
    if new.kind in _EXCEPTIONS:
        _EXCEPTIONS[new.kind](update)
    paths = [tuple(name.split(".")) for name in _FIXED[new.kind].split()]
    pairs = [(peek(update.before, *path), peek(update.after, *path), path) for path in paths]
    return [_difference(before, after, path) for before, after, path in pairs if before != after]


class _Update:
    """Copies of both versions without defaults, from which each kind removes the changes that it allows."""

    def __init__(self, old: Resource, new: Resource, before: Map, after: Map) -> None:
        self.old, self.new = old, new
        self.before, self.after = before, after
        self.old_spec, self.new_spec = get_map(before, "spec"), get_map(after, "spec")
        # The previous release has none of what the server and the controllers fill in.
        self.is_live = bool(peek(old.data, "metadata", "uid") or peek(old.data, "status"))

    def allow(self, *path: str) -> None:
        for version in (self.before, self.after):
            _remove(version, path)

    def allow_in_spec(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.allow("spec", key)

    def allow_omitting(self, *keys: str) -> None:
        """For what the cluster fills in: an apply that does not state it leaves it as it is."""
        self.allow_in_spec([key for key in keys if key not in self.new_spec])

    def allow_setting(self, *keys: str) -> None:
        self.allow_in_spec([key for key in keys if key not in self.old_spec])


def _remove(parent: Map, path: tuple[str, ...]) -> None:
    """Maps on the way that are left empty go too, since the other version may not have them."""
    key, *rest = path
    if rest:
        _remove(get_map(parent, key), tuple(rest))
    if not rest or parent.get(key) == {}:
        parent.pop(key, None)


def _job(update: _Update) -> None:
    old, new = update.old_spec, update.new_spec
    if not (new.get("manualSelector") and "selector" in new):  # the server writes the selector, and the labels for it
        update.allow("spec", "selector")
    if peek(update.old.data, "spec", "template", "spec", "serviceAccount") and update.is_live:
        # The server keeps the name in that older field too, and restores it from there.
        get_map(new, "template", "spec").setdefault(
            "serviceAccountName", peek(old, "template", "spec", "serviceAccountName")
        )
    for key in possible_labels(update.new):
        update.allow("spec", "template", "metadata", "labels", key)

    if "parallelism" not in old:
        old.setdefault("completions", 1)
    if "completions" not in new and "parallelism" not in new:
        new["completions"] = 1
    is_elastic = new.get("completionMode") == "Indexed" and new.get("completions") == new.get("parallelism", 1)
    is_default_kept = "completions" not in get_map(update.new.data, "spec") and old.get("completions") in (None, 1)
    if is_elastic or is_default_kept:
        update.allow("spec", "completions")

    if old.get("suspend") is True and not peek(update.old.data, "status", "startTime"):
        for key in ("labels", "annotations"):
            update.allow("spec", "template", "metadata", key)
        for path in (["nodeSelector"], ["tolerations"], ["schedulingGates"], ["affinity", "nodeAffinity"]):
            update.allow("spec", "template", "spec", *path)


def _pod(update: _Update) -> None:
    old, new = update.old_spec, update.new_spec
    for key in ("containers", "initContainers"):
        for before, after in zip(get_maps(old, key), get_maps(new, key), strict=False):
            if before.get("image") != after.get("image"):
                # The default policy follows the image, but stays as it was first set.
                for container in (before, after):
                    container.pop("image", None)
                    container.pop("imagePullPolicy", None)
    # A toleration may be added, and a gate removed. While a gate is left, the choice of nodes may narrow.
    if update.is_live or all(entry in get_list(new, "tolerations") for entry in get_list(old, "tolerations")):
        update.allow("spec", "tolerations")
    if old.get("schedulingGates"):
        if get_map(old, "nodeSelector").items() <= get_map(new, "nodeSelector").items():
            update.allow("spec", "nodeSelector")
        update.allow("spec", "affinity", "nodeAffinity")
        if all(gate in get_list(old, "schedulingGates") for gate in get_list(new, "schedulingGates")):
            update.allow("spec", "schedulingGates")
    was, becomes = old.get("activeDeadlineSeconds"), new.get("activeDeadlineSeconds")
    if was is None or (isinstance(was, int) and isinstance(becomes, int) and becomes <= was):
        update.allow("spec", "activeDeadlineSeconds")
    if update.is_live:  # admission adds to a pod at will
        update.before["spec"] = _only_stated(old, new)


def _only_stated(old: Any, new: Any) -> Any:
    """`old` without the keys, and the named entries of lists, that `new` lacks."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: _only_stated(inner, new[key]) for key, inner in old.items() if key in new}
    if isinstance(old, list) and isinstance(new, list):
        names = {str(peek(entry, "name")) for entry in new}
        stated = [entry for entry in old if str(peek(entry, "name")) in names]
        return [_only_stated(*pair) for pair in zip(stated, new, strict=False)]
    return old


def _service(update: _Update) -> None:
    old, new = update.old_spec, update.new_spec
    types = {get_text(spec, "type") for spec in (old, new)}
    if types != {"LoadBalancer"}:
        update.allow_in_spec(["loadBalancerClass", "healthCheckNodePort"])
    if "ExternalName" in types:
        update.allow_in_spec(["clusterIP", "clusterIPs", "ipFamilies"])
    # Only the first address and family are fixed, and those of a headless Service's families not at all.
    for spec in (old, new):
        if addresses := get_list(spec, "clusterIPs"):
            spec.setdefault("clusterIP", addresses[0])
        spec["ipFamilies"] = get_list(spec, "ipFamilies")[:1]
    if new.get("clusterIP", old.get("clusterIP")) == "None" or not (old["ipFamilies"] and new["ipFamilies"]):
        update.allow("spec", "ipFamilies")
    update.allow("spec", "clusterIPs")
    update.allow_omitting("clusterIP", "healthCheckNodePort")
    update.allow_setting("healthCheckNodePort")
    if new.get("clusterIP") != "None":  # it may be the address that the server chose
        update.allow_setting("clusterIP")


def _claim(update: _Update) -> None:
    update.allow_setting("volumeName", "storageClassName")
    if update.is_live:
        stated = get_map(update.new.data, "spec")
        update.allow_in_spec([key for key in ("volumeName", "storageClassName") if key not in stated])
    for spec in (update.old_spec, update.new_spec):  # the server copies each of these to the other
        if source := spec.pop("dataSourceRef", None):
            spec["dataSource"] = source
    if update.is_live and peek(update.old.data, "status", "phase") != "Bound":
        return
    update.allow("spec", "volumeAttributesClassName")
    size = ("resources", "requests", "storage")
    before, after = peek(update.old_spec, *size), peek(update.new_spec, *size)
    # A request may shrink only to give up an expansion that has not happened.
    actual = amount(peek(update.old.data, "status", "capacity", "storage")) or before
    if all(isinstance(number, float) for number in (before, after, actual)) and after > min(before, actual):
        update.allow("spec", *size)


def _volume(update: _Update) -> None:
    update.allow_in_spec(("capacity", "accessModes", "claimRef", "persistentVolumeReclaimPolicy"))
    update.allow_in_spec(("storageClassName", "mountOptions", "volumeAttributesClassName"))
    update.allow_setting("nodeAffinity")
    if not peek(update.old_spec, "csi", "controllerExpandSecretRef"):
        update.allow("spec", "csi", "controllerExpandSecretRef")


def _config(update: _Update) -> None:
    for version, resource in ((update.before, update.old), (update.after, update.new)):
        # The server skips line breaks in base64.
        if resource.kind == "Secret":
            data = {key: "".join(text.split()) for key, text in get_text_map(resource.data, "data").items()}
            for key, text in get_text_map(resource.data, "stringData").items():
                data[key] = b64encode(text.encode(errors="replace")).decode()
            version["data"] = data
    if (
        update.new.kind == "Secret"
        and "data" not in update.new.data
        and (update.is_live or "data" not in update.old.data)
    ):
        # A key that leaves `stringData` stays in `data`.
        update.after["data"] = update.before["data"] | update.after["data"]
    if update.before.get("immutable") is not True:
        for key in ("immutable", "data", "binaryData"):
            update.allow(key)


_EXCEPTIONS: dict[str, Callable[[_Update], None]] = {
    "Job": _job,
    "Pod": _pod,
    "Service": _service,
    "PersistentVolumeClaim": _claim,
    "PersistentVolume": _volume,
    "ConfigMap": _config,
    "Secret": _config,
}


def _difference(old: Any, new: Any, path: Path) -> Path:
    """The deepest place that holds the first difference."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in (*new, *old):
            if old.get(key) != new.get(key):
                return _difference(old.get(key), new.get(key), (*path, key))
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            if pair[0] != pair[1]:
                return _difference(*pair, (*path, index))
    return path
