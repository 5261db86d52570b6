"""Finds the objects that Helm sends to their release's own webhook before that runs, or after it has gone."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.fixes import step_for
from postrender.checks.manifest import Manifest
from postrender.checks.phrases import listing
from postrender.checks.release.membership import may_share_release, shows_same_release
from postrender.data.access import Map, get_maps, get_texts, peek
from postrender.data.paths import format_path
from postrender.kube.helm_order import is_deleted_between_service_and, is_installed_after_webhooks, is_kept, read_hook
from postrender.kube.webhooks.admission import Assumption, Webhook
from postrender.kube.webhooks.requests import object_request, plural_of

_DueTest = Callable[[Manifest, Manifest], bool]  # takes a configuration and an object


def find_early_and_late_requests(context: CheckContext) -> Iterator[Finding]:
    by_type: dict[tuple[str, str], list[Manifest]] = defaultdict(list)
    for manifest in context.stream:
        by_type[manifest.api_version, manifest.kind].append(manifest)
    last_hooks = [one for one in context.each(context.stream) if "pre-delete" in read_hook(one).events]
    pre_delete_text = "".join(str(hook.data) for hook in last_hooks)

    def caught(owner: Manifest, webhook: Webhook, operation: str, is_due: _DueTest) -> list[Manifest]:
        found = []
        for (api_version, kind), manifests in by_type.items():
            if not any(webhook.covers(api_version, plural_of(kind), [operation], scope) for scope in (True, False)):
                continue
            for manifest in context.each(manifests):
                if is_due(owner, manifest) and may_share_release(owner, manifest):
                    assumptions = webhook.intercepts(object_request(manifest, [operation]), context.namespaces)
                    if assumptions is not None and Assumption.OPT_IN not in assumptions:
                        found.append(manifest)
        return found

    for owner, webhook in context.fail_closed_webhooks:
        service = _own_service(context, owner, webhook)
        if service is None:
            continue
        is_new = not (context.previous_versions(service) or context.previous_versions(owner))
        early = caught(owner, webhook, "CREATE", _is_created_too_early) if is_new else []
        if _is_policy(webhook):  # it sees every release's objects, so it takes a sign that they are of its own
            early = [one for one in early if shows_same_release(owner, one) or one.namespace == service.namespace]
        if early:
            yield _install_finding(context, owner, webhook, early)
        # Some charts remove their configuration in a pre-delete hook.
        outlives_service = owner.name not in pre_delete_text and not is_kept(service)
        if outlives_service and (late := caught(owner, webhook, "DELETE", _is_deleted_too_late)):
            yield _uninstall_finding(context, owner, webhook, late)


def _own_service(context: CheckContext, owner: Manifest, webhook: Webhook) -> Manifest | None:
    """The webhook's Service, if that comes and goes with the same release."""
    if owner.is_saved or webhook.service is None:
        return None
    namespace, name = webhook.service
    for service in context.find("Service", name, namespace):
        has_pods = peek(service.data, "spec", "selector")
        if has_pods and not (service.is_saved or service.is_hook) and may_share_release(owner, service):
            return service
    return None


def _is_policy(webhook: Webhook) -> bool:
    """Whether it guards the cluster at large, rather than an operator's own kinds."""
    return webhook.covers("v1", "pods", ["CREATE"])


def _is_created_too_early(configuration: Manifest, manifest: Manifest) -> bool:
    if manifest.is_hook:
        return False
    if configuration.is_hook:
        return "pre-install" in read_hook(configuration).events
    return is_installed_after_webhooks(manifest.kind)


def _is_deleted_too_late(configuration: Manifest, manifest: Manifest) -> bool:
    if manifest.is_hook or is_kept(manifest):
        return False
    # An uninstall leaves a hook in place, so such a configuration outlasts every kind.
    return is_deleted_between_service_and("~" if configuration.is_hook else configuration.kind, manifest.kind)


def _install_finding(context: CheckContext, owner: Manifest, webhook: Webhook, early: Sequence[Manifest]) -> Finding:
    message = (
        f"the install fails: Helm sends {listing(early)} to the fail-closed webhook {webhook.name} before its pods run;"
        " this assumes a first install, with the webhook in the same release"
    )
    if _is_policy(webhook):  # that is not ours to open
        return Finding(owner, f"{message}; install those objects in a later release", is_proven=False)
    fix = step_for(context, owner, "webhook", {"name": webhook.name, "failurePolicy": "Ignore"})
    return Finding(owner, message, fix, is_proven=False)


def _uninstall_finding(context: CheckContext, owner: Manifest, webhook: Webhook, late: Sequence[Manifest]) -> Finding:
    message = (
        f"the uninstall fails: Helm deletes the Service of the fail-closed webhook {webhook.name}, which must then"
        f" allow the deletion of {listing(late)}; this assumes Helm 3, with the webhook in the same release"
    )
    return Finding(owner, message, _narrowing_step(context, owner, webhook, late), is_proven=False)


def _narrowing_step(context: CheckContext, owner: Manifest, webhook: Webhook, late: Sequence[Manifest]) -> Map | None:
    """Exempts the objects' namespaces or, once only cluster-scoped ones are left, limits the rules' scope."""
    if namespaces := sorted({manifest.namespace for manifest in late if manifest.namespace}):
        return step_for(context, owner, "webhook", {"name": webhook.name, "exemptNamespaces": namespaces})
    if any(manifest.namespace is None for manifest in late):
        return None
    scopes = {}
    for index, entry in enumerate(get_maps(owner.data, "webhooks")):
        for position, rule in enumerate(get_maps(entry, "rules") if entry.get("name") == webhook.name else ()):
            if {"DELETE", "*"} & set(get_texts(rule, "operations")):
                scopes[format_path(("webhooks", index, "rules", position, "scope"))] = "Namespaced"
    return step_for(context, owner, "fields", {"set": scopes}) if scopes else None
