"""A fail-closed webhook that intercepts the pods behind its own Service, or the host-network node agents that it needs.

Once the last such pod is gone, the webhook cannot answer, so no new one is admitted. Every host-network DaemonSet
counts as needed, since a webhook behind a Service is reached through the network that such agents set up. A Namespace
that is in neither the stream nor the context is taken to have no labels. The finding is on the webhook's configuration
or, if that is in the context, on the workload.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.fixes import step_for
from postrender.checks.inputs import POD_SELECTOR_KINDS, WEBHOOK_KINDS, is_workload
from postrender.checks.manifest import Manifest
from postrender.checks.phrases import assuming, listing
from postrender.data.access import Map, get_map, peek
from postrender.edits.opt_outs import LabelChanges, find_label_changes
from postrender.kube.admission import Assumption, Webhook
from postrender.kube.requests import Request, pod_request
from postrender.kube.selectors import read_selector

SEVERITY = "error"
KINDS = [is_workload, "Service", *WEBHOOK_KINDS, *POD_SELECTOR_KINDS]
ORDER = 30

_RULE = "webhook-deadlock"


class _Workload(NamedTuple):
    manifest: Manifest | None  # None for a backend that is in neither the stream nor the context
    request: Request
    assumptions: Sequence[Assumption] = ()


class _Pods:
    """The cluster's pod templates, indexed so that a webhook need not look at each."""

    def __init__(self, context: CheckContext) -> None:
        self.by_label: dict[Hashable, list[_Workload]] = defaultdict(list)  # by namespace and label
        self._agents: list[_Workload] = []
        self._agent_groups: dict[frozenset[str], list[list[_Workload]]] = {}
        for manifest in context.each(context.cluster):
            if _RULE in manifest.ignored_rules:
                continue
            for pod in manifest.pods():
                workload = _Workload(manifest, pod_request(pod))
                for label in workload.request.labels.items():
                    self.by_label[manifest.namespace, label].append(workload)
                if manifest.kind == "DaemonSet" and pod.template["spec"].get("hostNetwork") is True:
                    self._agents.append(workload)

    def agents(self, webhook: Webhook) -> list[list[_Workload]]:
        """The node agents, in groups that this webhook cannot tell apart."""
        keys = frozenset(term.key for term in webhook.object_terms)
        if keys not in self._agent_groups:
            groups = defaultdict(list)
            for agent in self._agents:
                groups[agent.request.namespace, tuple(map(agent.request.labels.get, keys))].append(agent)
            self._agent_groups[keys] = list(groups.values())
        return self._agent_groups[keys]


def find(context: CheckContext) -> Iterator[Finding]:
    pods = None
    for owner, webhook in context.fail_closed_webhooks:
        if not (webhook.service and webhook.covers("v1", "pods", ["CREATE"])) or _RULE in owner.ignored_rules:
            continue
        pods = pods or _Pods(context)
        backends = _backends(context, webhook, pods.by_label)
        own = {backend.manifest for backend in backends}
        agents = [agent for agent in _caught(context, webhook, pods.agents(webhook)) if agent.manifest not in own]
        for role, caught in (
            ("the pods behind its own Service", _caught(context, webhook, [[backend] for backend in backends])),
            ("node agents that its network may need", agents),
        ):
            if owner.is_saved:
                yield from _on_workloads(context, webhook, role, caught)
            elif caught:
                names = listing(workload.manifest or "whichever they are" for workload in caught)
                message = _message(
                    webhook, f"{role} ({names})", [assumption for one in caught for assumption in one.assumptions]
                )
                options = _exemptions(caught)
                fix = step_for(context, owner, "webhook", {"name": webhook.name, **options}) if options else None
                yield Finding(owner, message, fix)


def _backends(context: CheckContext, webhook: Webhook, by_label: dict[Hashable, list[_Workload]]) -> list[_Workload]:
    assert webhook.service
    namespace, name = webhook.service
    services = context.find("Service", name, namespace)
    if not services and not webhook.object_terms:
        # Wherever the Service is defined, its pods are in its namespace, and no label exempts them.
        return [_Workload(None, Request("v1", "pods", ["CREATE"], namespace, {}))]
    found = []
    for service in context.each(services):
        terms = read_selector(get_map(service.data, "spec"), "selector")
        for pod_namespace in dict.fromkeys((namespace, service.namespace, None)):
            lists = [by_label.get((pod_namespace, (term.key, *term.values)), []) for term in terms]
            # A label that a controller adds is in no template, so its list is empty.
            candidates = min(filter(None, lists), key=len, default=[])
            for manifest, request, _ in candidates:
                if all(map(request.may_satisfy, terms)):
                    assumptions = [Assumption.NAME] if None in (pod_namespace, service.namespace) else []
                    found.append(_Workload(manifest, request._replace(namespace=namespace), assumptions))
    # Saved pods and ReplicaSets show what was, and their workload what will be.
    top_level = [backend for backend in found if backend.manifest and not _has_owner(backend.manifest)]
    return top_level or found


def _has_owner(manifest: Manifest) -> bool:
    return bool(peek(manifest.data, "metadata", "ownerReferences"))


def _caught(context: CheckContext, webhook: Webhook, groups: Sequence[Sequence[_Workload]]) -> list[_Workload]:
    caught = []
    for group in groups:
        assumptions = webhook.intercepts(group[0].request, context.namespaces)
        if assumptions is not None and Assumption.OPT_IN not in assumptions:
            caught += [workload._replace(assumptions=[*workload.assumptions, *assumptions]) for workload in group]
    return caught


def _exemptions(caught: Sequence[_Workload]) -> Map:
    """By namespace, which only an administrator can create, and by label only where that is not known."""
    requests = [workload.request for workload in caught]
    namespaces = {request.namespace for request in requests if request.namespace}
    labels = {_identifying_label(request) for request in requests if not request.namespace and request.labels}
    options = {}
    if namespaces:
        options["exemptNamespaces"] = sorted(namespaces)
    if labels:
        options["exemptLabel"] = sorted(labels)
    return options


def _identifying_label(request: Request) -> str:
    key = next(key for key in ("app.kubernetes.io/name", "k8s-app", "app", *request.labels) if key in request.labels)
    return f"{key}={request.labels[key]}"


def _on_workloads(context: CheckContext, webhook: Webhook, role: str, caught: Sequence[_Workload]) -> Iterator[Finding]:
    for manifest, request, assumptions in caught:
        if manifest and not manifest.is_saved:
            changes = find_label_changes(request, [webhook], context.namespaces, context.pod_selectors, suffix="")
            message = _message(webhook, f"its pods, which are among {role}", assumptions)
            if isinstance(changes, LabelChanges):
                yield Finding(
                    manifest, message, step_for(context, manifest, "labels", {"set": changes.opt_outs, "at": "pod"})
                )
            else:
                yield Finding(manifest, f"{message}; the webhook offers no opt-out label, so its owner must narrow it")


def _message(webhook: Webhook, pods: str, assumptions: Sequence[Assumption]) -> str:
    reason = f"the webhook {webhook.name} fails closed and intercepts {pods}"
    return f"{reason}, so once they are gone, they cannot come back{assuming(assumptions)}"
