"""The cluster's workloads, indexed by their labels and by what they do for others."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from postrender.checks.context import CheckContext
from postrender.checks.graph.components import API_SERVER, POD_NETWORK, Component, component_of, declared_component
from postrender.checks.graph.container_settings import read_settings
from postrender.checks.manifest import Manifest
from postrender.data.access import Map, get_maps, get_text, get_text_map, get_texts, peek
from postrender.kube.pod_templates import Pod
from postrender.kube.selectors import Term
from postrender.kube.webhooks.requests import Request, controller, pod_request

_UNLISTED_CNI = Component("a CNI", provides=[POD_NETWORK], needs=[API_SERVER])
_CNI_DIRECTORY = r"/cni/net\.d/?$"
_CLOUD_CONTROLLER = "cloud-controller-manager"
_CSI_SOCKET = r"/plugins/([^/]+)/csi\.sock$"
_MIRROR = "kubernetes.io/config.mirror"
_RUN_ONCE = ("Job", "CronJob")


@dataclass(eq=False)
class Workload:
    title: str
    request: Request  # for one of its pods
    spec: Map  # of its pods
    manifest: Manifest | None = None  # None for one that stands in for what is not in sight
    components: list[Component] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)  # of the components' containers
    doubts: Sequence[str] = ()  # about a stand-in's request
    defaults: Sequence[str] = ()

    @property
    def kind(self) -> str:
        return self.manifest.kind if self.manifest else ""

    @property
    def namespace(self) -> str | None:
        return self.request.namespace

    @property
    def is_on_host_network(self) -> bool:
        return self.spec.get("hostNetwork") is True

    @property
    def is_node_agent(self) -> bool:
        return self.kind == "DaemonSet" and self.is_on_host_network

    @property
    def is_unknown_agent(self) -> bool:
        return self.is_node_agent and not self.components

    @property
    def is_scaled_to_zero(self) -> bool:
        return self.manifest is not None and peek(self.manifest.data, "spec", "replicas") == 0

    @property
    def containers(self) -> list[Map]:
        return [*get_maps(self.spec, "initContainers"), *get_maps(self.spec, "containers")]

    @property
    def roles(self) -> list[str]:
        roles = [role for component in self.components for role in component.provides]
        for component in self.components:
            for role, settings in component.provides_if.items():
                if any(self.settings.get(name, "").lower() in values for name, values in settings.items()):
                    roles.append(role)
        return roles

    @property
    def lifted_taints(self) -> list[str]:
        keys = [key for component in self.components for key in component.lifts]
        configured = [self.settings.get(component.lifts_setting) for component in self.components]
        return [*keys, *filter(None, configured)]


def stand_in(title: str, namespace: str | None, spec: Map, doubts: Sequence[str] = ()) -> Workload:
    """For a workload that must exist, though it is in neither the stream nor the context."""
    creator = controller("daemon-set" if spec.get("hostNetwork") else "replicaset")
    request = Request("v1", "pods", ["CREATE"], namespace, {}, user=creator, kind="Pod")
    return Workload(title, request, spec, doubts=doubts)


class Workloads:
    def __init__(self, context: CheckContext) -> None:
        self.all = [
            _read(context, manifest, pod) for manifest in context.each(context.cluster) for pod in manifest.pods()
        ]
        self._by_label: dict[Hashable, list[Workload]] = defaultdict(list)  # by namespace and label
        self._placed: dict[tuple[Workload, str], Workload] = {}
        for workload in self.all:
            if workload.kind not in _RUN_ONCE:
                for label in workload.request.labels.items():
                    self._by_label[workload.namespace, label].append(workload)

        self.known = [workload for workload in self.all if workload.components and _serves(workload)]
        self.unknown_agents = [workload for workload in self.all if workload.is_unknown_agent]
        self._by_role = _index((role, workload) for workload in self.known for role in workload.roles)
        # Beside a known CNI, what else writes to the CNI's directory is a plugin that is chained to it.
        if listed := [one for one in self.providers(POD_NETWORK) if _UNLISTED_CNI not in one.components]:
            self._by_role[POD_NETWORK] = listed
        lifters = _index((key, workload) for workload in self.known for key in workload.lifted_taints)
        self._by_taint = {key: _without_idle_controllers(workloads) for key, workloads in lifters.items()}
        self._by_fact = _index(
            (fact, workload)
            for workload in self.known
            for component in workload.components
            for fact in (*component.drivers, *component.provisions, *component.makes)
        )

    def providers(self, role: str) -> Sequence[Workload]:
        return self._by_role.get(role, ())

    def lifters(self, key: str) -> Sequence[Workload]:
        return self._by_taint.get(key, ())

    def serving(self, driver_or_kind: str) -> Sequence[Workload]:
        """The workloads of a CSI driver or a provisioner, or those that make Secrets from a custom kind."""
        return self._by_fact.get(driver_or_kind, ())

    def selected(self, terms: Sequence[Term], namespace: str | None) -> list[Workload]:
        """The lasting workloads that a Service in this namespace selects, with those that state no namespace."""
        found = []
        for own_namespace in dict.fromkeys((namespace, None)):
            lists = [self._by_label.get((own_namespace, (term.key, *term.values)), []) for term in terms]
            # A label that a controller adds is in no template, so its list is empty.
            for workload in min(filter(None, lists), key=len, default=[]):
                if all(map(workload.request.may_satisfy, terms)):
                    found.append(self._placed_in(workload, namespace))
        return _top_level(found)

    def _placed_in(self, workload: Workload, namespace: str | None) -> Workload:
        if workload.namespace is not None or namespace is None:
            return workload
        default = f"that {workload.title} is in the namespace {namespace} (give it with -n)"
        placed = replace(workload, request=workload.request._replace(namespace=namespace), defaults=[default])
        return self._placed.setdefault((workload, namespace), placed)


def _read(context: CheckContext, manifest: Manifest, pod: Pod) -> Workload:
    workload = Workload(str(manifest), pod_request(pod), pod.template["spec"], manifest)
    for container in pod.containers():
        component = component_of(get_text(container, "image")) or _unlisted_component(container)
        if component and component.kind in ("", manifest.kind):
            workload.components.append(component)
            workload.settings |= read_settings(context, manifest.namespace, container, component.config)
    if workload.is_unknown_agent and _writes_cni_configuration(workload):
        workload.components.append(_UNLISTED_CNI)
        for container in pod.containers():
            workload.settings |= read_settings(context, manifest.namespace, container, "")

    annotations = get_text_map(pod.template["metadata"], "annotations") | manifest.annotations
    if declared := declared_component(workload.title, annotations):
        workload.components.append(declared)
    return workload


def _unlisted_component(container: Map) -> Component | None:
    """A cloud controller, a provisioner or a CSI driver, by how it is started."""
    if any(word.endswith(_CLOUD_CONTROLLER) for word in get_texts(container, "command")[:1]):
        return component_of(_CLOUD_CONTROLLER)
    variables = {get_text(variable, "name"): get_text(variable, "value") for variable in get_maps(container, "env")}
    if name := variables.get("PROVISIONER_NAME"):  # as the NFS provisioner and its relatives are told
        return Component(name, provisions=[name])
    for text in (*get_texts(container, "args"), *variables.values()):
        if found := re.fullmatch(r"--?provisioner=(.+/.+)", text):
            return Component(found[1], provisions=[found[1]])
        # Every driver tells the kubelet of a socket, in a directory that is usually named after the driver.
        if found := re.search(_CSI_SOCKET, text):
            return Component(found[1], drivers=[found[1]])
    return None


def _writes_cni_configuration(workload: Workload) -> bool:
    volumes = get_maps(workload.spec, "volumes")
    names = [one.get("name") for one in volumes if re.search(_CNI_DIRECTORY, str(peek(one, "hostPath", "path")))]
    mounts = [mount for container in workload.containers for mount in get_maps(container, "volumeMounts")]
    return any(mount.get("name") in names and not mount.get("readOnly") for mount in mounts)


def _serves(workload: Workload) -> bool:
    """A Job that borrows a component's image is not that component, and Windows nodes start no cluster."""
    if any(component.is_declared for component in workload.components):
        return True
    if workload.manifest and _MIRROR in workload.manifest.annotations:
        return False  # the kubelet runs a static pod without the API server, so it is as good as out of sight
    return workload.kind not in _RUN_ONCE and peek(workload.spec, "nodeSelector", "kubernetes.io/os") != "windows"


def _index(pairs: Iterable[tuple[str, Workload]]) -> dict[str, list[Workload]]:
    index: dict[str, dict[Workload, None]] = defaultdict(dict)
    for key, workload in pairs:
        if not workload.is_scaled_to_zero:
            index[key][workload] = None
    return {key: _top_level(list(workloads)) for key, workloads in index.items()}


def _top_level(workloads: list[Workload]) -> list[Workload]:
    """Saved pods and ReplicaSets show what was, and their workload what will be."""
    return [workload for workload in workloads if not _is_owned(workload)] or workloads


def _is_owned(workload: Workload) -> bool:
    owners = workload.manifest and peek(workload.manifest.data, "metadata", "ownerReferences")
    return bool(owners) and workload.kind in ("Pod", "ReplicaSet")


def _without_idle_controllers(lifters: list[Workload]) -> list[Workload]:
    """A driver runs one image on the nodes and as its controller. The one on the node lifts the taint."""
    on_nodes = {part for one in lifters if one.kind == "DaemonSet" for part in one.components if part.lifts}
    return [one for one in lifters if one.kind == "DaemonSet" or on_nodes.isdisjoint(one.components)]
