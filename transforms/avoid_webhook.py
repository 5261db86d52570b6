from collections.abc import Sequence
from typing import Annotated

from postrender.api import File, Parsed, Resource, Stream, Target, Transform, targets_for
from postrender.edits.webhooks.webhook_avoidance import WebhookAvoidance, parse_suffix, read_saved_webhooks


def _read_file(file: File) -> list[Resource]:
    return read_saved_webhooks(file.content, file.name)


class AvoidWebhook(Transform):
    """Take the pods of the matched workloads out of a webhook's reach.

    If the webhook's object selector offers an opt-out label, that goes on the pod template, since it changes no
    selector. Otherwise the label that the webhook selects is renamed, as by relabel, which needs a suffix. The selector
    is then evaluated again, and the step fails if no label can do it. Pods that the webhook does not reach stay as they
    are, and count. matchConditions that cannot be decided, and selectors on the labels of a Namespace that is not at
    hand, count as matching.

    Options:
        name: Globs on the webhook's own name, not on its configuration's.
        file: Webhook configurations and Namespaces saved from the cluster. Those in the stream are read as well.
        suffix: The ending for a selected label's value, such as -own. A live workload must then be re-created.

    Example:
        avoidWebhook: {name: token.example.com}
        ---
        apiVersion: admissionregistration.k8s.io/v1
        kind: MutatingWebhookConfiguration
        metadata: {name: platform}
        webhooks:
        - name: token.example.com
          rules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]
          objectSelector:
            matchExpressions: [{key: example.com/skip, operator: DoesNotExist}]
        ---
        apiVersion: v1
        kind: Pod
        metadata:
          name: speaker
          labels:
            app: speaker
    """

    miss_reason = "no pods, or there is no such webhook"

    name: Sequence[str]
    file: Annotated[Sequence[Resource], Parsed(File, _read_file)] = ()
    suffix: Annotated[str, Parsed(str, parse_suffix)] = ""

    def targets(self) -> Sequence[Target]:
        return targets_for("webhook", self.name)

    def prepare(self, stream: Stream) -> None:
        self._avoidance = WebhookAvoidance(self.name, self.suffix, self.file, stream)
        self._avoidance.plan(stream, stream.selects)
        self._unreported = list(self._avoidance.known_names)

    def apply(self, resource: Resource) -> bool:
        # The webhooks belong to no selected resource, so the first one reports them all.
        while self._unreported:
            resource.record_found("webhook", self._unreported.pop())
        return self._avoidance.covers(resource)

    def update_references(self, resource: Resource) -> None:
        self._avoidance.apply(resource)
