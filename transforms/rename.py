import re
from typing import Annotated

from postrender.api import Parsed, Resource, ResourceId, StepError, Stream, Transform, UnknownNamespaceError
from postrender.edits.moves.identity_changes import IdentityChanges

# The API server prescribes the names of the last two, and the first would move all that is in it.
_SPARED = ("Namespace", "CustomResourceDefinition", "APIService")


def _parse_name(text: str) -> str:
    if not re.fullmatch(r"[^\s/%]+", text):
        raise StepError(f"{text!r} cannot be a name or a part of one", "use lower-case letters, digits and '-'")
    return text


NamePart = Annotated[str, Parsed(str, _parse_name)]


class Rename(Transform):
    """Rename resources. References to them follow, in matched resources or not.

    Give one of the options. A name that has the prefix or suffix already stays. Without a `match`, Namespaces, CRDs
    and APIServices are spared; a Namespace that is renamed takes its resources along. Labels and selectors stay, but
    for those in which Kubernetes puts a name, such as job-name. An old name that is left in a flag or in other text
    gets a warning. Two resources that would get one identity are an error. In a live cluster a renamed resource is a
    new one, so a StatefulSet gets new, empty claims.

    Options:
        to: The new name.
        prefix: Text to put before the name.
        suffix: Text to put after the name.

    Example:
        {rename: {to: settings}, match: {kind: ConfigMap}}
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: web}
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers:
          - name: web
            envFrom:
            - configMapRef: {name: web}
    """

    miss_reason = "no name, or a kind that only a 'match' renames"
    needs_one = ("to", "prefix", "suffix")

    to: NamePart | None = None
    prefix: NamePart | None = None
    suffix: NamePart | None = None

    def prepare(self, stream: Stream) -> None:
        self._spared = () if stream.has_match else _SPARED
        self._changes = IdentityChanges()
        for resource in stream:
            is_namespace = (resource.group, resource.kind) == ("", "Namespace")
            if is_namespace and (name := self._new_name(resource, stream)) != resource.name:
                self._changes.renamed_namespaces[resource.name] = name

        origins: dict[ResourceId, ResourceId] = {}  # by the new identity
        for resource in stream:
            old = resource.id
            new = old._replace(name=self._new_name(resource, stream), namespace=self._new_namespace(old.namespace))
            if old.name and origins.setdefault(new, old) != old:
                raise StepError(f"it and {origins[new]} would both become {new}", "narrow the step's match")
            self._changes.add(resource, new)

    def apply(self, resource: Resource) -> bool:
        return bool(resource.name) and resource.kind not in self._spared

    def update_references(self, resource: Resource) -> None:
        self._changes.apply(resource)

    def _new_name(self, resource: Resource, stream: Stream) -> str:
        name = resource.name
        if not (self.apply(resource) and stream.selects(resource)):
            return name
        if self.prefix:
            return self.prefix + name.removeprefix(self.prefix)
        if self.suffix:
            return name.removesuffix(self.suffix) + self.suffix
        return self.to or name

    def _new_namespace(self, namespace: str | None) -> str | None:
        renamed = self._changes.renamed_namespaces
        if namespace is None and renamed:
            raise UnknownNamespaceError("it states no namespace, so it may be in a Namespace that is renamed")
        return renamed.get(namespace or "", namespace)
