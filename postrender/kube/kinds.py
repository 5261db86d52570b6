"""Which kinds belong to Kubernetes itself, which live outside namespaces, and which are secret."""

from functools import cache
from typing import Any

from postrender.kube._generated.cluster_scoped import CLUSTER_SCOPED

# Every cluster has these, with objects of its own in them.
SYSTEM_NAMESPACES = frozenset({"default", "kube-system", "kube-public", "kube-node-lease"})
# What a current API server no longer serves, but old charts still render.
_REMOVED = {"extensions": "PodSecurityPolicy", "policy": "PodSecurityPolicy"}
# Charts often use these without shipping their CRDs.
_WELL_KNOWN = {
    "argoproj.io": "ClusterAnalysisTemplate ClusterWorkflowTemplate",
    "cert-manager.io": "ClusterIssuer",
    "cilium.io": "CiliumClusterwideNetworkPolicy",
    "external-secrets.io": "ClusterExternalSecret ClusterSecretStore",
    "gateway.networking.k8s.io": "GatewayClass",
    "karpenter.k8s.aws": "EC2NodeClass",
    "karpenter.sh": "NodeClaim NodePool",
    "keda.sh": "ClusterTriggerAuthentication",
    "kyverno.io": "ClusterPolicy",
    "security.openshift.io": "SecurityContextConstraints",
    "snapshot.storage.k8s.io": "VolumeSnapshotClass VolumeSnapshotContent",
    "templates.gatekeeper.sh": "ConstraintTemplate",
    "trust.cert-manager.io": "Bundle",
}


def is_secret(kind: Any) -> bool:
    """Whether `kind` is Secret in any letter case. The cluster refuses a misspelt kind, but the values are real."""
    return isinstance(kind, str) and kind.lower() == "secret"


def is_built_in(group: str) -> bool:
    return group in CLUSTER_SCOPED or group in _REMOVED


def is_cluster_scoped(group: str, kind: str) -> bool | None:
    """None for a custom resource, whose CRD must tell."""
    if is_built_in(group):
        return kind in CLUSTER_SCOPED.get(group, "").split() or kind == _REMOVED.get(group)
    if kind in _WELL_KNOWN.get(group, "").split():
        return True
    return None


def is_known_cluster_scoped(kind: str, group: str | None) -> bool:
    """Whether the kind is known to have no namespace without a CRD. A `group` of None stands for any."""
    if group is not None:
        return bool(is_cluster_scoped(group, kind))
    return kind in _all_cluster_scoped()


def likely_plurals(kind: str) -> tuple[str, ...]:
    """What the kind may be called in the API's paths, in RBAC rules and in the name of its CRD."""
    word = kind.lower()
    return word + "s", word + "es", word[:-1] + "ies", word


@cache
def _all_cluster_scoped() -> set[str]:
    return set(" ".join([*CLUSTER_SCOPED.values(), *_REMOVED.values(), *_WELL_KNOWN.values()]).split())
