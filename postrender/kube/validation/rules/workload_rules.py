"""Deployments, StatefulSets, DaemonSets, ReplicaSets and their disruption budgets."""

from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    DNS_LABEL,
)
from postrender.kube.validation.rule import (
    Problems,
    at_most_one,
    between,
    count_or_percent,
    formatted,
    not_negative,
    one_of,
    only_if,
    percentage,
    reads,
    required,
)

_DEFAULT_PROGRESS_SECONDS = 600


@reads("selector", "template.metadata.labels")
def selector_matches_template(spec: Cursor) -> Problems:
    from postrender.errors import StepError
    from postrender.kube.selectors import read_selector, selects

    selector = spec["selector"]
    try:
        terms = read_selector(spec.value, "selector")
    except StepError:
        return  # the selector's own rules say what is wrong
    pod_labels = {str(label.key): label.text for label in spec["template.metadata.labels"].members()}
    if not selects(terms, pod_labels):
        yield selector.wrong("does not match the labels of the pod template", "change both, as relabel does")
    elif selector.is_set and not terms:
        yield selector.wrong("must not be empty")


@reads("template.spec.restartPolicy", "template.spec.activeDeadlineSeconds")
def pods_keep_running(spec: Cursor) -> Problems:
    pod = spec["template.spec"]
    if pod["restartPolicy"].text in ("Never", "OnFailure"):
        yield pod["restartPolicy"].wrong("must be Always in this kind")
    if pod["activeDeadlineSeconds"].is_set:
        yield pod["activeDeadlineSeconds"].wrong("is not allowed in this kind")


@reads("progressDeadlineSeconds", "minReadySeconds")
def deadline_follows_readiness(spec: Cursor) -> Problems:
    deadline = spec["progressDeadlineSeconds"]
    seconds = _DEFAULT_PROGRESS_SECONDS if deadline.number is None else deadline.number
    if seconds <= (spec["minReadySeconds"].number or 0):
        yield deadline.wrong("must be above minReadySeconds, and is 600 by default")


def _is_zero(field: Cursor) -> bool:
    return field.number == 0 or percentage(field) == 0


@reads("maxSurge", "maxUnavailable")
def deployment_can_roll(update: Cursor) -> Problems:
    if _is_zero(update["maxSurge"]) and _is_zero(update["maxUnavailable"]):
        yield update["maxUnavailable"].wrong("and maxSurge cannot both be 0")


@reads("type", "rollingUpdate")
def daemon_set_surges_or_replaces(strategy: Cursor) -> Problems:
    if strategy["type"].text == "OnDelete":
        return
    for key in ("maxSurge", "maxUnavailable"):
        yield from count_or_percent(key).check(strategy["rollingUpdate"])
    surge, unavailable = strategy["rollingUpdate.maxSurge"], strategy["rollingUpdate.maxUnavailable"]
    surges = surge.is_set and not _is_zero(surge)
    if surges != _is_zero(unavailable):
        yield unavailable.wrong("or maxSurge must be 0, but not both; by default they are 1 and 0")


@reads("volumeClaimTemplates")
def claims_are_mountable(spec: Cursor) -> Problems:
    from postrender.kube.validation.rules.pod_rules import volumes_exist

    yield from volumes_exist.check(spec["template.spec"])


_COMMON = [selector_matches_template, pods_keep_running, between("minReadySeconds", 0)]
_ROLLING_ONLY = only_if("rollingUpdate", "type", "RollingUpdate", default="RollingUpdate")
_RETENTION = ("Retain", "Delete")

RULES = {
    "Deployment": [required("spec")],
    "DeploymentSpec": [*_COMMON, *not_negative("replicas", "revisionHistoryLimit"), deadline_follows_readiness],
    "DeploymentStrategy": [_ROLLING_ONLY],
    "RollingUpdateDeployment": [
        count_or_percent("maxSurge", may_exceed_all=True),
        count_or_percent("maxUnavailable"),
        deployment_can_roll,
    ],
    "DaemonSet": [required("spec")],
    "DaemonSetSpec": [*_COMMON, between("revisionHistoryLimit", 0)],
    "DaemonSetUpdateStrategy": [daemon_set_surges_or_replaces],
    "StatefulSet": [required("spec")],
    "StatefulSetSpec": [
        *_COMMON,
        *not_negative("replicas", "ordinals.start"),
        formatted("serviceName", DNS_LABEL),
        claims_are_mountable,
    ],
    "StatefulSetUpdateStrategy": [_ROLLING_ONLY, between("rollingUpdate.partition", 0)],
    "StatefulSetPersistentVolumeClaimRetentionPolicy": [
        one_of("whenDeleted", *_RETENTION),
        one_of("whenScaled", *_RETENTION),
    ],
    "ReplicaSet": [required("spec")],
    "ReplicaSetSpec": [*_COMMON, required("template"), between("replicas", 0)],
    "ReplicationControllerSpec": [*_COMMON, required("template"), between("replicas", 0)],
    "PodDisruptionBudgetSpec": [
        at_most_one("minAvailable", "maxUnavailable"),
        count_or_percent("minAvailable"),
        count_or_percent("maxUnavailable"),
    ],
}
