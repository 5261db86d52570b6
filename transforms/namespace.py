from typing import Annotated

from postrender.api import Parsed, Resource, Stream, Transform, ensure_map
from postrender.edits.metadata import parse_namespace
from postrender.edits.moves.namespace_moves import NamespaceMoves


class Namespace(Transform):
    """Move resources to a namespace. Cluster-scoped kinds are skipped, also those of CRDs in the stream.

    References to the moved objects follow, in matched resources or not. So do the namespaces in which a monitor or a
    policy looks for moved pods, and a webhook's exemption of its own namespace (kube-system stays beside the new
    one). References to anything else stay. A host name follows in the fields that are known to have one; in other
    text it gets a warning, as the old namespace does. A RoleBinding stays with a Role of the cluster's own.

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
        roles = {(resource.namespace, resource.name) for resource in stream if resource.kind == "Role"}
        self._moves = NamespaceMoves(self.set, roles)
        for resource in stream:
            is_selected = not resource.is_cluster_scoped and stream.selects(resource) and self._should_move(resource)
            self._moves.add(resource, is_selected)

    def apply(self, resource: Resource) -> bool:
        if resource.is_cluster_scoped:
            return False
        if resource.namespace == self.set and not resource.stated_namespace:  # it is there by -n alone
            ensure_map(resource.data, "metadata")["namespace"] = self.set
        return True

    def update_references(self, resource: Resource) -> None:
        self._moves.apply(resource)

    def _should_move(self, resource: Resource) -> bool:
        return not (self.only_missing and resource.stated_namespace)
