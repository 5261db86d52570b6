from collections.abc import Sequence
from typing import Annotated, Literal

from postrender.api import Parsed, Resource, StepError, Target, Transform, ensure_map, get_maps, get_text, targets_for
from postrender.data import globs
from postrender.data.access import Map, get_list, get_map
from postrender.kube.admission import is_configuration
from postrender.kube.names import NAME_LABEL, label, namespace_name, qualified_name
from postrender.kube.selectors import Term, is_plain, read_selector


def _exemption(text: str) -> Term:
    if "=" not in text:
        return Term(qualified_name(text), "DoesNotExist")
    key, value = label(text)
    return Term(key, "NotIn", (value,))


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
    exempt_namespaces: Sequence[Annotated[str, Parsed(str, namespace_name)]] = ()
    exempt_label: Sequence[Annotated[Term, Parsed(str, _exemption)]] = ()
    failure_policy: Literal["Fail", "Ignore"] | None = None

    def targets(self) -> Sequence[Target]:
        return targets_for("webhook", self.name)

    def apply(self, resource: Resource) -> bool:
        found = False
        for webhook in get_maps(resource.data, "webhooks") if is_configuration(resource) else ():
            resource.record_found("webhook", get_text(webhook, "name"))
            if self.name is None or globs.matches(self.name, get_text(webhook, "name")):
                found = True
                for namespace in self.exempt_namespaces:
                    _narrow(webhook, "namespaceSelector", Term(NAME_LABEL, "NotIn", (namespace,)))
                for term in self.exempt_label:
                    _narrow(webhook, "objectSelector", term)
                if self.failure_policy:
                    webhook["failurePolicy"] = self.failure_policy
        return found


def _narrow(webhook: Map, field: str, wanted: Term) -> None:
    """Adds a term with at most one value, unless one that is there implies it."""
    if is_plain(get_map(webhook, field)):
        raise StepError(f"a webhook's {field} has neither matchLabels nor matchExpressions", "fix the manifest")
    for key, operator, values in read_selector(webhook, field):
        is_listed = operator == "NotIn" and wanted.values and wanted.values[0] in values
        if key == wanted.key and (operator == "DoesNotExist" or is_listed):
            return
    selector = ensure_map(webhook, field)
    selector["matchExpressions"] = expressions = get_maps(selector, "matchExpressions")
    term = {"key": wanted.key, "operator": wanted.operator}
    entry: Map | None = next((entry for entry in expressions if term.items() <= entry.items()), None)
    if entry is None:
        expressions.append(entry := dict(term))
    if wanted.values:
        entry["values"] = [*get_list(entry, "values"), *wanted.values]
