"""Requests to the API server, as admission sees them."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from postrender.data.access import get_text_map
from postrender.kube import kinds
from postrender.kube.controller_labels import operator_labels, possible_labels
from postrender.kube.pod_templates import Pod
from postrender.kube.resource import Resource
from postrender.kube.selectors import Term

WRITES = ("CREATE", "UPDATE")
_INDEXED_JOBS_ONLY = "batch.kubernetes.io/job-completion-index"


class User(NamedTuple):
    name: str
    groups: tuple[str, ...] = ("system:authenticated",)


def service_account(namespace: str, name: str) -> User:
    groups = ("system:serviceaccounts", f"system:serviceaccounts:{namespace}", "system:authenticated")
    return User(f"system:serviceaccount:{namespace}:{name}", groups)


def controller(name: str) -> User:
    """A controller of kube-controller-manager, such as "replicaset", with credentials of its own as is usual."""
    return service_account("kube-system", f"{name}-controller")


KUBELET = User("system:node:any-node", ("system:nodes", "system:authenticated"))
SCHEDULER = User("system:kube-scheduler")
CONTROLLER_MANAGER = User("system:kube-controller-manager")

_POD_CREATORS = {
    "Deployment": "replicaset",
    "ReplicaSet": "replicaset",
    "ReplicationController": "replication",
    "StatefulSet": "statefulset",
    "DaemonSet": "daemon-set",
    "Job": "job",
    "CronJob": "job",
}


class Request(NamedTuple):
    """A request about one object. None stands for what is not known."""

    api_version: str
    plural: str  # with any subresource, as in "pods/binding"
    operations: Collection[str]  # any of these
    namespace: str | None  # "" for a cluster-scoped object
    labels: Mapping[str, str]
    possible: Mapping[str, str] = {}  # labels that a controller may add, each with a pattern for its value
    certain: Collection[str] = ()  # those of them that it always adds
    fixed: Collection[str] = ()  # the keys in `labels` that an operator sets, and that no edit can change
    name: str | None = None
    user: User | None = None
    kind: str | None = None
    annotations: Mapping[str, str] | None = None
    old_labels: Mapping[str, str] | None = None  # of the object that an update replaces

    def relabelled(self, changes: Mapping[str, str]) -> "Request":
        return self._replace(labels={**self.labels, **changes})

    def may_satisfy(self, term: Term) -> bool:
        """Whether the term can hold once the controller has added its labels."""
        if term.key in self.labels or term.key not in self.possible:
            return term.holds(self.labels)
        if term.operator == "In":
            return any(re.fullmatch(self.possible[term.key], value) for value in term.values)
        return term.operator != "DoesNotExist" or term.key not in self.certain


def pod_request(pod: Pod, operations: Collection[str] = ("CREATE",)) -> Request:
    """The write of a pod that is made from this template."""
    owner = pod.resource
    possible, fixed = possible_labels(owner), operator_labels(owner)
    request = Request("v1", "pods", operations, owner.namespace, pod.labels | fixed, possible, fixed=fixed, kind="Pod")
    if not kinds.is_built_in(owner.group):
        return request
    is_controlled = owner.kind in _POD_CREATORS and set(operations) == {"CREATE"}  # anyone may update a pod
    return request._replace(
        certain=possible.keys() - {_INDEXED_JOBS_ONLY},
        name=owner.name or None if owner.kind == "Pod" else None,
        user=controller(_POD_CREATORS[owner.kind]) if is_controlled else None,
        annotations=get_text_map(pod.template["metadata"], "annotations"),
    )


def object_request(resource: Resource, operations: Collection[str] = WRITES) -> Request:
    """The write of the resource itself, by whoever applies it."""
    return Request(
        resource.api_version,
        plural_of(resource.kind),
        operations,
        resource.namespace,
        resource.labels,
        name=resource.name or None,
        kind=resource.kind,
        annotations=resource.annotations,
    )


def plural_of(kind: str) -> str:
    """The name of a kind's resource. A custom kind's is taken to be the regular one."""
    word = kind.lower()
    if word == "endpoints":
        return word
    if word.endswith(("s", "x", "ch", "sh")):
        return word + "es"
    return re.sub("(?<![aeiou])y$", "ie", word) + "s"
