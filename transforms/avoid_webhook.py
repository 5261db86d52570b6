from collections.abc import Hashable, Sequence
from itertools import chain
from typing import Annotated

from postrender.api import File, Parsed, Pod, Resource, StepError, Stream, Target, Transform, ensure_map, targets_for
from postrender.data import globs
from postrender.edits.label_renaming import Relabeling
from postrender.edits.opt_outs import SAMPLE_SUFFIX, LabelChanges, PodSelectors, find_label_changes
from postrender.kube.admission import (
    WRITES,
    Assumption,
    Namespaces,
    Webhook,
    pod_request,
    webhooks_in,
    workload_request,
)
from postrender.kube.names import label_value
from postrender.kube.resource import resources_in
from postrender.yamltext.embedded import read_all


def _suffix(text: str) -> str:
    try:
        label_value(f"a{text or '-'}")
    except StepError as error:
        raise StepError(f"{text!r} cannot end a label's value", *error.hints) from None
    return text


def _saved(file: File) -> list[Resource]:
    resources = resources_in(read_all(file.content, file.name))
    if not [webhook for resource in resources for webhook in webhooks_in(resource)]:
        hint = "save them with 'kubectl get mutatingwebhookconfigurations,validatingwebhookconfigurations -o yaml'"
        raise StepError(f"{file.name} holds no webhook", hint)
    return resources


class AvoidWebhook(Transform):
    """Take the pods of the matched workloads out of a webhook's reach.

    If the webhook's object selector offers an opt-out label, that goes on the pod template, since it changes no
    selector. Otherwise the label that the webhook selects is renamed, as by relabel, which needs a suffix. The selector
    is then evaluated again, and the step fails if no label can do it. Pods that the webhook does not reach stay as they
    are, and count. matchConditions, and selectors on the labels of a Namespace that is not at hand, count as matching.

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
    file: Annotated[Sequence[Resource], Parsed(File, _saved)] = ()
    suffix: Annotated[str, Parsed(str, _suffix)] = ""

    def targets(self) -> Sequence[Target]:
        return targets_for("webhook", self.name)

    def prepare(self, stream: Stream) -> None:
        self._find_webhooks(stream)
        self._escapes: dict[Hashable, list[LabelChanges]] = {}
        self._relabeling = Relabeling()
        if not self._webhooks:
            return
        selectors = PodSelectors(stream)
        for resource in stream:
            if stream.selects(resource) and (pods := resource.pods()):
                self._escapes[resource.serial] = [self._escape(pod, selectors) for pod in pods]
        if any(escape.renames for escapes in self._escapes.values() for escape in escapes):
            for resource in stream:
                escapes = self._escapes.get(resource.serial, ())
                self._relabeling.survey(resource, dict(pair for escape in escapes for pair in escape.renames.items()))
            self._relabeling.plan()

    def apply(self, resource: Resource) -> bool:
        while self._unreported:
            resource.record_found("webhook", self._unreported.pop())
        return resource.serial in self._escapes

    def update_references(self, resource: Resource) -> None:
        self._relabeling.apply(resource)
        if resource.serial not in self._escapes:
            return
        for pod, escape in zip(resource.pods(), self._escapes[resource.serial], strict=True):
            if escape.opt_outs:
                ensure_map(pod.metadata, "labels").update(escape.opt_outs)
        for webhook in self._webhooks:
            if webhook.intercepts(workload_request(resource), self._namespaces) is not None:
                resource.warn(f"its pods are out of reach, but {webhook.name} still sees the {resource.kind} itself")

    def _find_webhooks(self, stream: Stream) -> None:
        self._namespaces = Namespaces(chain(self.file, stream))
        configurations: dict[Hashable, list[Webhook]] = {}
        for resource in chain(self.file, stream):  # the stream is what the cluster will hold, so it comes last
            if webhooks := webhooks_in(resource):
                configurations[resource.kind, resource.name] = webhooks
        known = list(chain.from_iterable(configurations.values()))
        self._webhooks = [webhook for webhook in known if globs.matches(self.name, webhook.name)]
        self._unreported = [webhook.name for webhook in known]

    def _escape(self, pod: Pod, selectors: PodSelectors) -> LabelChanges:
        request = pod_request(pod, (*WRITES, "DELETE"))
        if any(Assumption.NAME in (webhook.intercepts(request, self._namespaces) or ()) for webhook in self._webhooks):
            raise StepError(
                "it states no namespace, and whether the webhook reaches it depends on that",
                "give the release's namespace with -n",
            )
        escape = find_label_changes(request, self._webhooks, self._namespaces, selectors, self.suffix or SAMPLE_SUFFIX)
        if isinstance(escape, Webhook):
            raise StepError(
                f"no label takes its pods out of the reach of {escape.name}",
                "narrow the webhook itself, as the webhook transform does with exemptNamespaces or exemptLabel",
            )
        for old, new in escape.renames.items() if not self.suffix else ():
            raise StepError(
                f"the webhook selects {'='.join(old)} and offers no opt-out label, so a selector would have to change",
                f"to accept that, add 'suffix: {SAMPLE_SUFFIX}', or use the step "
                f"relabel: {{from: {'='.join(old)}, to: {'='.join(new)}}}",
            )
        return escape
