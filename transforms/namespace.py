from typing import Annotated

from postrender.api import Parsed, Resource, ResourceId, StepError, Stream, Transform, ensure_map, get_map
from postrender.edits.metadata import parse_namespace
from postrender.edits.namespace_moves import NamespaceMoves


class Namespace(Transform):
    """Move resources to a namespace. Cluster-scoped kinds are skipped, also those of CRDs in the stream.

    References to the moved objects follow, in matched resources or not: the subjects of role bindings, the Services
    of webhooks, APIServices and conversions, cert-manager's CA annotations and DNS names, the namespaces that monitors
    look in, and other fields that give a name, a namespace and a kind. References to anything else stay. So does a
    Service's host name inside text, with a warning.

    Options:
        set: The namespace.
        onlyMissing: Move only the resources that state no namespace.

    Example:
        namespace: {set: shop}
        ---
        apiVersion: v1
        kind: ServiceAccount
        metadata: {name: web, namespace: default}
        ---
        apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: {name: web}
        subjects:
        - {kind: ServiceAccount, name: web, namespace: default}
    """

    miss_reason = "a cluster-scoped kind"

    set: Annotated[str, Parsed(str, parse_namespace)]
    only_missing: bool = False

    def prepare(self, stream: Stream) -> None:
        self._moves = NamespaceMoves(self.set)
        origins: dict[ResourceId, str] = {}  # by the identity after the move
        for resource in stream:
            if resource.is_cluster_scoped:
                continue
            moves = stream.selects(resource) and self._should_move(resource)
            self._moves.note(resource, moves)
            origin = resource.namespace
            if origin and resource.name and (moves or origin == self.set):
                identity = resource.id._replace(namespace=self.set)
                if origins.setdefault(identity, origin) != origin:
                    raise StepError(
                        f"it and one of the same name from {origins[identity]} would become one object in {self.set}",
                        "exclude, rename or drop one of them",
                    )

    def apply(self, resource: Resource) -> bool:
        if resource.is_cluster_scoped:
            return False
        if self._should_move(resource):
            ensure_map(resource.data, "metadata")["namespace"] = self.set
        return True

    def update_references(self, resource: Resource) -> None:
        self._moves.update_references(resource)

    def _should_move(self, resource: Resource) -> bool:
        if self.only_missing:
            return not get_map(resource.data, "metadata").get("namespace")
        return True
