from postrender.api import Resource, Stream, Transform
from postrender.edits.kustomize.kustomize_references import Renames


class FollowRenames(Transform):
    """Update references to what earlier steps renamed or moved, as kustomize does when a build ends.

    `postrender import` writes it. It knows only kustomize's fields, all in Kubernetes' own kinds. The rename and
    namespace transforms need no such step, and know many more.

    Example:
        steps:
          - {fields: {set: {metadata.name: robot}}, match: {kind: ServiceAccount}}
          - followRenames: {}
        ---
        apiVersion: v1
        kind: ServiceAccount
        metadata: {name: web}
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          serviceAccountName: web
    """

    def prepare(self, stream: Stream) -> None:
        self._renames = Renames(stream)

    def apply(self, resource: Resource) -> bool:
        self._renames.update_references(resource)
        return True
