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
_SERVICE_URL = r"https://([\w-]+)\.([\w-]+(?=\.svc)|(?!xn--)\w+-[\w-]+)(?:\.svc(?:\.cluster\.local)?)?(?:[:/]|$)"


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
        self._kept: dict[str, dict[str, str]] = {}
        self._last: dict[str, dict[str, str]] = {}
        self._verdicts: dict[tuple[Term, ...], set[bool]] = {}
        for resource in resources:
            if (resource.group, resource.kind) == ("", "Namespace"):
                self._last[resource.name] = resource.labels
                self._kept.setdefault(resource.name, {}).update(resource.labels)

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
        if name in self._last:
            return [] if self._may_select(by_label, name) else None
        return [Assumption.NO_OPT_OUT if selects(by_label, {}) else Assumption.OPT_IN]

    def _unnamed(self, goes_by_name: bool, by_label: tuple[Term, ...]) -> list[Assumption]:
        """It may be any of those at hand, or another."""
        if by_label not in self._verdicts:
            self._verdicts[by_label] = {self._may_select(by_label, name) for name in self._last}
        verdicts = self._verdicts[by_label]
        assumptions = (
            [Assumption.NAME] if goes_by_name or False in verdicts else [Assumption.SELECTED] if by_label else []
        )
        return assumptions if True in verdicts or selects(by_label, {}) else [*assumptions, Assumption.OPT_IN]

    def _may_select(self, terms: Sequence[Term], name: str) -> bool:
        return selects(terms, self._kept[name]) or selects(terms, self._last[name])


class Request(NamedTuple):
    """A write of a namespaced object, as admission sees it."""

    api_version: str
    plural: str
    operations: Collection[str]  # any of these
    namespace: str | None
    labels: Mapping[str, str]
    possible: Mapping[str, str] = {}  # labels that a controller may add; see podlabels
    certain: Collection[str] = ()  # those of them that it always adds
    fixed: Collection[str] = ()  # the keys in `labels` that an operator sets, and that no edit can change

    def relabelled(self, changes: Mapping[str, str]) -> "Request":
        return self._replace(labels={**self.labels, **changes})

    def may_satisfy(self, term: Term) -> bool:
        pattern = None if term.key in self.labels else self.possible.get(term.key)
        if pattern is None:
            return term.holds(self.labels)
        if term.operator == "In":
            return any(re.fullmatch(pattern, value) for value in term.values)
        return term.operator != "DoesNotExist" or term.key not in self.certain


def pod_request(pod: Pod, operations: Collection[str] = ("CREATE",)) -> Request:
    owner = pod.resource
    possible, fixed = possible_labels(owner), operator_labels(owner)
    certain = possible.keys() - {_INDEXED_JOBS_ONLY} if kinds.is_built_in(owner.group) else ()
    return Request("v1", "pods", operations, owner.namespace, pod.labels | fixed, possible, certain, fixed)


def workload_request(resource: Resource) -> Request:
    """The write of the workload itself. Without a custom kind's definition, its plural is the regular one."""
    word = resource.kind.lower()
    plural = word + "es" if word.endswith("s") else re.sub("(?<![aeiou])y$", "ie", word) + "s"
    return Request(resource.api_version, plural, WRITES, resource.namespace, resource.labels)


class _Rule(NamedTuple):
    groups: list[str]
    versions: list[str]
    resources: list[str]
    operations: list[str]
    scope: str

    def covers(self, api_version: str, plural: str, operations: Collection[str]) -> bool:
        group, _, version = api_version.rpartition("/")
        # "pods/*" is pods with any subresource, and none is one of them.
        spellings = (plural, f"{plural}/*", "*/*")
        wanted = ((self.groups, (group,)), (self.versions, (version,)), (self.resources, spellings))
        return self.scope != "Cluster" and all(
            "*" in listed or any(word in listed for word in words)
            for listed, words in (*wanted, (self.operations, operations))
        )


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
        if not all(map(request.may_satisfy, self.object_terms)) or not self.covers(*request[:3]):
            return None
        assumptions = namespaces.assumptions(self.namespace_terms, request.namespace)
        return None if assumptions is None else assumptions + [Assumption.CONDITIONS] * self._has_conditions


def is_configuration(resource: Resource) -> bool:
    return resource.kind in _KINDS and resource.group == "admissionregistration.k8s.io"


def webhooks_in(resource: Resource) -> list[Webhook]:
    entries = get_maps(resource.data, "webhooks") if is_configuration(resource) else []
    return [Webhook(resource, entry) for entry in entries]


def _read_rule(rule: Map) -> _Rule:
    groups, versions, resources, operations = (
        get_texts(rule, key) for key in ("apiGroups", "apiVersions", "resources", "operations")
    )
    return _Rule(groups, versions, resources, operations, get_text(rule, "scope"))


def _read_service(client: Map) -> tuple[str | None, str] | None:
    """The namespace and name of the Service that a clientConfig leads to."""
    if service := get_map(client, "service"):
        return get_text(service, "namespace") or None, get_text(service, "name")
    found = re.match(_SERVICE_URL, get_text(client, "url"))
    return (found[2], found[1]) if found else None
