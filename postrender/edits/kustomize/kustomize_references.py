"""The references that kustomize updates when a build ends, and how it finds what each one means."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from postrender.data.access import Map, get_text, peek
from postrender.edits.kustomize.kustomize_fields import is_cluster_scoped, maps_at
from postrender.errors import StepError
from postrender.kube.pod_templates import CONTAINER_LISTS
from postrender.kube.resource import Resource

_POD_SPECS = {
    "Pod": "spec",
    "PodTemplate": "template/spec",
    "CronJob": "spec/jobTemplate/spec/template/spec",
    **dict.fromkeys(
        ("Deployment", "StatefulSet", "DaemonSet", "Job", "ReplicaSet", "ReplicationController"), "spec/template/spec"
    ),
}
_WEBHOOKS = "ValidatingWebhookConfiguration MutatingWebhookConfiguration"


def _in_pods(paths: Iterable[str], but: Sequence[str]) -> list[tuple[str, str]]:
    return [(kind, f"{spec}/{path}") for path in paths for kind, spec in _POD_SPECS.items() if kind not in but]


def _configuration(source: str, *others: str) -> list[tuple[str, str]]:
    paths = [f"volumes/projected/sources/{source}/name", *others]
    for containers in CONTAINER_LISTS:
        paths += [f"{containers}/env/valueFrom/{source}KeyRef/name", f"{containers}/envFrom/{source}Ref/name"]
    return [*_in_pods(paths, but=["ReplicationController"]), ("Role ClusterRole", "rules/resourceNames")]


def _ingress_annotations(*keys: str) -> list[tuple[str, str]]:
    return [("Ingress", f"metadata/annotations/{key.replace('/', '~')}") for key in keys]


# For each kind that can be named: the kinds that name it, and where. In a path, `~` stands for a key's own `/`.
_REFERENCES: dict[str, list[tuple[str, str]]] = {
    **{
        kind: [("HorizontalPodAutoscaler", "spec/scaleTargetRef/name")]
        for kind in ("Deployment", "StatefulSet", "ReplicaSet", "ReplicationController")
    },
    "ConfigMap": [
        *_configuration("configMap", "volumes/configMap/name"),
        *_ingress_annotations("nginx.ingress.kubernetes.io/fastcgi-params-configmap"),
    ],
    "Secret": [
        *_configuration("secret", "volumes/secret/secretName", "imagePullSecrets/name"),
        *_ingress_annotations("ingress.kubernetes.io/auth-secret", "nginx.ingress.kubernetes.io/auth-secret"),
        *_ingress_annotations("nginx.ingress.kubernetes.io/auth-tls-secret"),
        ("Ingress", "spec/tls/secretName"),
        ("ServiceAccount", "imagePullSecrets/name"),
        *(("StorageClass", f"parameters/{key}") for key in ("secretName", "adminSecretName", "userSecretName")),
        ("StorageClass", "parameters/secretRef"),
        ("Service", "spec/template/spec/containers/env/valueFrom/secretKeyRef/name"),  # Knative's
        ("PersistentVolume", "spec/azureFile/secretName"),
    ],
    "Service": [
        ("StatefulSet", "spec/serviceName"),
        *(("Ingress", f"spec/rules/http/paths/backend/{key}") for key in ("serviceName", "service/name")),
        *(("Ingress", f"spec/{key}") for key in ("backend/serviceName", "defaultBackend/service/name")),
        ("APIService", "spec/service/name"),
        (_WEBHOOKS, "webhooks/clientConfig/service"),
    ],
    "Role": [("RoleBinding", "roleRef/name")],
    "ClusterRole": [("RoleBinding ClusterRoleBinding", "roleRef/name")],
    "ServiceAccount": [
        ("RoleBinding ClusterRoleBinding", "subjects"),
        *_in_pods(["serviceAccountName"], but=["PodTemplate", "ReplicaSet"]),
    ],
    "PersistentVolumeClaim": _in_pods(["volumes/persistentVolumeClaim/claimName"], but=["PodTemplate", "ReplicaSet"]),
    "PersistentVolume": [("PersistentVolumeClaim", "spec/volumeName"), ("ClusterRole", "rules/resourceNames")],
    "StorageClass": [
        ("PersistentVolume PersistentVolumeClaim", "spec/storageClassName"),
        ("StatefulSet", "spec/volumeClaimTemplates/spec/storageClassName"),
    ],
    "PriorityClass": _in_pods(["priorityClassName"], but=["PodTemplate", "ReplicaSet"]),
    "ValidatingAdmissionPolicy": [("ValidatingAdmissionPolicyBinding", "spec/policyName")],
}


class _Renamed(NamedTuple):
    name: str
    namespace: str  # as it is stated
    first_namespace: str
    is_cluster_scoped: bool


class Renames:
    """The resources that steps have renamed or moved."""

    def __init__(self, resources: Iterable[Resource]) -> None:
        self._by_former_name: dict[tuple[str, str], list[_Renamed]] = {}
        self._first_namespaces: set[str] = set()
        for resource in resources:
            former_names = getattr(resource, "former_names", [])
            first_namespace = (former_names[0] if former_names else resource).stated_namespace or "default"
            if not is_cluster_scoped(resource):
                self._first_namespaces.add(first_namespace)
            renamed = _Renamed(resource.name, resource.stated_namespace, first_namespace, is_cluster_scoped(resource))
            keys = {(former.kind, former.name) for former in former_names}
            if resource.kind == "ServiceAccount":  # a subject gets its namespace, also if that was set to what it was
                keys = keys or {(resource.kind, resource.name)}
            for key in keys:
                self._by_former_name.setdefault(key, []).append(renamed)
        self._kinds = {kind for kind, _ in self._by_former_name}

    def update_references(self, resource: Resource) -> None:
        for kind, places in _REFERENCES.items():
            for referrers, path in places if kind in self._kinds else ():
                if resource.kind not in referrers.split():
                    continue
                if path == "roleRef/name" and peek(resource.data, "roleRef", "kind") != kind:
                    continue
                for parent, key in _places(resource.data, path):
                    self._update(resource, kind, parent, key)

    def _update(self, resource: Resource, kind: str, parent: Any, key: str | int) -> None:
        reference = parent[key]
        if isinstance(reference, str):
            if found := self._find(resource, kind, reference, None):
                parent[key] = found.name
        elif isinstance(reference, dict):
            namespace = reference.get("namespace")
            if found := self._find(resource, kind, get_text(reference, "name"), namespace):
                reference["name"] = found.name
                if found.namespace:
                    reference["namespace"] = found.namespace

    def _find(self, referrer: Resource, kind: str, name: str, namespace: str | None) -> _Renamed | None:
        found = [other for other in self._by_former_name.get((kind, name), []) if _can_reach(referrer, kind, other)]
        if namespace in self._first_namespaces:
            found = [other for other in found if other.first_namespace == namespace]
        elif namespace is not None:
            found = [other for other in found if (other.namespace or "default") == namespace]
        if len({other.name for other in found}) > 1:
            raise StepError(f"it names the {kind} {name}, and several were called so", "set the reference in a step")
        return found[0] if found else None


def _can_reach(referrer: Resource, kind: str, other: _Renamed) -> bool:
    if other.is_cluster_scoped or is_cluster_scoped(referrer):
        return True
    namespaces = [referrer.stated_namespace or "default"]
    if kind == "ServiceAccount":
        namespaces += [get_text(subject, "namespace") for subject in maps_at(referrer.data, ["subjects"])]
    return (other.namespace or "default") in namespaces


def _places(data: Map, path: str) -> Iterator[tuple[Any, str | int]]:
    """The parent and key of each reference at the path."""
    *parents, key = [key.replace("~", "/") for key in path.split("/")]
    for parent in maps_at(data, parents):
        if isinstance(parent.get(key), list):
            yield from ((parent[key], index) for index in range(len(parent[key])))
        elif key in parent:
            yield parent, key
