"""A workload caught by the object selector of a fail-closed webhook from the context.

Someone else's webhook then decides whether the workload's pods can start, often because both use a generic label such
as app=machine. The fix sets the webhook's opt-out label if it has one. Otherwise it renames the label, and a live
workload must be re-created. On an update the live object's labels count too. Where the webhook is meant for the
workload, opt out of this rule.
"""

from collections.abc import Iterator, Sequence

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.fixes import step_for
from postrender.checks.inputs import POD_SELECTOR_KINDS, WEBHOOK_KINDS, is_workload
from postrender.checks.manifest import Manifest
from postrender.checks.phrases import assuming, listing
from postrender.data.access import Map
from postrender.edits.webhooks.opt_outs import SAMPLE_SUFFIX, LabelChanges, PodSelectors, find_label_changes
from postrender.kube.webhooks.admission import Assumption, Webhook
from postrender.kube.webhooks.requests import WRITES, Request, object_request, pod_request

SEVERITY = "warning"
KINDS = [is_workload, *WEBHOOK_KINDS, *POD_SELECTOR_KINDS]
ORDER = 40


def find(context: CheckContext) -> Iterator[Finding]:
    webhooks = [hook for owner, hook in context.fail_closed_webhooks if owner.is_saved and hook.object_terms]
    if not webhooks:
        return
    for manifest in context.each(context.stream):
        pods = manifest.pods()
        # A renaming covers the workload's own labels too.
        renamed: dict[str, str] = {}
        for request in [pod_request(pod, WRITES) for pod in pods]:
            if caught := _intercepting(context, webhooks, request):
                message = _message(caught, "its pods", request)
                changes = find_label_changes(
                    request, list(caught), context.namespaces, context.pod_selectors, SAMPLE_SUFFIX
                )
                if isinstance(changes, Webhook):
                    yield Finding(manifest, f"{message}; no label avoids {changes.name}, so its owner must narrow it")
                    continue
                for step in _pod_steps(context, manifest, changes):
                    yield Finding(manifest, message, step)
                for old_label, (key, value) in changes.renames.items():
                    if old_label in manifest.labels.items():
                        renamed[key] = value
        if pods and manifest.kind != "Pod":
            request = object_request(manifest).relabelled(renamed)
            yield from _on_object(context, webhooks, manifest, request)
            yield from _on_old_object(context, webhooks, manifest)


def _intercepting(
    context: CheckContext, webhooks: Sequence[Webhook], request: Request
) -> dict[Webhook, list[Assumption]]:
    caught = {}
    for webhook in webhooks:
        assumptions = webhook.intercepts(request, context.namespaces)
        # A sidecar injector wants a label on the namespace and none on the pod. Most namespaces do not have it.
        picks_pods = any(term.operator in ("In", "Exists") for term in webhook.object_terms)
        if assumptions is not None and (picks_pods or Assumption.OPT_IN not in assumptions):
            caught[webhook] = assumptions
    return caught


def _pod_steps(context: CheckContext, manifest: Manifest, changes: LabelChanges) -> Iterator[Map]:
    # These steps are what avoidWebhook would do, but they need no file of webhooks.
    if changes.opt_outs:
        yield step_for(context, manifest, "labels", {"set": changes.opt_outs, "at": "pod"})
    for old, new in changes.renames.items():
        # A Service that selects several workloads can follow only if all of them are renamed.
        step: Map = {"relabel": {"from": "=".join(old), "to": "=".join(new)}}
        if context.has_several_namespaces:
            step["match"] = {"namespace": manifest.stated_namespace}
        yield step


def _on_object(
    context: CheckContext, webhooks: Sequence[Webhook], manifest: Manifest, request: Request
) -> Iterator[Finding]:
    if caught := _intercepting(context, webhooks, request):
        changes = find_label_changes(request, list(caught), context.namespaces, PodSelectors(), SAMPLE_SUFFIX)
        fix = None
        if isinstance(changes, LabelChanges):
            fix = step_for(context, manifest, "labels", {"set": changes.opt_outs | dict(changes.renames.values())})
        yield Finding(manifest, _message(caught, f"the {manifest.kind} itself", request), fix)


def _on_old_object(context: CheckContext, webhooks: Sequence[Webhook], manifest: Manifest) -> Iterator[Finding]:
    """An update is sent to a webhook that selects either version, so the one that removes the label is too."""
    update = object_request(manifest, ["UPDATE"])
    escaped = [webhook for webhook in webhooks if webhook.intercepts(update, context.namespaces) is None]
    for old in context.previous_versions(manifest):
        if caught := _intercepting(context, escaped, update._replace(old_labels=old.labels)):
            message = _message(caught, f"the live {manifest.kind}", update._replace(labels=old.labels))
            yield Finding(manifest, f"{message}; this update needs the webhook once more, so check that it answers")


def _message(caught: dict[Webhook, list[Assumption]], what: str, request: Request) -> str:
    reasons = []
    for webhook in caught:
        for term in webhook.object_terms:
            if term.key in request.labels:
                reasons.append(f"{term.key}={request.labels[term.key]}")
            elif term.operator in ("In", "Exists"):
                reasons.append(term.key)
            else:
                reasons.append(f"no {term.key}")
    assumptions = [assumption for own in caught.values() for assumption in own]
    names = listing(webhook.name for webhook in caught)
    return f"the fail-closed webhook {names} selects {what} ({listing(reasons)}){assuming(assumptions)}"
