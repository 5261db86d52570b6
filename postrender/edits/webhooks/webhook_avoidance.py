"""Plans and applies, across a stream, the label changes that take pods out of the reach of webhooks."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain

from postrender.data import globs
from postrender.data.access import ensure_map
from postrender.edits.moves.label_renaming import Relabeling
from postrender.edits.webhooks.opt_outs import SAMPLE_SUFFIX, LabelChanges, PodSelectors, find_label_changes
from postrender.errors import StepError
from postrender.kube.identity import ResourceId, UnknownNamespaceError
from postrender.kube.names import Label, label_value
from postrender.kube.pod_templates import Pod
from postrender.kube.resource import Resource, resources_in
from postrender.kube.webhooks.admission import Assumption, Namespaces, Webhook, webhooks_in
from postrender.kube.webhooks.requests import WRITES, object_request, pod_request
from postrender.yamltext.embedded import read_all


def parse_suffix(text: str) -> str:
    """Returns `text` if a label's value can end with it."""
    try:
        label_value("a" + (text or "-"))  # "-" is invalid, which refuses an empty suffix
    except StepError as error:
        raise StepError(f"{text!r} cannot end a label's value", *error.hints) from None
    return text


def read_saved_webhooks(content: bytes, file_name: str) -> list[Resource]:
    """Returns the objects in a file that was saved from a cluster. It must contain a webhook."""
    resources = resources_in(read_all(content, file_name))
    # All are read, so that a malformed one fails here, where the file is known.
    webhooks = [webhook for resource in resources for webhook in webhooks_in(resource)]
    if not webhooks:
        hint = "save them with 'kubectl get mutatingwebhookconfigurations,validatingwebhookconfigurations -o yaml'"
        raise StepError(f"{file_name} contains no webhook", hint)
    return resources


class WebhookAvoidance:
    """Call `plan` once, then `apply` for every resource. The stream is read several times."""

    def __init__(
        self, patterns: Sequence[str], suffix: str, saved: Sequence[Resource], stream: Iterable[Resource]
    ) -> None:
        self._suffix = suffix
        self._namespaces = Namespaces(chain(saved, stream))
        known = _current_webhooks(chain(saved, stream))
        self.known_names = [webhook.name for webhook in known]
        self._webhooks = [webhook for webhook in known if globs.matches(patterns, webhook.name)]
        self._changes: dict[Hashable, list[LabelChanges]] = {}  # by a workload's serial, one for each of its pods
        self._relabeling = Relabeling()

    def plan(self, stream: Iterable[Resource], is_selected: Callable[[Resource], bool]) -> None:
        """Decides on the labels of each selected workload. Raises StepError if none can do it."""
        if not self._webhooks:
            return
        selectors = PodSelectors(stream)
        renames: dict[Hashable, dict[Label, Label]] = {}
        for resource in stream:
            if not is_selected(resource):
                continue
            for pod in resource.pods():
                changes = self._changes_for(pod, selectors)
                self._changes.setdefault(resource.serial, []).append(changes)
                renames.setdefault(resource.serial, {}).update(changes.renames)
        if any(renames.values()):
            for resource in stream:
                self._relabeling.add(resource, renames.get(resource.serial, {}))
            self._relabeling.plan()

    def covers(self, resource: Resource) -> bool:
        """Whether this is one of the planned workloads, even if it needs no change."""
        return resource.serial in self._changes

    def apply(self, resource: Resource) -> None:
        self._relabeling.apply(resource)
        if not self.covers(resource):
            return
        for pod, changes in zip(resource.pods(), self._changes[resource.serial], strict=True):
            if changes.opt_outs:
                ensure_map(pod.metadata, "labels").update(changes.opt_outs)
        request = object_request(resource)
        for webhook in self._webhooks:
            if webhook.intercepts(request, self._namespaces) is not None:
                message = f"its pods are out of reach, but {webhook.name} still sees the {resource.kind} itself"
                resource.warn(message, "edit-left-out")

    def _changes_for(self, pod: Pod, selectors: PodSelectors) -> LabelChanges:
        request = pod_request(pod, (*WRITES, "DELETE"))
        for webhook in self._webhooks:
            assumptions = webhook.intercepts(request, self._namespaces)
            if assumptions and Assumption.NAME in assumptions:
                raise UnknownNamespaceError(
                    "it states no namespace, and whether the webhook reaches it depends on that"
                )
        result = find_label_changes(request, self._webhooks, self._namespaces, selectors, self._suffix or SAMPLE_SUFFIX)
        if isinstance(result, Webhook):
            raise StepError(
                f"no label takes its pods out of the reach of {result.name}",
                "narrow the webhook itself, as the webhook transform does with exemptNamespaces or exemptLabel",
            )
        if result.renames and not self._suffix:
            old_label, new_label = next(iter(result.renames.items()))
            old, new = "=".join(old_label), "=".join(new_label)
            raise StepError(
                f"the webhook selects {old} and offers no opt-out label, so a selector would have to change",
                f"to accept that, add 'suffix: {SAMPLE_SUFFIX}', or use the step relabel: {{from: {old}, to: {new}}}",
            )
        return result


def _current_webhooks(resources: Iterable[Resource]) -> list[Webhook]:
    """The webhooks that a cluster has after these resources are applied in order."""
    configurations: dict[ResourceId, list[Webhook]] = {}
    for resource in resources:
        if webhooks := webhooks_in(resource):
            # In the cluster, a Helm hook replaces the ordinary object of its name.
            configurations[resource.id._replace(is_hook=False)] = webhooks
    return list(chain.from_iterable(configurations.values()))
