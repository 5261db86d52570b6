from collections.abc import Mapping, Sequence
from typing import Annotated

from postrender.api import Parsed, Resource, Transform
from postrender.edits.metadata import Place, edit_annotations, parse_annotation_key


class Annotations(Transform):
    """Set or remove annotations, on objects or on their pod templates.

    Options:
        set: Keys and values. A value is written as a string, as typed.
        remove: Globs on keys. No glob removes Helm's or kustomize's bookkeeping; name such a key in full.
        at: both is the object and its pods, and all adds a CronJob's job template. Without it, set works on the
            object, since a changed template restarts pods, and remove works on all.

    Example:
        annotations: {set: {prometheus.io/port: 9090}, remove: [example.com/*]}
        ---
        apiVersion: v1
        kind: Service
        metadata:
          name: web
          annotations:
            example.com/owner: shop
    """

    needs_any = ("set", "remove")
    miss_reason = "no pods"

    set: Mapping[Annotated[str, Parsed(str, parse_annotation_key)], str] = {}
    remove: Sequence[str] = ()
    at: Place | None = None

    def apply(self, resource: Resource) -> bool:
        return edit_annotations(resource, self.set, self.remove, self.at)
