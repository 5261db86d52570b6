from collections.abc import Sequence
from typing import Annotated, Literal

from postrender.api import Parsed, Resource, Target, Transform, get_text, matches_glob, targets_for
from postrender.edits.metadata import parse_namespace
from postrender.edits.webhooks.webhook_exemptions import (
    ExemptLabel,
    exempt_labels,
    exempt_namespaces,
    parse_exempt_label,
    webhook_entries,
)


class Webhook(Transform):
    """Narrow the admission webhooks in the stream, keeping the terms that their selectors have.

    An exemption is a hole in whatever the webhook enforces: anyone who can set the label, or create objects in the
    namespace, gets past it.

    Options:
        name: Globs on the webhook's own name, not on its configuration's. Without it, every webhook.
        exemptNamespaces: The names of namespaces that it must leave alone.
        exemptLabel: It must leave objects with this label alone: `key` for any value, or `key=value`.
        failurePolicy: What happens to a request when the webhook cannot be reached.

    Example:
        webhook: {name: gate.example.com, exemptNamespaces: [policy, kube-system]}
        ---
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata: {name: gate}
        webhooks:
        - name: gate.example.com
          failurePolicy: Fail
    """

    needs_any = ("exemptNamespaces", "exemptLabel", "failurePolicy")
    miss_reason = "no such webhook"

    name: Sequence[str] | None = None
    exempt_namespaces: Sequence[Annotated[str, Parsed(str, parse_namespace)]] = ()
    exempt_label: Sequence[Annotated[ExemptLabel, Parsed(str, parse_exempt_label)]] = ()
    failure_policy: Literal["Fail", "Ignore"] | None = None

    def targets(self) -> Sequence[Target]:
        return targets_for("webhook", self.name)

    def apply(self, resource: Resource) -> bool:
        found = False
        for webhook in webhook_entries(resource):
            name = get_text(webhook, "name")
            resource.record_found("webhook", name)
            if self.name is not None and not matches_glob(self.name, name):
                continue
            found = True
            exempt_namespaces(webhook, self.exempt_namespaces)
            exempt_labels(webhook, self.exempt_label)
            if self.failure_policy:
                webhook["failurePolicy"] = self.failure_policy
        return found
