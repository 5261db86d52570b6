from collections.abc import Hashable, Sequence
from typing import Annotated

from postrender.api import Parsed, Resource, StepError, Stream, Target, Transform
from postrender.edits.metadata import parse_label
from postrender.edits.moves.label_renaming import Relabeling

LabelOption = Annotated[tuple[str, str], Parsed(str, parse_label)]


class Relabel(Transform):
    """Rename a label, and make every selector in the stream select what it selected before.

    The label changes on the matched objects and their pod templates. Selectors follow, matched or not: those of
    workloads, Services, disruption budgets, network policies, pod affinity, topology spread, aggregated roles, the
    Prometheus operator's kinds and Istio's policies. Where a selector cannot say the same thing, the step fails.
    Webhook selectors, node selectors and selectors aimed at other namespaces stay. A live workload's selector is
    immutable, so it must be re-created.

    Options:
        from: The label as it is, written key=value.
        to: The label as it should be, written key=value. A resource that has it already counts for expect.

    Example:
        relabel: {from: app=machine, to: app=node-vm}
        ---
        apiVersion: v1
        kind: Pod
        metadata:
          name: machine
          labels: {app: machine}
        ---
        apiVersion: v1
        kind: Service
        metadata: {name: machine}
        spec:
          selector: {app: machine}
    """

    miss_reason = "neither label"

    from_: LabelOption
    to: LabelOption

    def validate(self) -> None:
        if self.from_ == self.to:
            raise StepError("'from' and 'to' are the same label")

    def targets(self) -> Sequence[Target]:
        return [Target("label", "=".join(self.from_), required=False)]

    def prepare(self, stream: Stream) -> None:
        self._relabeling = Relabeling()
        self._found: set[Hashable] = set()
        for resource in stream:
            renames = {self.from_: self.to} if stream.selects(resource) else {}
            if self._relabeling.add(resource, renames):
                self._found.add(resource.serial)
        self._relabeling.plan()

    def apply(self, resource: Resource) -> bool:
        if not self._found:
            # The step will miss, and its error suggests the nearest of these.
            for labels in (resource.labels, *(pod.labels for pod in resource.pods())):
                for key, value in labels.items():
                    resource.record_found("label", f"{key}={value}")
        return resource.serial in self._found

    def update_references(self, resource: Resource) -> None:
        self._relabeling.apply(resource)
