"""Requests and limits, of containers and of whole pods."""

from postrender.errors import suggest
from postrender.kube import names, quantities
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    DNS_LABEL,
    DNS_SUBDOMAIN,
    LABEL_KEY,
)
from postrender.kube.validation.rule import (
    Problems,
    exactly_one,
    formatted,
    reads,
)

_STANDARD = ("cpu", "memory", "ephemeral-storage")
_HUGE_PAGES = "hugepages-"
_ROUNDING = 1 + 1e-9  # amounts are floats, so a sum may be a little off


def is_extended(name: str) -> bool:
    """Whether it is a resource that a device plugin or an operator offers, such as nvidia.com/gpu."""
    return "/" in name and "kubernetes.io/" not in name


def check_resource_name(field: Cursor, name: str) -> Problems:
    if "/" in name:
        if not names.is_qualified_name(name) or name.startswith("requests."):
            yield field.wrong("is no valid name of a resource", f"use {LABEL_KEY.description}")
    elif name not in _STANDARD and not name.startswith(_HUGE_PAGES):
        yield field.wrong("is no resource that a container can have", suggest(name, _STANDARD))


def check_amounts(amounts: Cursor) -> Problems:
    """For a map from the names of resources to quantities."""
    for member in amounts.members():
        amount = member.amount or 0
        if amount < 0:
            yield member.wrong("must not be negative")
        elif is_extended(str(member.key)) and amount % 1:
            yield member.wrong("must be a whole number")


def requests_above_limits(resources: Cursor) -> list[Cursor]:
    found = []
    for request in resources["requests"].members():
        limit = resources["limits"].child(str(request.key)).amount
        if limit is not None and (request.amount or 0) > limit:
            found.append(request)
    return found


@reads("requests", "limits")
def requests_and_limits(resources: Cursor) -> Problems:
    requests, limits = resources["requests"], resources["limits"]
    members = [*limits.members(), *requests.members()]
    for member in members:
        yield from check_resource_name(member, str(member.key))
    yield from check_amounts(limits)
    yield from check_amounts(requests)
    for request in requests_above_limits(resources):
        yield request.wrong("is above its limit")

    for request in requests.members():
        name = str(request.key)
        limit = limits.child(name)
        if is_extended(name) or name.startswith(_HUGE_PAGES):
            if not limit.is_set:
                yield limit.missing("is required, since this resource cannot be overcommitted")
            elif (request.amount or 0) < (limit.amount or 0):
                yield request.wrong("must equal its limit, since this resource cannot be overcommitted")

    has_cpu_or_memory = any(member.key in ("cpu", "memory") for member in members)
    for member in members:
        if str(member.key).startswith(_HUGE_PAGES):
            page = quantities.amount(str(member.key).removeprefix(_HUGE_PAGES))
            if not page or (member.amount or 0) % page:
                yield member.wrong("must be a whole number of pages")
            elif not has_cpu_or_memory:
                yield member.missing("needs cpu or memory beside it")


def check_pod_resources(pod: Cursor) -> Problems:
    """The resources of a whole pod bound those of its containers."""
    resources = pod["resources"]
    if pod["os.name"].text == "windows":
        yield resources.wrong("is not allowed in a Windows pod")
    if resources["claims"].is_set:
        yield resources["claims"].wrong("is allowed only in a container")
    for member in (*resources["requests"].members(), *resources["limits"].members()):
        if member.key == "ephemeral-storage" or "/" in str(member.key):
            yield member.wrong("is allowed only in a container")

    for pod_limit in resources["limits"].members():
        for container in pod["containers"]:
            limit = container["resources.limits"].child(str(pod_limit.key))
            if pod_limit.amount is not None and (limit.amount or 0) > pod_limit.amount:
                yield limit.wrong("is above the pod's own limit")

    bounds = {member.key: member for member in resources["requests"].members()}
    is_defaulted = pod.path == ("spec",)  # only in a Pod does a limit stand in for a missing request
    if is_defaulted:
        bounds = {member.key: member for member in resources["limits"].members()} | bounds
    for name, bound in bounds.items():
        if bound.amount is not None and _total_request(pod, str(name), is_defaulted) > bound.amount * _ROUNDING:
            yield bound.wrong("is below what the containers request together")


def _total_request(pod: Cursor, name: str, is_defaulted: bool) -> float:
    """What the pod needs at its peak: sidecars keep running, and other init containers run one at a time."""

    def request(container: Cursor) -> float:
        stated = container["resources.requests"].child(name)
        if is_defaulted and not stated.is_set:
            stated = container["resources.limits"].child(name)
        return stated.amount or 0

    peak = sidecars = 0.0
    for container in pod["initContainers"]:
        peak = max(peak, sidecars + request(container))
        if container["restartPolicy"].text == "Always":
            sidecars += request(container)
    return max(peak, sidecars + sum(map(request, pod["containers"])))


RULES = {
    "ResourceRequirements": [requests_and_limits],
    "PodResourceClaim": [
        formatted("name", DNS_LABEL),
        *exactly_one("resourceClaimName", "resourceClaimTemplateName"),
        formatted("resourceClaimName", DNS_SUBDOMAIN),
        formatted("resourceClaimTemplateName", DNS_SUBDOMAIN),
    ],
}
