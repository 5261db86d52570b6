"""What a pod needs before it can start or finish, among the objects of its release."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from postrender.checks.context import CheckContext
from postrender.checks.dialled_hosts import command_line, dialled_hosts
from postrender.checks.graph.components import POD_NETWORK
from postrender.checks.graph.workloads import Workloads
from postrender.checks.manifest import Manifest
from postrender.checks.release.membership import shows_same_release
from postrender.data.access import get_maps, get_text
from postrender.kube import kinds
from postrender.kube.helm_order import is_kept, read_hook
from postrender.kube.pod_templates import Pod
from postrender.kube.references.reference_search import Reference, ReferenceTargets, find_references, pod_references

AWAITED_WORKLOADS = ("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job", "Pod")
# A hook is deleted before it is created again, and these would take data with them.
NEVER_HOOKS = ("PersistentVolumeClaim", "Namespace")
# These are of no use without much else of their release, so it is their waiter that must move.
RUNNING_KINDS = ("Service", "DaemonSet")
_POD_NEEDS = ("ServiceAccount", "Secret", "ConfigMap", "PersistentVolumeClaim", "PriorityClass", "RuntimeClass")
_BINDINGS = ("RoleBinding", "ClusterRoleBinding")
# As in `kubectl wait job/NAME`, or k8s-wait-for's `job-wr NAME`.
_AWAITED_JOB = r"\bjobs?(?:\.batch|-w[er])?[/ ]([a-z0-9][a-z0-9.-]*)"
# As kube-webhook-certgen and kubectl are told.
_MADE_SECRET = r"\bcreate\b(?:[^;&|\n]{0,500}?--secret-name[= ]| secret (?:generic|tls) )([a-z0-9][a-z0-9.-]*)"

_Account = tuple[str | None, str]  # a service account's namespace and name


class Need(NamedTuple):
    providers: list[Manifest]  # any of them will do
    assumption: str = ""
    is_made_by_job: bool = False  # so it stays when that Job is deleted


class Needs:
    def __init__(self, context: CheckContext) -> None:
        self._context = context
        self._providers: ReferenceTargets[Manifest] = ReferenceTargets()
        self._makers: dict[tuple[str | None, str], list[Manifest]] = defaultdict(list)  # Jobs, by their Secret
        self._bindings: dict[_Account, list[Manifest]] = defaultdict(list)
        self._permissions: dict[_Account, list[list[Manifest]]] = {}  # its bindings, and their roles
        for manifest in context.each(context.stream + context.saved):
            self._providers.add(manifest.id, manifest)
            if manifest.kind in _BINDINGS:
                for subject in get_maps(manifest.data, "subjects"):
                    if subject.get("kind") == "ServiceAccount":
                        namespace = get_text(subject, "namespace") or manifest.namespace
                        self._bindings[namespace, get_text(subject, "name")].append(manifest)
            elif manifest.kind == "Job":
                commands = [command_line(container) for pod in manifest.pods() for container in pod.containers()]
                for name in re.findall(_MADE_SECRET, "\n".join(commands)):
                    self._makers[manifest.namespace, name].append(manifest)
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
                makers = self._makers.get((reference.namespace, reference.name), [])
                if makers and reference.kind == "Secret" and not providers and pod.resource not in makers:
                    yield Need(makers, f"that only this Job makes the Secret {reference.name}", is_made_by_job=True)
                yield Need(providers)
                if len(providers) == 1 and providers[0].kind == "Certificate":
                    yield from map(Need, self._named_by(providers[0], "issuerRef"))
        for container in get_maps(pod.template["spec"], "initContainers"):
            for name in re.findall(_AWAITED_JOB, command_line(container)):
                jobs = self._context.find("Job", name, pod.resource.namespace, "batch")
                yield Need(
                    [job for job in jobs if job is not pod.resource], "that an init container waits for that Job"
                )

    def of_hook(self, hook: Manifest, pod: Pod) -> Iterator[Need]:
        """A hook must also finish, so what it calls counts too."""
        yield from self.of(pod)
        namespace = pod.resource.namespace
        if namespace and namespace != pod.resource.context.default_namespace:
            yield Need(self._context.find("Namespace", namespace, ""), "that the namespace is new")

        if pod.template["spec"].get("hostNetwork") is not True:
            agents = [one.manifest for one in self._context.once(Workloads).providers(POD_NETWORK) if one.manifest]
            if all(shows_same_release(one, hook) or one.namespace == namespace for one in agents):
                yield Need(agents, "that the cluster has no other pod network")

        account = (namespace, get_text(pod.template["spec"], "serviceAccountName"))
        if account not in self._permissions:
            bindings = self._bindings.get(account, [])
            roles = [role for binding in bindings for found in self._named_by(binding, "roleRef") for role in found]
            self._permissions[account] = [_earliest(bindings), _earliest(roles)]
        for providers in self._permissions[account]:
            yield Need(providers, "that it calls the API server")

        for name, stated_namespace in dialled_hosts(pod.containers(init=True)):
            yield Need(self._context.find("Service", name, stated_namespace or namespace), "that it dials that name")

    def _named_by(self, manifest: Manifest, field: str) -> list[list[Manifest]]:
        return [self._resolve(reference) for reference in find_references(manifest) if field in reference.path]

    def _resolve(self, reference: Reference) -> list[Manifest]:
        found = self._providers.resolve(reference)
        return found.certain or found.possible


def _earliest(manifests: list[Manifest]) -> list[Manifest]:
    """Of those that Helm treats alike, the one that it creates first. Many hooks may share an account."""
    firsts: dict[object, Manifest] = {}
    for manifest in sorted(manifests, key=lambda one: read_hook(one).order):
        hook = read_hook(manifest)
        firsts.setdefault((*hook.events, hook.is_deleted_on_success, is_kept(manifest), manifest.is_saved), manifest)
    return list(firsts.values())
