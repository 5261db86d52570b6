"""What a pod needs before it can start or finish, among the objects of its release."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from postrender.checks.context import CheckContext
from postrender.checks.manifest import Manifest
from postrender.data.access import get_maps, get_text, get_texts, peek
from postrender.kube import kinds
from postrender.kube.pod_templates import Pod
from postrender.kube.references import Reference, ReferenceTargets, find_references, pod_references

_POD_NEEDS = ("ServiceAccount", "Secret", "ConfigMap", "PersistentVolumeClaim", "PriorityClass", "RuntimeClass")
_BINDINGS = ("RoleBinding", "ClusterRoleBinding")
_HOST = r"(?P<name>[a-z][a-z0-9-]{0,62})(?:\.(?P<namespace>[a-z0-9-]{1,63})(?:\.svc[a-z.]{0,63})?)?"
# A host in a URL, before a port, or after the flag by which clients take one.
_DIALLED = (
    rf"(?:://|@){_HOST}(?![\w.@-]|:[^0-9])",
    rf"(?<![\w./-]){_HOST}:[0-9]{{2,5}}(?![\w.])",
    rf"(?:\s-h|\snc -[a-z]{{1,4}})\s{_HOST}(?![\w.-])",
)


class Need(NamedTuple):
    providers: list[Manifest]  # any of them will do
    assumption: str = ""


class Needs:
    def __init__(self, context: CheckContext) -> None:
        self._context = context
        self._providers: ReferenceTargets[Manifest] = ReferenceTargets()
        self._bindings: dict[tuple[str | None, str], list[Manifest]] = defaultdict(list)  # by service account
        for manifest in context.each(context.stream + context.saved):
            self._providers.add(manifest.id, manifest)
            if manifest.kind in _BINDINGS:
                for subject in get_maps(manifest.data, "subjects"):
                    if subject.get("kind") == "ServiceAccount":
                        namespace = get_text(subject, "namespace") or manifest.namespace
                        self._bindings[namespace, get_text(subject, "name")].append(manifest)
            elif not kinds.is_built_in(manifest.group):
                for made in find_references(manifest):
                    if made.creates:
                        identity = manifest.id._replace(group="", kind=made.kind, name=made.name)
                        self._providers.add(identity, manifest)

    def of(self, pod: Pod) -> Iterator[Need]:
        for reference in pod_references(pod.resource, pod.template["spec"]):
            # A pod starts without its pull secret, and Kubernetes itself makes the account "default".
            is_dispensable = reference.is_optional or "imagePullSecrets" in reference.path
            is_given = (reference.kind, reference.name) == ("ServiceAccount", "default")
            if reference.kind in _POD_NEEDS and not (is_dispensable or is_given):
                providers = self._resolve(reference)
                yield Need(providers)
                if len(providers) == 1 and providers[0].kind == "Certificate":
                    yield from map(Need, self._named_by(providers[0], "issuerRef"))

    def of_hook(self, pod: Pod) -> Iterator[Need]:
        """A hook must also finish, so what it calls counts too."""
        yield from self.of(pod)
        namespace = pod.resource.namespace
        release_namespace = pod.resource.context.default_namespace
        if release_namespace and namespace and namespace != release_namespace:
            yield Need(self._context.find("Namespace", namespace, ""), "that the namespace is new")

        bindings = self._bindings.get((namespace, get_text(pod.template["spec"], "serviceAccountName")), [])
        yield Need(bindings, "that it calls the API server")
        roles = [role for binding in bindings for found in self._named_by(binding, "roleRef") for role in found]
        yield Need(roles, "that it calls the API server")

        for name, stated_namespace in _dialled_hosts(pod):
            yield Need(self._context.find("Service", name, stated_namespace or namespace), "that it dials that name")

    def _named_by(self, manifest: Manifest, field: str) -> list[list[Manifest]]:
        return [self._resolve(reference) for reference in find_references(manifest) if field in reference.path]

    def _resolve(self, reference: Reference) -> list[Manifest]:
        found = self._providers.resolve(reference)
        return found.certain or found.possible


def _dialled_hosts(pod: Pod) -> Iterator[tuple[str, str | None]]:
    """The name and any namespace of each host in its commands and variables."""
    for container in pod.containers(init=True):
        texts = [" ".join(get_texts(container, "command") + get_texts(container, "args"))]
        for variable in get_maps(container, "env"):
            value = str(peek(variable, "value") or "")
            texts.append(f"://{value}" if get_text(variable, "name").upper().endswith("HOST") else value)
        for text in texts:
            for pattern in _DIALLED:
                yield from ((found["name"], found["namespace"]) for found in re.finditer(pattern, text))
