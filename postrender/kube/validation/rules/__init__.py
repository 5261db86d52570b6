"""The API server's rules on formats and across fields, with one module an area.

A module's `RULES` maps the names of records in the generated table to their rules. `AREAS` names the same records, so
that a module is imported only when one of them has changed.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib import import_module

from postrender.kube._generated.api_types import REQUIRED
from postrender.kube.validation.rule import Rule, not_empty, required

WHOLE = ""  # the path of a record itself

AREAS = {
    "autoscaler_rules": "autoscaling.v1.HorizontalPodAutoscaler autoscaling.v2.HorizontalPodAutoscaler "
    "autoscaling.v1.HorizontalPodAutoscalerSpec autoscaling.v2.HorizontalPodAutoscalerSpec "
    "autoscaling.v1.CrossVersionObjectReference autoscaling.v2.CrossVersionObjectReference MetricSpec "
    "ResourceMetricSource ContainerResourceMetricSource PodsMetricSource ObjectMetricSource ExternalMetricSource "
    "MetricIdentifier MetricTarget HPAScalingRules HPAScalingPolicy",
    "compute_rules": "ResourceRequirements PodResourceClaim",
    "container_rules": "Container ContainerPort ContainerResizePolicy VolumeMount VolumeDevice Probe LifecycleHandler "
    "ExecAction HTTPGetAction HTTPHeader TCPSocketAction GRPCAction SleepAction",
    "data_rules": "ConfigMap Secret",
    "dns_rules": "PodDNSConfig PodDNSConfigOption HostAlias",
    "env_rules": "EnvVar EnvVarSource EnvFromSource ConfigMapKeySelector SecretKeySelector ConfigMapEnvSource "
    "SecretEnvSource ObjectFieldSelector ResourceFieldSelector",
    "ingress_rules": "Ingress IngressSpec IngressRule IngressTLS HTTPIngressPath IngressBackend IngressServiceBackend "
    "ServiceBackendPort IngressClass IngressClassParametersReference",
    "job_rules": "Job JobTemplateSpec JobSpec PodFailurePolicyRule PodFailurePolicyOnPodConditionsPattern "
    "PodFailurePolicyOnExitCodesRequirement SuccessPolicyRule CronJob CronJobSpec",
    "metadata_rules": "ObjectMeta NamespaceSpec LabelSelector LabelSelectorRequirement NodeSelectorRequirement "
    "APIService CustomResourceDefinition",
    "network_policy_rules": "NetworkPolicySpec NetworkPolicyPort NetworkPolicyPeer IPBlock",
    "placement_rules": "NodeSelector NodeSelectorTerm PreferredSchedulingTerm WeightedPodAffinityTerm PodAffinityTerm "
    "TopologySpreadConstraint RuntimeClass PodSchedulingGate PodReadinessGate",
    "pod_rules": "Pod PodTemplate PodTemplateSpec PodSpec",
    "quota_rules": "ResourceQuotaSpec ScopedResourceSelectorRequirement LimitRangeSpec LimitRangeItem PriorityClass",
    "rbac_rules": "PolicyRule AggregationRule RoleBinding ClusterRoleBinding RoleRef rbac.v1.Subject",
    "security_rules": "SecurityContext PodSecurityContext Sysctl SeccompProfile AppArmorProfile",
    "service_rules": "EndpointAddress Service ServiceSpec ServicePort",
    "storage_rules": "PersistentVolumeClaim PersistentVolumeClaimSpec PersistentVolume PersistentVolumeSpec "
    "CSIDriverSpec StorageClass",
    "toleration_rules": "Toleration",
    "volume_rules": "Volume ConfigMapVolumeSource SecretVolumeSource DownwardAPIVolumeSource ProjectedVolumeSource "
    "VolumeProjection ConfigMapProjection SecretProjection ServiceAccountTokenProjection KeyToPath "
    "DownwardAPIVolumeFile EmptyDirVolumeSource HostPathVolumeSource NFSVolumeSource CSIVolumeSource "
    "EphemeralVolumeSource PersistentVolumeClaimTemplate",
    "webhook_rules": "MutatingWebhookConfiguration ValidatingWebhookConfiguration MutatingWebhook ValidatingWebhook "
    "admissionregistration.v1.WebhookClientConfig admissionregistration.v1.ServiceReference RuleWithOperations",
    "workload_rules": "Deployment DeploymentSpec DeploymentStrategy RollingUpdateDeployment DaemonSet DaemonSetSpec "
    "DaemonSetUpdateStrategy StatefulSet StatefulSetSpec StatefulSetUpdateStrategy "
    "StatefulSetPersistentVolumeClaimRetentionPolicy ReplicaSet ReplicaSetSpec ReplicationControllerSpec "
    "PodDisruptionBudgetSpec",
}

# OpenAPI calls these required, but the API server takes their absence as a zero or fills in a default.
_OPTIONAL = {
    "APIServiceSpec": "groupPriorityMinimum versionPriority",
    "CSIDriver": "spec",
    "ControllerRevision": "revision",
    "CustomResourceConversion": "strategy",
    "CustomResourceDefinitionVersion": "served storage",
    "EndpointSlice": "endpoints",
    "HTTPHeader": "value",
    "ISCSIPersistentVolumeSource": "lun",
    "ISCSIVolumeSource": "lun",
    "LimitRangeSpec": "limits",
    "OwnerReference": "apiVersion kind name uid",  # in a template
    "PodFailurePolicy": "rules",
    "PodFailurePolicyOnPodConditionsPattern": "status",
    "PreferredSchedulingTerm": "preference",
    "PriorityClass": "value",
    "RoleRef": "apiGroup",
    "SleepAction": "seconds",
    "Sysctl": "value",
    "TokenRequest": "audience",
}
# In most optional fields an empty value counts as unset. In these the API server refuses it.
_NEVER_EMPTY = {
    "CSIDriverSpec": "fsGroupPolicy",
    "HPAScalingRules": "policies selectPolicy",
    "JobSpec": "completionMode podReplacementPolicy",
    "MutatingWebhook": "failurePolicy matchPolicy reinvocationPolicy",
    "NetworkPolicyPort": "protocol",
    "PersistentVolumeClaimSpec": "volumeMode",
    "PersistentVolumeSpec": "volumeAttributesClassName volumeMode",
    "PodDisruptionBudgetSpec": "unhealthyPodEvictionPolicy",
    "PodSecurityContext": "fsGroupChangePolicy seLinuxChangePolicy supplementalGroupsPolicy",
    "PodSpec": "preemptionPolicy",
    "PriorityClass": "preemptionPolicy",
    "RuleWithOperations": "scope",
    "SecurityContext": "procMount",
    "ServiceSpec": "internalTrafficPolicy ipFamilyPolicy trafficDistribution",
    "StorageClass": "volumeBindingMode",
    "TopologySpreadConstraint": "nodeAffinityPolicy nodeTaintsPolicy",
    "ValidatingWebhook": "failurePolicy matchPolicy",
    "VolumeMount": "mountPropagation recursiveReadOnly",
    "WindowsSecurityContextOptions": "gmsaCredentialSpec gmsaCredentialSpecName runAsUserName",
    "admissionregistration.v1.WebhookClientConfig": "url",
}


@lru_cache(maxsize=1024)
def rules_for(record_type: str, differing: frozenset[str]) -> Sequence[Rule]:
    """The rules of a record that read any of the paths at which two versions of it differ."""
    rules = _all_rules(record_type)
    if WHOLE in differing:
        return rules
    return [rule for rule in rules if any(_overlap(field, path) for field in rule.fields for path in differing)]


@cache
def _all_rules(record_type: str) -> list[Rule]:
    optional = _OPTIONAL.get(record_type, "").split()
    rules = [required(key) for key in REQUIRED.get(record_type, "").split() if key not in optional]
    rules += map(not_empty, _NEVER_EMPTY.get(record_type, "").split())
    for area, records in AREAS.items():
        if record_type in records.split():
            rules += import_module(f"{__name__}.{area}").RULES[record_type]
    return rules


def _overlap(left: str, right: str) -> bool:
    return left == right or left.startswith(f"{right}.") or right.startswith(f"{left}.")
