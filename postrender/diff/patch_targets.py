"""Writes the `target` of a kustomize patch so that it selects one resource of the stream and no other."""

import re
from collections.abc import Hashable, Iterable

from postrender.engine.document import Document
from postrender.errors import Error
from postrender.kube.identity import ResourceId
from postrender.kube.resource import Resource

_REGEX_CHARACTER = re.compile(r"[\\.+*?()|\[\]{}^$]")
_CORE_GROUP_ONLY = "^$"
_DEFAULT_NAMESPACE = "default"  # to kustomize, a resource that states no namespace is in this one


def stated_id(resource: Resource) -> ResourceId:
    """Returns the identity with only the namespace that the resource states, since kustomize does not know of -n."""
    namespace = resource.stated_namespace or None
    return ResourceId(resource.group, resource.kind, namespace, resource.name, resource.is_hook)


class PatchTargets:
    """Knows each resource's identity before the steps and after them, since a target selects by either."""

    def __init__(self) -> None:
        # By kind and name, then by group, then by namespace.
        self._serials: dict[tuple[str, str], dict[str, dict[str, set[Hashable]]]] = {}

    def add_document(self, document: Document) -> None:
        """Records the identities that a document's resources have after the steps."""
        for entry in document.entries:
            # A CRD's name is unique by rule, and parsing them all would take most of the run.
            if entry.kind != "CustomResourceDefinition":
                self.add(stated_id(entry), entry.serial)

    def add(self, identity: ResourceId, serial: Hashable) -> None:
        by_group = self._serials.setdefault((identity.kind, identity.name), {})
        by_group.setdefault(identity.group, {}).setdefault(_effective_namespace(identity), set()).add(serial)

    def target(self, identity: ResourceId, serial: Hashable) -> dict[str, str]:
        """Returns the target. It names no version, so it still fits after a chart has moved to a newer one."""
        if not (identity.name and identity.kind):
            raise Error(f"cannot export {identity}: a patch needs a kind and a name", "exclude it from the steps")

        def has_others(sets: Iterable[set[Hashable]]) -> bool:
            return any(other != serial for serials in sets for other in serials)

        by_group = self._serials[identity.kind, identity.name]
        if has_others([by_group[identity.group][_effective_namespace(identity)]]):
            raise Error(
                f"cannot export {identity}: another resource has or gets the same kind, namespace and name",
                "kustomize cannot tell them apart; if one is a Helm hook, render with --no-hooks",
            )

        # Each field is a regular expression, and one that is left out selects anything.
        target = {}
        if identity.group:
            target["group"] = identity.group
        elif any(group and has_others(by_namespace.values()) for group, by_namespace in by_group.items()):
            target["group"] = _CORE_GROUP_ONLY
        target["kind"] = identity.kind
        target["name"] = _REGEX_CHARACTER.sub(r"\\\g<0>", identity.name)
        if identity.namespace or has_others(by_group[identity.group].values()):
            target["namespace"] = _effective_namespace(identity)
        return target


def _effective_namespace(identity: ResourceId) -> str:
    return identity.namespace or _DEFAULT_NAMESPACE
