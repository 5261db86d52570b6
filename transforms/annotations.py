from collections.abc import Mapping, Sequence
from typing import Annotated

from postrender.api import Parsed, Resource, StepError, Transform
from postrender.data.access import get_text_map
from postrender.edits.metadata import Place, edit_metadata
from postrender.kube.names import annotation_key

_MOST_BYTES = 256 * 1024


class Annotations(Transform):
    """Set or remove annotations, on objects or on their pod templates.

    Options:
        set: Keys and values. A value is written as a string, as typed.
        remove: Globs on keys. No glob removes Helm's or kustomize's bookkeeping; name such a key in full.
        at: Without it, set works on the object, since a changed template restarts pods, and remove works on both.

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

    set: Mapping[Annotated[str, Parsed(str, annotation_key)], str] = {}
    remove: Sequence[str] = ()
    at: Place | None = None

    def apply(self, resource: Resource) -> bool:
        if self.at == "pod" and not resource.pods():
            return False
        found = edit_metadata(resource, "annotations", self.set, self.remove, self.at)
        places = [resource.annotations] if self.at != "pod" else []
        if self.at in ("pod", "both"):
            places += [get_text_map(pod.template["metadata"], "annotations") for pod in resource.pods()]
        for entries in places if self.set else ():
            if len("".join([*entries, *entries.values()]).encode(errors="replace")) > _MOST_BYTES:
                raise StepError("its annotations would pass the API server's limit of 256 KiB", "use a ConfigMap")
        return found
