from collections.abc import Mapping, Sequence

from postrender.api import PathOption, RawValue, Resource, Target, Transform
from postrender.edits.path_edits import PathEdits


class Fields(Transform):
    """Set, append to or remove fields by path, in any resource.

    A path is like `spec.ports[name=http].port`, `webhooks[*].failurePolicy`, `data["a.yaml"]`, `args[0]` or
    `verbs[=delete]`. Missing maps are created, but never a list entry: a path to set or append to that names one must
    find it. Where Kubernetes wants a string, a value is written as typed.

    Options:
        set: Paths and values. Each replaces the whole value, and removes the other members of a union. Paths must
            not overlap.
        append: Paths to lists, and the entries to add last. Equal entries are skipped.
        remove: Paths. Runs first. What is absent is no error. Removing by index removes again on a second run.
        within: The path of a string that contains YAML or JSON, to edit in place of the resource. A Secret's data is
            decoded and encoded again.

    Example:
        fields: {set: {"spec.ports[name=http].port": 8080}, remove: [spec.clusterIP]}
        ---
        apiVersion: v1
        kind: Service
        metadata: {name: web}
        spec:
          clusterIP: None
          ports:
          - name: http
            port: 80
    """

    needs_any = ("set", "append", "remove")
    miss_reason = "nothing at the step's paths"

    set: Mapping[PathOption, RawValue] = {}
    append: Mapping[PathOption, RawValue] = {}
    remove: Sequence[PathOption] = ()
    within: PathOption | None = None

    def validate(self) -> None:
        self._edits().check()

    def targets(self) -> Sequence[Target]:
        targets = [Target("path", path.text) for path in (*self.set, *self.append) if path.names_entry]
        if self.within:
            targets.append(Target("string", self.within.text, required=False))
        return targets

    def apply(self, resource: Resource) -> bool:
        return self._edits().apply(resource)

    def _edits(self) -> PathEdits:
        return PathEdits(self.set, self.append, self.remove, self.within)

    def _edited_fields(self) -> list[str] | None:
        return self._edits().outermost_fields()
