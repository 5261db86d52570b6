"""A workload caught by the object selector of a fail-closed webhook from the context.

Someone else's webhook then decides whether the workload's pods can start, often because both use a generic label such
as app=machine. The fix sets the webhook's opt-out label if it has one. Otherwise it renames the label, and a live
workload must be re-created. Where the webhook is meant for the workload, opt out of this rule.
"""

from collections.abc import Iterator, Sequence

from postrender.checks.finding import Finding, assuming, listing, step_for
from postrender.checks.manifests import Manifest, Manifests
from postrender.data.access import Map
from postrender.edits.opt_outs import SAMPLE_SUFFIX, LabelChanges, PodSelectors, find_label_changes
from postrender.kube.admission import WRITES, Assumption, Request, Webhook, pod_request, workload_request

SEVERITY = "warning"


def find(manifests: Manifests) -> Iterator[Finding]:
    webhooks = [hook for owner, hook in manifests.closed_webhooks if owner.is_context and hook.object_terms]
    for manifest in manifests.each(manifests.stream if webhooks else ()):
        pods = manifest.pods()
        # A renaming covers the workload's own labels too.
        renamed: dict[str, str] = {}
        for request in [pod_request(pod, WRITES) for pod in pods]:
            if caught := _catching(manifests, webhooks, request):
                message = _message(caught, "its pods", request)
                escape = find_label_changes(
                    request, list(caught), manifests.namespaces, manifests.pod_selectors, SAMPLE_SUFFIX
                )
                if isinstance(escape, Webhook):
                    yield Finding(manifest, f"{message}; no label avoids {escape.name}, so its owner must narrow it")
                    continue
                yield from (Finding(manifest, message, step) for step in _pod_steps(manifests, manifest, escape))
                renamed |= {new[0]: new[1] for old, new in escape.renames.items() if old in manifest.labels.items()}
        if pods and manifest.kind != "Pod":
            yield from _on_object(manifests, webhooks, manifest, workload_request(manifest).relabelled(renamed))


def _catching(manifests: Manifests, webhooks: Sequence[Webhook], request: Request) -> dict[Webhook, list[Assumption]]:
    caught = {}
    for webhook in webhooks:
        assumptions = webhook.intercepts(request, manifests.namespaces)
        # A sidecar injector wants a label on the namespace and none on the pod. Most namespaces do not have it.
        picks_pods = any(term.operator in ("In", "Exists") for term in webhook.object_terms)
        if assumptions is not None and (picks_pods or Assumption.OPT_IN not in assumptions):
            caught[webhook] = assumptions
    return caught


def _pod_steps(manifests: Manifests, manifest: Manifest, escape: LabelChanges) -> Iterator[Map]:
    # These steps are what avoidWebhook would do, but they need no file of webhooks.
    if escape.opt_outs:
        yield step_for(manifests, manifest, "labels", {"set": escape.opt_outs, "at": "pod"})
    for old, new in escape.renames.items():
        # A Service that selects several workloads can follow only if all of them are renamed.
        step: Map = {"relabel": {"from": "=".join(old), "to": "=".join(new)}}
        yield {**step, "match": {"namespace": manifest.stated_namespace}} if manifests.has_several_namespaces else step


def _on_object(
    manifests: Manifests, webhooks: Sequence[Webhook], manifest: Manifest, request: Request
) -> Iterator[Finding]:
    if caught := _catching(manifests, webhooks, request):
        escape = find_label_changes(request, list(caught), manifests.namespaces, PodSelectors(), SAMPLE_SUFFIX)
        fix = None
        if isinstance(escape, LabelChanges):
            fix = step_for(manifests, manifest, "labels", {"set": escape.opt_outs | dict(escape.renames.values())})
        yield Finding(manifest, _message(caught, f"the {manifest.kind} itself", request), fix)


def _message(caught: dict[Webhook, list[Assumption]], what: str, request: Request) -> str:
    reasons = [
        f"{key}={request.labels[key]}"
        if key in request.labels
        else key
        if operator in ("In", "Exists")
        else f"no {key}"
        for webhook in caught
        for key, operator, _ in webhook.object_terms
    ]
    assumptions = [assumption for own in caught.values() for assumption in own]
    names = listing(webhook.name for webhook in caught)
    return f"the fail-closed webhook {names} selects {what} ({listing(reasons)}){assuming(assumptions)}"
