"""Labels that a pod gets from its controller, and that its template therefore does not show."""

import re

from postrender.kube import kinds
from postrender.kube.pod_templates import PROMETHEUS_GROUP
from postrender.kube.resource import Resource

_ANY = ".*"
_JOB = {
    **dict.fromkeys(("job-name", "batch.kubernetes.io/job-name"), "{name}(-[0-9]+)?"),
    **dict.fromkeys(("controller-uid", "batch.kubernetes.io/controller-uid"), _ANY),
    "batch.kubernetes.io/job-completion-index": _ANY,
}
_STATEFUL_SET = {
    "statefulset.kubernetes.io/pod-name": "(.*-)?{name}(-shard-[0-9]+)?-[0-9]+",
    "apps.kubernetes.io/pod-index": _ANY,
    "controller-revision-hash": _ANY,
}
# For each kind, the keys and a pattern for their values.
_BY_KIND = {
    "Job": _JOB,
    "CronJob": _JOB,
    "StatefulSet": _STATEFUL_SET,
    "Deployment": {"pod-template-hash": _ANY},
    "DaemonSet": {"controller-revision-hash": _ANY, "pod-template-generation": _ANY},
}
CONTROLLER_KEYS = frozenset(
    {key for labels in _BY_KIND.values() for key in labels}
    | {"rollouts-pod-template-hash", "operator.prometheus.io/shard"}
)


def possible_labels(resource: Resource) -> dict[str, str]:
    """The keys that this workload's controller may add, each with a regular expression for the value."""
    if kinds.is_built_in(resource.group):
        labels = _BY_KIND.get(resource.kind, {})
    else:
        labels = dict.fromkeys(CONTROLLER_KEYS, _ANY)  # an operator may run its pods under any controller
        if resource.group == PROMETHEUS_GROUP:
            labels.update(_STATEFUL_SET)
    return {key: pattern.replace("{name}", re.escape(resource.name)) for key, pattern in labels.items()}


def operator_labels(resource: Resource, name: str = "") -> dict[str, str]:
    """The labels that the Prometheus operator always puts on its pods. `name` stands in for the resource's own."""
    if resource.group != PROMETHEUS_GROUP:
        return {}
    name = name or resource.name
    program = re.sub("(?<=[a-z])(?=[A-Z])", "-", resource.kind).lower()  # ThanosRuler is thanos-ruler
    labels = {
        "app.kubernetes.io/name": program,
        "app.kubernetes.io/managed-by": "prometheus-operator",
        "app.kubernetes.io/instance": name,
        program: name,
    }
    if resource.kind in ("Prometheus", "PrometheusAgent"):
        labels["operator.prometheus.io/name"] = name
    return labels
