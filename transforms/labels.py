from collections.abc import Mapping, Sequence
from typing import Annotated

from postrender.api import Parsed, Resource, StepError, Transform
from postrender.edits.metadata import Place, edit_metadata
from postrender.kube.names import label_value, qualified_name
from postrender.kube.selectors import read_selector


class Labels(Transform):
    """Set or remove labels, on objects or on their pod templates.

    It never touches a selector or volumeClaimTemplates. It fails rather than cut pods off from their workload's
    selector: that is a job for relabel.

    Options:
        set: Keys and values. A value is written as a string, as typed.
        remove: Globs on keys.
        at: Without it, set works on the object, since a changed template restarts pods, and remove works on both.

    Example:
        labels: {set: {team: net, version: 1.10}}
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: settings
          labels:
            app: web  # from the chart
    """

    needs_any = ("set", "remove")
    miss_reason = "no pods"

    set: Mapping[Annotated[str, Parsed(str, qualified_name)], Annotated[str, Parsed(str, label_value)]] = {}
    remove: Sequence[str] = ()
    at: Place | None = None

    def apply(self, resource: Resource) -> bool:
        touches_pods = self.at != "object" and bool(self.at or self.remove)
        before = [(pod, pod.labels) for pod in resource.pods()] if touches_pods else []
        if self.at == "pod" and not before:
            return False
        found = edit_metadata(resource, "labels", self.set, self.remove, self.at)
        for pod, old in before:
            new = pod.labels
            has_selector = new != old and isinstance(pod.owner_spec.get("selector"), dict)
            for term in read_selector(pod.owner_spec, "selector") if has_selector else ():
                if term.holds(old) and not term.holds(new):
                    label = f"{term.key}={old.get(term.key, 'OLD')}"
                    raise StepError(
                        f"its selector needs the pods' label {term.key} as it is",
                        f"use 'at: object', or change the selectors too with "
                        f"relabel: {{from: {label}, to: {term.key}={new.get(term.key, 'NEW')}}}",
                    )
        return found
