"""Resource quotas, limit ranges and priority classes."""

import re
from itertools import combinations

from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    pattern,
)
from postrender.kube.validation.rule import (
    Problems,
    formatted,
    keyed_by,
    reads,
    unique,
)
from postrender.kube.validation.rules.compute_rules import check_amounts, check_resource_name
from postrender.kube.validation.rules.metadata_rules import values_fit_operator

_COUNTED = (
    r"pods|secrets|configmaps|services(\.nodeports|\.loadbalancers)?|resourcequotas|replicationcontrollers"
    "|persistentvolumeclaims"
)
_QUOTA = pattern(
    "a name such as pods, requests.cpu, limits.memory or count/jobs.batch",
    rf".+/.+|((requests|limits)\.)?(cpu|memory|ephemeral-storage)|requests\.storage|(requests\.)?hugepages-.+|{_COUNTED}",
)
_OF_PODS = r"pods|((requests|limits)\.)?(cpu|memory)"
_COUNTED_IN_SCOPE = {"BestEffort": "pods", "VolumeAttributesClass": r"persistentvolumeclaims|requests\.storage"}
_LIMIT_TYPE = pattern("Pod, Container or PersistentVolumeClaim", "Pod|Container|PersistentVolumeClaim|.+/.+")
_RISING = ("min", "defaultRequest", "default", "max")
_HIGHEST_USER_PRIORITY = 1_000_000_000
_SYSTEM_CLASSES = ("system-node-critical", "system-cluster-critical")


@reads("hard")
def quota_amounts(spec: Cursor) -> Problems:
    yield from check_amounts(spec["hard"])
    for member in spec["hard"].members():
        if re.fullmatch(_COUNTED, str(member.key)) and (member.amount or 0) % 1:
            yield member.wrong("must be a whole number")


@reads("hard", "scopes", "scopeSelector")
def scopes_fit(spec: Cursor) -> Problems:
    for scopes in (spec.each("scopes"), spec.each("scopeSelector.matchExpressions.scopeName")):
        names = {scope.text for scope in scopes}
        for scope in scopes:
            if f"Not{scope.text}" in names:
                yield scope.wrong(f"and Not{scope.text} exclude each other")
            counted = _COUNTED_IN_SCOPE.get(scope.text, _OF_PODS)
            for member in spec["hard"].members():
                name = str(member.key)
                if "/" not in name and _QUOTA.accepts(name) and not re.fullmatch(counted, name):
                    yield member.wrong(f"is not counted in the scope {scope.text}")


@reads("scopeName", "operator")
def only_classes_are_compared(requirement: Cursor) -> Problems:
    has_values = requirement["scopeName"].text in ("PriorityClass", "VolumeAttributesClass")
    if not has_values and requirement["operator"].text not in ("", "Exists"):
        yield requirement["operator"].wrong("must be Exists for this scope")


@reads("type", *_RISING)
def bounds_rise(item: Cursor) -> Problems:
    for lower, higher in combinations(_RISING, 2):
        for low in item[lower].members():
            high = item[higher].child(str(low.key)).amount
            if high is not None and (low.amount or 0) > high:
                yield low.wrong(f"is above {higher}")
    if item["type"].text in ("Pod", "Container"):
        for member in (member for key in _RISING for member in item[key].members()):
            yield from check_resource_name(member, str(member.key))
    for key in ("default", "defaultRequest"):
        if item["type"].text == "Pod" and item[key]:
            yield item[key].wrong("is not allowed if type is Pod")


@reads("metadata.name", "value")
def system_priorities_are_reserved(priority_class: Cursor) -> Problems:
    name = priority_class["metadata.name"]
    if name.text not in _SYSTEM_CLASSES:
        if name.text.startswith("system-"):
            yield name.wrong("cannot start with 'system-'")
        if (priority_class["value"].number or 0) > _HIGHEST_USER_PRIORITY:
            yield priority_class["value"].wrong(f"must be at most {_HIGHEST_USER_PRIORITY}")


RULES = {
    "ResourceQuotaSpec": [keyed_by("hard", _QUOTA), quota_amounts, scopes_fit],
    "ScopedResourceSelectorRequirement": [values_fit_operator, only_classes_are_compared],
    "LimitRangeSpec": [unique("limits.type")],
    "LimitRangeItem": [formatted("type", _LIMIT_TYPE), bounds_rise],
    "PriorityClass": [system_priorities_are_reserved],
}
