"""Plans a move to another namespace, with the places that name the old namespace rather than an object in it."""

from collections.abc import Sequence

from postrender.data.access import get_map, get_text, path_of, peek
from postrender.data.values import Path
from postrender.edits.moves.identity_changes import Change, IdentityChanges
from postrender.errors import StepError
from postrender.kube.identity import ResourceId, UnknownNamespaceError
from postrender.kube.kinds import SYSTEM_NAMESPACES
from postrender.kube.references.reference_search import Reference
from postrender.kube.references.selector_fields import SelectorField, find_selectors
from postrender.kube.references.selector_targets import SelectorTargets
from postrender.kube.resource import Resource
from postrender.kube.selectors import Term, read_selector


class NamespaceMoves:
    """Call `add` for every resource of the stream, then `apply` for every one. None is the unknown namespace."""

    def __init__(self, target: str, stream_roles: set[tuple[str | None, str]]) -> None:
        """`stream_roles` has the namespace and name of each Role in the stream."""
        self._target = target
        self._stream_roles = stream_roles
        self._changes = IdentityChanges()
        self._selectable: SelectorTargets[bool] = SelectorTargets()  # whether each moves
        self._origins: dict[ResourceId, str] = {}  # by the identity after the move
        self._default_accounts: set[Change] = set()
        self._pods_leave: set[str | None] = set()
        self._pods_stay: set[str | None] = set()

    def add(self, resource: Resource, is_selected: bool) -> None:
        old = new = resource.id
        if is_selected and old.namespace != "" and not self._stays_with_role(resource):
            new = old._replace(namespace=self._target)
        if old.namespace and old.name and new.namespace == self._target:
            origin = self._origins.setdefault(new, old.namespace)
            if origin != old.namespace:
                raise StepError(
                    f"it and one of the same name from {origin} would become one object in {self._target}",
                    "exclude, rename or drop one of them",
                )
        self._changes.add(resource, new)
        self._selectable.add(resource, old.name, old.namespace, new != old)
        for pod in resource.pods():
            (self._pods_stay if new == old else self._pods_leave).add(old.namespace)
            spec = pod.template["spec"]
            if (spec.get("serviceAccountName") or spec.get("serviceAccount") or "default") == "default":
                self._add_default_account(old.namespace, new.namespace)

    def _stays_with_role(self, resource: Resource) -> bool:
        """Whether it binds a Role of the cluster's own, which no other namespace has."""
        if resource.kind != "RoleBinding" or resource.namespace in (None, "default", self._target):
            return False
        role = get_map(resource.data, "roleRef")
        is_outside = (
            role.get("kind") == "Role" and (resource.namespace, get_text(role, "name")) not in self._stream_roles
        )
        return is_outside and (
            resource.namespace in SYSTEM_NAMESPACES or str(resource.namespace).startswith("openshift")
        )

    def apply(self, resource: Resource) -> None:
        references = self._changes.apply(resource)
        # From the end, since an entry may be put into a list.
        namespaces = [reference for reference in reversed(references) if reference.kind == "Namespace"]
        if resource.kind.endswith("WebhookConfiguration"):
            self._follow_exemptions(resource, references, namespaces)
        if namespaces:
            for field in list(find_selectors(resource)):
                self._follow_selector(resource, field, namespaces)

        change = self._changes.changed.get(resource.serial)
        origin = change.old.namespace if change else None
        if origin in SYSTEM_NAMESPACES - {"default"} and self._pods_leave and origin not in self._pods_leave:
            resource.warn(
                f"it was in {origin}, apart from the workloads, and may work only there; if so, exclude it",
                "system-namespace",
            )

    def _add_default_account(self, old: str | None, new: str | None) -> None:
        change = Change(*(ResourceId("", "ServiceAccount", namespace, "default") for namespace in (old, new)))
        if change not in self._default_accounts:
            self._default_accounts.add(change)
            self._changes.add_implied(change)

    def _follow_exemptions(
        self, resource: Resource, references: Sequence[Reference], namespaces: Sequence[Reference]
    ) -> None:
        """A webhook that spared the namespace of its Service must spare the new one, or it locks its own pods out."""
        origins = {}  # by the path of the webhook
        for reference in references:
            changes, _ = self._changes.meant_by(reference)
            if reference.kind == "Service" and any(change.new.namespace == self._target for change in changes):
                origins[reference.path[:2]] = reference.namespace
        for reference in namespaces:
            old = reference.name
            if origins.get(reference.path[:2]) == old != self._target and _is_exclusion(resource, reference.path):
                self._name_target(resource, reference.path, keep=old in SYSTEM_NAMESPACES or old in self._pods_stay)

    def _follow_selector(self, resource: Resource, field: SelectorField, namespaces: Sequence[Reference]) -> None:
        """A selector that lists namespaces must look where the pods or Services that it picked have gone."""
        if field.owns or field.target not in ("Pod", "Service") or not isinstance(field.parent, dict):
            return
        terms = read_selector(field.parent, str(field.key))
        if not (terms or resource.kind.endswith("Monitor")):
            return  # it means the namespace as a whole, with what the stream does not show
        start = path_of(field.parent, resource.data) or ()
        for reference in namespaces:
            if reference.path[: len(start)] != start or _is_exclusion(resource, reference.path):
                continue
            moves = set(self._selectable.selected(field.target, reference.name, terms))
            is_list = isinstance(reference.path[-1], int)
            if True in moves and (is_list or False not in moves):
                self._name_target(resource, reference.path, keep=False in moves)
            elif not moves and resource.kind.endswith("Monitor") and self._target not in field.scope.names:
                self._require_known_namespace(field.target, terms, reference.name)

    def _require_known_namespace(self, kind: str, terms: Sequence[Term], namespace: str) -> None:
        if any(self._selectable.selected(kind, None, terms)):
            raise UnknownNamespaceError(
                f"it looks in {namespace}, where a moved {kind} that states no namespace may have been"
            )

    def _name_target(self, resource: Resource, path: Path, keep: bool) -> None:
        """Puts the new namespace in place of the one at `path`, or with `keep` after it."""
        parent, place = peek(resource.data, *path[:-1]), path[-1]
        if isinstance(place, str):
            parent[place] = self._target
            return
        kept = [parent[place]] if keep else []
        parent[place : place + 1] = kept if self._target in parent else [*kept, self._target]


def _is_exclusion(resource: Resource, path: Path) -> bool:
    """Whether the value at `path` is one of an expression with NotIn."""
    return bool(peek(resource.data, *path[:-2], "operator") == "NotIn")
