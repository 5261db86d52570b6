"""Which requests an admission webhook intercepts."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from postrender.data.access import Map, get_map, get_maps, get_text, get_texts
from postrender.kube import kinds
from postrender.kube.names import NAME_LABEL
from postrender.kube.resource import Resource
from postrender.kube.selectors import Term, read_selector, selects
from postrender.kube.webhooks.requests import Request

_ADMISSION_GROUP = "admissionregistration.k8s.io"
_KINDS = ("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration")
# The built-in resources that are served in several versions. matchPolicy Equivalent reaches no version that is not.
_SERVED_VERSIONS = {
    "horizontalpodautoscalers": ("autoscaling/v1", "autoscaling/v2"),
    "events": ("v1", "events.k8s.io/v1"),
}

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
    VERSION = "that the version which the webhook names is served"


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


class _Rule(NamedTuple):
    groups: list[str]
    versions: list[str]
    resources: list[str]
    operations: list[str]
    scope: str

    def covers(self, api_version: str, plural: str, operation: str) -> bool:
        """With "*" for the version, whether it covers any."""
        group, _, version = api_version.rpartition("/")
        resource, _, subresource = plural.partition("/")
        # "pods/*" is pods with any subresource, and none is one of them. A bare "*" has no subresources.
        spellings = (plural, f"{resource}/*", "*/*", f"*/{subresource}" if subresource else "*")
        return (
            _lists(self.groups, group)
            and (version == "*" or _lists(self.versions, version))
            and any(spelling in self.resources for spelling in spellings)
            and _lists(self.operations, operation)
        )


def _lists(listed: list[str], word: str) -> bool:
    return "*" in listed or word in listed


class Webhook:
    """One entry of a configuration's `webhooks`."""

    def __init__(self, configuration: Resource, entry: Map) -> None:
        is_beta = configuration.api_version.endswith("/v1beta1")
        self.entry = entry
        self.name = get_text(entry, "name")
        timeout = entry.get("timeoutSeconds")
        self.timeout = timeout if isinstance(timeout, int) else 30 if is_beta else 10
        self.fails_closed = (get_text(entry, "failurePolicy") or ("Ignore" if is_beta else "Fail")) == "Fail"
        self.service = _read_service(get_map(entry, "clientConfig"))
        self.namespace_terms = tuple(read_selector(entry, "namespaceSelector"))
        self.object_terms = tuple(read_selector(entry, "objectSelector"))
        self.conditions = [get_text(condition, "expression") for condition in get_maps(entry, "matchConditions")]
        self._is_exact = (get_text(entry, "matchPolicy") or ("Exact" if is_beta else "Equivalent")) == "Exact"
        self._rules = [_read_rule(rule) for rule in get_maps(entry, "rules")]
        self._coverage: dict[tuple[str, str, str, bool], list[Assumption] | None] = {}

    def covers(self, api_version: str, plural: str, operations: Collection[str], is_namespaced: bool = True) -> bool:
        """Whether its rules name such a request, whatever its selectors and conditions say."""
        return any(self._covers(api_version, plural, operation, is_namespaced) is not None for operation in operations)

    def rule_covers(self, index: int, request: Request) -> bool:
        """Whether this one of its rules names the request's resource."""
        rule = self._rules[index]
        return any(rule.covers(request.api_version, request.plural, operation) for operation in request.operations)

    def intercepts(self, request: Request, namespaces: Namespaces) -> list[Assumption] | None:
        """None if it surely does not. Otherwise what was assumed, which is nothing if it surely does."""
        results = [self._intercepts(request, operation, namespaces) for operation in request.operations]
        return min((result for result in results if result is not None), key=len, default=None)

    def _intercepts(self, request: Request, operation: str, namespaces: Namespaces) -> list[Assumption] | None:
        by_rules = self._covers(request.api_version, request.plural, operation, request.namespace != "")
        if by_rules is None or not self._selects_object(request, operation):
            return None
        by_namespace = self._selects_namespace(request, namespaces)
        if by_namespace is None:
            return None
        results = self._decide_conditions(request, operation)
        if False in results:
            return None
        return by_rules + by_namespace + ([Assumption.CONDITIONS] if None in results else [])

    def _decide_conditions(self, request: Request, operation: str) -> set[bool | None]:
        if not self.conditions:
            return set()
        from postrender.kube.webhooks.match_conditions import condition_holds  # few webhooks need it

        return {condition_holds(condition, request, operation) for condition in self.conditions}

    def _covers(self, api_version: str, plural: str, operation: str, is_namespaced: bool) -> list[Assumption] | None:
        key = (api_version, plural, operation, is_namespaced)
        if key not in self._coverage:
            other_scope = "Cluster" if is_namespaced else "Namespaced"
            rules = [rule for rule in self._rules if rule.scope != other_scope]
            matching = (
                assumptions
                for version, assumptions in self._versions(api_version, plural)
                if any(rule.covers(version, plural, operation) for rule in rules)
            )
            self._coverage[key] = next(matching, None)
        return self._coverage[key]

    def _versions(self, api_version: str, plural: str) -> Iterator[tuple[str, list[Assumption]]]:
        """The versions under which a rule may name this resource, each with what that assumes."""
        group = api_version.rpartition("/")[0]
        if group == _ADMISSION_GROUP:
            return  # the API server keeps these from all webhooks, so that a broken one can be removed
        yield api_version, []
        if self._is_exact:
            return
        for version in _SERVED_VERSIONS.get(plural.partition("/")[0], ()):
            yield version, []
        if not kinds.is_built_in(group):
            yield f"{group}/*", [Assumption.VERSION]

    def _selects_object(self, request: Request, operation: str) -> bool:
        if operation == "UPDATE" and request.old_labels is not None and selects(self.object_terms, request.old_labels):
            return True
        return all(request.may_satisfy(term) for term in self.object_terms)

    def _selects_namespace(self, request: Request, namespaces: Namespaces) -> list[Assumption] | None:
        if request.namespace != "":
            return namespaces.assumptions(self.namespace_terms, request.namespace)
        if (request.api_version, request.plural) != ("v1", "namespaces"):
            return []  # no namespace selector spares a cluster-scoped object
        return [] if selects(self.namespace_terms, {**request.labels, NAME_LABEL: request.name or ""}) else None


def is_configuration(resource: Resource) -> bool:
    return resource.kind in _KINDS and resource.group == _ADMISSION_GROUP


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
