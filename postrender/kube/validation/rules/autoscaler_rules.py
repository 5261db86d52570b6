"""Horizontal pod autoscalers."""

from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    DNS_LABEL,
    PATH_SEGMENT,
)
from postrender.kube.validation.rule import (
    Problems,
    Rule,
    at_least_one,
    at_most_one,
    between,
    formatted,
    one_of,
    reads,
    required,
    required_if,
)

_SOURCES = {
    "Resource": "resource",
    "ContainerResource": "containerResource",
    "Pods": "pods",
    "Object": "object",
    "External": "external",
}


@reads("minReplicas", "maxReplicas")
def minimum_fits_maximum(spec: Cursor) -> Problems:
    most = spec["maxReplicas"].number
    if most and (spec["minReplicas"].number or 1) > most:
        yield spec["minReplicas"].wrong("is above maxReplicas")


@reads("value", "averageValue")
def amounts_are_positive(target: Cursor) -> Problems:
    for field in (target["value"], target["averageValue"]):
        if field.amount is not None and field.amount <= 0:
            yield field.wrong("must be above 0")


@reads("scaleTargetRef")
def target_has_group(spec: Cursor) -> Problems:
    target = spec["scaleTargetRef"]
    if target["kind"].text not in ("", "ReplicationController") and target["apiVersion"].text.count("/") != 1:
        yield target["apiVersion"].wrong("must name a group and a version, such as apps/v1")


def _targets(*keys: str, only_one: bool = True) -> Rule:
    @reads("target")
    def rule(source: Cursor) -> Problems:
        target = source["target"]
        if isinstance(target.value, dict):
            yield from at_least_one(*keys).check(target)
            if only_one:
                yield from at_most_one(*keys).check(target)

    return rule


_SPEC = [between("minReplicas", 1), between("maxReplicas", 1), minimum_fits_maximum, target_has_group]
_REFERENCE = [formatted("kind", PATH_SEGMENT), formatted("name", PATH_SEGMENT)]

RULES = {
    "autoscaling.v1.HorizontalPodAutoscaler": [required("spec")],
    "autoscaling.v2.HorizontalPodAutoscaler": [required("spec")],
    "autoscaling.v1.HorizontalPodAutoscalerSpec": [*_SPEC, between("targetCPUUtilizationPercentage", 1)],
    "autoscaling.v2.HorizontalPodAutoscalerSpec": _SPEC,
    "autoscaling.v1.CrossVersionObjectReference": _REFERENCE,
    "autoscaling.v2.CrossVersionObjectReference": _REFERENCE,
    "MetricSpec": [
        one_of("type", *_SOURCES),
        at_most_one(*_SOURCES.values()),
        *[required_if(member, "type", name) for name, member in _SOURCES.items()],
    ],
    "ResourceMetricSource": [_targets("averageUtilization", "averageValue")],
    "ContainerResourceMetricSource": [
        _targets("averageUtilization", "averageValue"),
        formatted("container", DNS_LABEL),
    ],
    "PodsMetricSource": [_targets("averageValue")],
    "ObjectMetricSource": [_targets("value", "averageValue", only_one=False)],
    "ExternalMetricSource": [_targets("value", "averageValue")],
    "MetricIdentifier": [formatted("name", PATH_SEGMENT)],
    "MetricTarget": [
        one_of("type", "Utilization", "Value", "AverageValue"),
        between("averageUtilization", 1),
        amounts_are_positive,
    ],
    "HPAScalingRules": [
        between("stabilizationWindowSeconds", 0, 3600),
        one_of("selectPolicy", "Max", "Min", "Disabled"),
    ],
    "HPAScalingPolicy": [one_of("type", "Pods", "Percent"), between("value", 1), between("periodSeconds", 1, 1800)],
}
