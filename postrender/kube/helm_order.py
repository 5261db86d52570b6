"""The order in which Helm creates and deletes the objects of a release."""

from typing import NamedTuple

from postrender.kube.annotation_values import listed_words, order_number
from postrender.kube.resource import Resource

HOOK = "helm.sh/hook"
HOOK_WEIGHT = "helm.sh/hook-weight"
HOOK_DELETE_POLICY = "helm.sh/hook-delete-policy"
RESOURCE_POLICY = "helm.sh/resource-policy"

# Helm installs these in this order, and uninstalls them nearly in reverse. All other kinds come last both ways.
_ORDERED_KINDS = (
    *("PriorityClass", "Namespace", "NetworkPolicy", "ResourceQuota", "LimitRange", "PodSecurityPolicy"),
    *("PodDisruptionBudget", "ServiceAccount", "Secret", "ConfigMap", "StorageClass", "PersistentVolume"),
    *("PersistentVolumeClaim", "CustomResourceDefinition", "ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"),
    *("Service", "DaemonSet", "Pod", "ReplicationController", "ReplicaSet", "Deployment", "HorizontalPodAutoscaler"),
    *("StatefulSet", "Job", "CronJob", "IngressClass", "Ingress", "APIService"),
    *("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"),  # only Helm 4 knows these two
)
_RANKS = {kind: rank for rank, kind in enumerate(_ORDERED_KINDS)}
_DELETED_BEFORE_SERVICES = ("APIService", "Ingress", "IngressClass")


class Hook(NamedTuple):
    events: list[str]  # none for an ordinary object
    order: tuple[int, str, int]  # among the hooks of one event: by weight, name and kind
    is_deleted_on_success: bool  # once all hooks of the event have succeeded


def read_hook(resource: Resource) -> Hook:
    annotations = resource.annotations
    policies = [word.lower() for word in listed_words(annotations, HOOK_DELETE_POLICY)]
    return Hook(
        events=[word.lower() for word in listed_words(annotations, HOOK)],
        order=(order_number(annotations, HOOK_WEIGHT), resource.name, _RANKS.get(resource.kind, len(_RANKS))),
        is_deleted_on_success="hook-succeeded" in policies,
    )


def is_kept(resource: Resource) -> bool:
    """Whether an uninstall leaves this ordinary object in place."""
    return resource.annotations.get(RESOURCE_POLICY, "").strip().lower() == "keep"


def is_installed_after_webhooks(kind: str) -> bool:
    """In Helm 4."""
    return kind not in _RANKS


def is_deleted_between_service_and(configuration_kind: str, kind: str) -> bool:
    """In Helm 3, which sorts webhook configurations by their kind's name among the kinds that it does not know."""
    if kind not in _RANKS or kind.endswith("WebhookConfiguration"):
        return kind < configuration_kind
    return kind not in (*_DELETED_BEFORE_SERVICES, "Service")
