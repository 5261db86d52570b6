"""Which requests an admission webhook intercepts."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from postrender.data.access import Map, get_map, get_maps, get_text, get_texts
from postrender.kube import kinds
from postrender.kube.controller_labels import operator_labels, possible_labels
from postrender.kube.names import NAME_LABEL
from postrender.kube.pod_templates import Pod
from postrender.kube.resource import Resource
from postrender.kube.selectors import Term, read_selector, selects

WRITES = ("CREATE", "UPDATE")
_KINDS = ("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration")
_INDEXED_JOBS_ONLY = "batch.kubernetes.io/job-completion-index"

# A URL that only a cluster's own DNS resolves, as Gardener writes them: no top-level domain has a plain hyphen.
_SERVICE_URL = (
    r"https://(?P<name>[\w-]+)"
    r"\.(?P<namespace>[\w-]+(?=\.svc)|(?!xn--)\w+-[\w-]+)"
    r"(?:\.svc(?:\.cluster\.local)?)?(?:[:/]|$)"
)


class Assumption(Enum):
    """What had to be assumed to say that a webhook intercepts a request."""

    NAME = "the worst about the namespace, which is not stated (give it with -n)"
    NO_OPT_OUT = "that the namespace has no label that exempts it (give the Namespace with --context)"
    OPT_IN = "that the namespace has the labels that the webhook selects (give the Namespace with --context)"
    SELECTED = "that the webhook selects the namespace, which is not stated (give it with -n)"
    CONDITIONS = "that its matchConditions hold"


class Namespaces:
    """The labels of the Namespaces that are at hand."""

    def __init__(self, resources: Iterable[Resource]) -> None:
        # An apply keeps the labels that others gave a Namespace, and drops its own old ones. Either may be so.
        self._merged_labels: dict[str, dict[str, str]] = {}
        self._last_labels: dict[str, dict[str, str]] = {}
        self._results: dict[tuple[Term, ...], set[bool]] = {}
        for resource in resources:
            if (resource.group, resource.kind) == ("", "Namespace"):
                self._last_labels[resource.name] = resource.labels
                self._merged_labels.setdefault(resource.name, {}).update(resource.labels)

    def assumptions(self, terms: Sequence[Term], name: str | None) -> list[Assumption] | None:
        """None if the terms surely leave the namespace out. Otherwise what was assumed."""
        by_name = [term for term in terms if term.key == NAME_LABEL]
        by_label = tuple(term for term in terms if term.key != NAME_LABEL)
        if name is None:
            return self._unnamed(bool(by_name), by_label)
        if not selects(by_name, {NAME_LABEL: name}):
            return None
        if not by_label:
            return []
        if name in self._last_labels:
            return [] if self._may_select(by_label, name) else None
        return [Assumption.NO_OPT_OUT if selects(by_label, {}) else Assumption.OPT_IN]

    def _unnamed(self, goes_by_name: bool, by_label: tuple[Term, ...]) -> list[Assumption]:
        """What is assumed of a namespace whose name is unknown. It may be any of those at hand, or another."""
        if by_label not in self._results:
            self._results[by_label] = {self._may_select(by_label, name) for name in self._last_labels}
        results = self._results[by_label]
        assumptions = []
        if goes_by_name or False in results:
            assumptions.append(Assumption.NAME)
        elif by_label:
            assumptions.append(Assumption.SELECTED)
        if True not in results and not selects(by_label, {}):
            assumptions.append(Assumption.OPT_IN)
        return assumptions

    def _may_select(self, terms: Sequence[Term], name: str) -> bool:
        return selects(terms, self._merged_labels[name]) or selects(terms, self._last_labels[name])


class Request(NamedTuple):
    """A write of a namespaced object, as admission sees it."""

    api_version: str
    plural: str
    operations: Collection[str]  # any of these
    namespace: str | None
    labels: Mapping[str, str]
    possible: Mapping[str, str] = {}  # labels that a controller may add, each with a pattern for its value
    certain: Collection[str] = ()  # those of them that it always adds
    fixed: Collection[str] = ()  # the keys in `labels` that an operator sets, and that no edit can change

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
    certain = possible.keys() - {_INDEXED_JOBS_ONLY} if kinds.is_built_in(owner.group) else ()
    return Request("v1", "pods", operations, owner.namespace, pod.labels | fixed, possible, certain, fixed)


def workload_request(resource: Resource) -> Request:
    """The write of the workload itself. Without a custom kind's CRD, its plural is the regular one."""
    return Request(resource.api_version, _plural(resource.kind), WRITES, resource.namespace, resource.labels)


def _plural(kind: str) -> str:
    word = kind.lower()
    if word.endswith("s"):
        return word + "es"
    return re.sub("(?<![aeiou])y$", "ie", word) + "s"


class _Rule(NamedTuple):
    groups: list[str]
    versions: list[str]
    resources: list[str]
    operations: list[str]
    scope: str

    def covers(self, api_version: str, plural: str, operations: Collection[str]) -> bool:
        group, _, version = api_version.rpartition("/")
        # "pods/*" is pods with any subresource, and none is one of them.
        resources = (plural, f"{plural}/*", "*/*")
        return (
            self.scope != "Cluster"
            and _lists_any(self.groups, [group])
            and _lists_any(self.versions, [version])
            and _lists_any(self.resources, resources)
            and _lists_any(self.operations, operations)
        )


def _lists_any(listed: list[str], wanted: Collection[str]) -> bool:
    return "*" in listed or any(word in listed for word in wanted)


class Webhook:
    """One entry of a configuration's `webhooks`."""

    def __init__(self, configuration: Resource, entry: Map) -> None:
        self.name = get_text(entry, "name")
        default = "Ignore" if configuration.api_version.endswith("/v1beta1") else "Fail"
        self.fails_closed = (get_text(entry, "failurePolicy") or default) == "Fail"
        self.service = _read_service(get_map(entry, "clientConfig"))
        self.namespace_terms = tuple(read_selector(entry, "namespaceSelector"))
        self.object_terms = tuple(read_selector(entry, "objectSelector"))
        self._has_conditions = bool(entry.get("matchConditions"))
        self._rules = [_read_rule(rule) for rule in get_maps(entry, "rules")]

    def covers(self, api_version: str, plural: str, operations: Collection[str]) -> bool:
        """Whether its rules name such a request, whatever its selectors say."""
        return any(rule.covers(api_version, plural, operations) for rule in self._rules)

    def intercepts(self, request: Request, namespaces: Namespaces) -> list[Assumption] | None:
        """None if it surely does not. Otherwise what was assumed, which is nothing if it surely does."""
        if not all(request.may_satisfy(term) for term in self.object_terms):
            return None
        if not self.covers(request.api_version, request.plural, request.operations):
            return None
        assumptions = namespaces.assumptions(self.namespace_terms, request.namespace)
        if assumptions is not None and self._has_conditions:
            return [*assumptions, Assumption.CONDITIONS]
        return assumptions


def is_configuration(resource: Resource) -> bool:
    return resource.kind in _KINDS and resource.group == "admissionregistration.k8s.io"


def webhooks_in(resource: Resource) -> list[Webhook]:
    if not is_configuration(resource):
        return []
    return [Webhook(resource, entry) for entry in get_maps(resource.data, "webhooks")]


def _read_rule(rule: Map) -> _Rule:
    return _Rule(
        groups=get_texts(rule, "apiGroups"),
        versions=get_texts(rule, "apiVersions"),
        resources=get_texts(rule, "resources"),
        operations=get_texts(rule, "operations"),
        scope=get_text(rule, "scope"),
    )


def _read_service(client: Map) -> tuple[str | None, str] | None:
    """The namespace and name of the Service that a clientConfig leads to."""
    if service := get_map(client, "service"):
        return get_text(service, "namespace") or None, get_text(service, "name")
    found = re.match(_SERVICE_URL, get_text(client, "url"))
    return (found["namespace"], found["name"]) if found else None
