"""The narrowest edit after which a webhook leaves a request alone."""

from collections.abc import Sequence
from typing import NamedTuple

from postrender.checks.context import CheckContext
from postrender.checks.fixes import step_for
from postrender.checks.graph.items import Cost, Remedy
from postrender.checks.graph.workloads import Workload
from postrender.checks.manifest import Manifest
from postrender.data.access import get_maps, get_texts
from postrender.edits.webhooks.opt_outs import LabelChanges, find_label_changes
from postrender.kube.webhooks.admission import Webhook
from postrender.kube.webhooks.requests import Request


class Gate(NamedTuple):
    """A webhook with its configuration."""

    configuration: Manifest
    webhook: Webhook

    @property
    def is_mutating(self) -> bool:
        return self.configuration.kind == "MutatingWebhookConfiguration"


def exemption(context: CheckContext, gate: Gate, request: Request, workload: Workload | None) -> Remedy:
    """`workload` is given where the request is for one of its pods."""
    configuration, webhook = gate
    if configuration.is_saved and workload and workload.manifest and not workload.manifest.is_saved:
        return _opt_out(context, webhook, request, workload.manifest)

    # A namespace comes first, since only an administrator can create one.
    namespace = request.name if request.plural == "namespaces" else request.namespace
    if namespace:
        options = {"exemptNamespaces": [namespace]}
    elif request.namespace == "":
        return _spare_cluster_scope(context, gate, request)
    elif request.labels:
        options = {"exemptLabel": [_identifying_label(request)]}
    else:
        return Remedy(configuration, Cost.BY_HAND, advice="exempt the namespace; with -n, check gives the step")
    step = step_for(context, configuration, "webhook", {"name": webhook.name, **options})
    return Remedy(configuration, Cost.EXEMPTION, step)


def exempt_in_all(context: CheckContext, gates: Sequence[Gate], request: Request) -> Remedy:
    editable = [gate for gate in gates if not gate.configuration.is_saved]
    if len(editable) < 2 or not request.namespace:
        return exemption(context, (editable or gates)[0], request, None)
    options = {"name": sorted({gate.webhook.name for gate in editable}), "exemptNamespaces": [request.namespace]}
    return Remedy(editable[0].configuration, Cost.EXEMPTION, {"webhook": options})


def _opt_out(context: CheckContext, webhook: Webhook, request: Request, manifest: Manifest) -> Remedy:
    changes = find_label_changes(request, [webhook], context.namespaces, context.pod_selectors, suffix="")
    if isinstance(changes, LabelChanges):
        step = step_for(context, manifest, "labels", {"set": changes.opt_outs, "at": "pod"})
        return Remedy(manifest, Cost.EXEMPTION, step)
    advice = f"{webhook.name} offers no opt-out label, so its owner must exempt this namespace"
    return Remedy(manifest, Cost.BY_HAND, advice=advice)


def _identifying_label(request: Request) -> str:
    key = next(key for key in ("app.kubernetes.io/name", "k8s-app", "app", *request.labels) if key in request.labels)
    return f"{key}={request.labels[key]}"


def _spare_cluster_scope(context: CheckContext, gate: Gate, request: Request) -> Remedy:
    """No selector spares a Node. A scope would switch off a webhook that is about nothing else, so that fails open."""
    configuration, webhook = gate
    rules = get_maps(webhook.entry, "rules")
    resource = request.plural.partition("/")[0]
    named = [{name.partition("/")[0] for name in get_texts(rule, "resources")} for rule in rules]
    if all(names == {resource} for names in named):
        step = step_for(context, configuration, "webhook", {"name": webhook.name, "failurePolicy": "Ignore"})
        return Remedy(configuration, Cost.WIDER_POLICY, step)

    indexes = [index for index in range(len(rules)) if webhook.rule_covers(index, request)]
    scopes = {f"webhooks[name={webhook.name}].rules[{index}].scope": "Namespaced" for index in indexes}
    return Remedy(configuration, Cost.WIDER_POLICY, step_for(context, configuration, "fields", {"set": scopes}))
