from collections.abc import Mapping, Sequence
from typing import Annotated

from postrender.api import Parsed, Resource, Transform
from postrender.edits.metadata import Place, edit_labels, parse_label_key, parse_label_value

LabelKey = Annotated[str, Parsed(str, parse_label_key)]
LabelValue = Annotated[str, Parsed(str, parse_label_value)]


class Labels(Transform):
    """Set or remove labels, on objects or on their pod templates.

    It never touches a selector or volumeClaimTemplates. It fails rather than cut pods off from their workload's
    selector: that is a job for relabel.

    Options:
        set: Keys and values. A value is written as a string, as typed.
        remove: Globs on keys.
        at: both is the object and its pods, and all adds a CronJob's job template. Without it, set works on the
            object, since a changed template restarts pods, and remove works on all.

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

    set: Mapping[LabelKey, LabelValue] = {}
    remove: Sequence[str] = ()
    at: Place | None = None

    def apply(self, resource: Resource) -> bool:
        return edit_labels(resource, self.set, self.remove, self.at)

    def _edited_fields(self) -> list[str]:
        return ["labels"]
