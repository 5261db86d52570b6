"""Writes the `target` of a kustomize patch so that it selects one resource of the stream and no other."""

import re
from collections.abc import Hashable

from postrender.engine.document import Document
from postrender.errors import Error
from postrender.kube.identity import IdentityIndex, ResourceId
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
        self._serials: IdentityIndex[Hashable] = IdentityIndex()

    def add_document(self, document: Document) -> None:
        """Records the identities that a document's resources have after the steps."""
        for entry in document.entries:
            # A CRD's name is unique by rule, and parsing them all would take most of the run.
            if entry.kind != "CustomResourceDefinition":
                self.add(stated_id(entry), entry.serial)

    def add(self, identity: ResourceId, serial: Hashable) -> None:
        self._serials.add(identity, serial)

    def target(self, identity: ResourceId, serial: Hashable) -> dict[str, str]:
        """Returns the target. It names no version, so it still fits after a chart has moved to a newer one."""
        if not (identity.name and identity.kind):
            raise Error(f"cannot export {identity}: a patch needs a kind and a name", "exclude it from the steps")
        with_same_name = self._serials.with_name(identity.kind, identity.name)
        others = [other for other, other_serial in with_same_name if other_serial != serial]
        others_in_group = [other for other in others if other.group == identity.group]
        if any(_effective_namespace(other) == _effective_namespace(identity) for other in others_in_group):
            raise Error(
                f"cannot export {identity}: another resource has or gets the same kind, namespace and name",
                "kustomize cannot tell them apart; if one is a Helm hook, render with --no-hooks",
            )

        # Each field is a regular expression, and one that is left out selects anything.
        target = {}
        if identity.group:
            target["group"] = identity.group
        elif any(other.group for other in others):
            target["group"] = _CORE_GROUP_ONLY
        target["kind"] = identity.kind
        target["name"] = _REGEX_CHARACTER.sub(r"\\\g<0>", identity.name)
        if identity.namespace or others_in_group:
            target["namespace"] = _effective_namespace(identity)
        return target


def _effective_namespace(identity: ResourceId) -> str:
    return identity.namespace or _DEFAULT_NAMESPACE
