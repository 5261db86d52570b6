"""A rolling update in which no old pod may go, while the new pod needs what an old one holds.

That is a host port, a node that the pods may not share, a device such as a GPU, the rest of a quota, or a volume for
one writer. A Deployment's default of 25% unavailable rounds down to none below four replicas. Its host ports,
anti-affinity and devices are judged only with Nodes in the stream or the context. A DaemonSet that surges always meets
its old pod. The fix lets an old pod go first.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.fixes import step_for
from postrender.checks.manifest import Manifest
from postrender.checks.replicas import AUTOSCALER_KINDS, Replicas, pods_of
from postrender.checks.resource_quotas import QUOTA_KINDS, how_many, pod_amount, quotas_for, room_in
from postrender.data.access import Map, get_map, get_maps, get_text, get_texts, peek
from postrender.kube.pod_templates import Pod
from postrender.kube.quantities import amount
from postrender.kube.scheduling import may_run_on
from postrender.kube.selectors import read_selector, selects
from postrender.kube.taints import effective_tolerations, keeps_off

SEVERITY = "error"
KINDS = [
    "Deployment",
    "DaemonSet",
    "Node",
    "PersistentVolumeClaim",
    "PersistentVolume",
    "StorageClass",
    *AUTOSCALER_KINDS,
    *QUOTA_KINDS,
]
ORDER = 80

_HOSTNAME = "kubernetes.io/hostname"
_NO_NEW_NODE = "that no node is added"
_DISKS = ("awsElasticBlockStore", "azureDisk", "cinder", "gcePersistentDisk", "iscsi", "rbd", "vsphereVolume")
# A volume of these lies on one node, and draws the new pod there.
_LOCAL_PROVISIONERS = (
    "kubernetes.io/no-provisioner",
    "rancher.io/local-path",
    "openebs.io/local",
    "local.csi.openebs.io",
    "zfs.csi.openebs.io",
    "topolvm.io",
)


def find(context: CheckContext) -> Iterator[Finding]:
    replicas, nodes = Replicas(context), _Nodes(context)
    for manifest in context.each(context.stream):
        finding = None
        if (manifest.group, manifest.kind) == ("apps", "DaemonSet"):
            finding = _surging_daemon_set(context, manifest)
        elif (manifest.group, manifest.kind) == ("apps", "Deployment"):
            finding = _deployment(context, manifest, replicas.count(manifest), nodes)
        if finding:
            yield finding


class _Volume(NamedTuple):
    """A volume that one node at a time can write."""

    words: str
    is_for_one_pod: bool = False
    is_local: bool = False


class _Nodes:
    """The Nodes in sight. Most workloads ask for them in one of a few ways, so the answers are kept."""

    def __init__(self, context: CheckContext) -> None:
        self._context = context
        self._domains: dict[str, int | None] = {}

    def count_domains(self, pod_spec: Map, topology_key: str) -> int | None:
        """How many values of the label there are among the nodes that take this pod. None if that sets no limit."""
        placement = [pod_spec.get(key) for key in ("nodeName", "nodeSelector", "tolerations")]
        key = repr([placement, peek(pod_spec, "affinity", "nodeAffinity"), topology_key])
        if key not in self._domains:
            values = {{_HOSTNAME: node.name, **node.labels}.get(topology_key) for node in self._taking(pod_spec)}
            self._domains[key] = len(values) if values and None not in values else None
        return self._domains[key]

    def count_room(self, pod_spec: Map, device: str) -> int:
        """How many of these pods the nodes' devices can serve."""
        taken = pod_amount(pod_spec, device)
        offered = [amount(peek(node.data, "status", "allocatable", device)) or 0 for node in self._taking(pod_spec)]
        return sum(how_many(taken, one) or 0 for one in offered)

    def _taking(self, pod_spec: Map) -> Iterator[Manifest]:
        tolerations = effective_tolerations("Deployment", pod_spec)
        for taints, nodes in self._context.nodes_by_taints.items():
            if not any(keeps_off(taint, tolerations) for taint in taints):
                yield from (node for node in nodes if may_run_on(pod_spec, node))


def _surging_daemon_set(context: CheckContext, manifest: Manifest) -> Finding | None:
    strategy = get_map(manifest.data, "spec", "updateStrategy")
    surge = pods_of(get_map(strategy, "rollingUpdate").get("maxSurge"), 1, round_up=True)
    if strategy.get("type") == "OnDelete" or not surge:
        return None
    for reason in _exclusions(manifest.pods()[0]).values():
        message = f"with maxSurge, the old pod stays until the new one is ready on the same node, but {reason}"
        return Finding(manifest, message, _strategy_step(context, manifest, "updateStrategy", 1))
    return None


def _deployment(context: CheckContext, manifest: Manifest, replicas: int, nodes: _Nodes) -> Finding | None:
    may_go = _unavailable(get_map(manifest.data, "spec", "strategy"), replicas)
    if may_go is None or may_go >= replicas:
        return None
    pod = manifest.pods()[0]
    spec, exclusions = pod.template["spec"], _exclusions(pod)
    stall = "an update stalls: no old pod may go before a new one is ready"

    for volume in _single_writer_volumes(context, pod) if may_go == 0 else ():
        fix = _strategy_step(context, manifest, "strategy", "100%")
        if volume.is_for_one_pod or exclusions:
            return Finding(manifest, f"{stall}, and the new one cannot share {volume.words} with it", fix)
        if not (_keeps_to_one_node(pod) or nodes.count_domains(spec, _HOSTNAME) == 1 or volume.is_local):
            message = f"{stall}, and {volume.words} serves one node; this assumes that the new pod lands on another"
            return Finding(manifest, message, fix, is_proven=False)

    for places, reason, assumption in _scarce_places(context, pod, nodes):
        if 0 < places <= replicas - may_go:
            fix = _strategy_step(context, manifest, "strategy", replicas - places + 1)
            return Finding(manifest, f"{stall}, {reason}; this assumes {assumption}", fix, is_proven=False)
    return None


def _scarce_places(context: CheckContext, pod: Pod, nodes: _Nodes) -> Iterator[tuple[int, str, str]]:
    """Each limit on how many of these pods can exist at once, with the reason and what it assumes."""
    spec = pod.template["spec"]
    for topology_key, reason in _exclusions(pod).items():
        if places := nodes.count_domains(spec, topology_key):
            what = "node" if topology_key == _HOSTNAME else topology_key
            yield places, f"{reason}, and the old ones fill every {what} ({places})", _NO_NEW_NODE
    limits = [name for container in pod.containers() for name in get_map(container, "resources", "limits")]
    for device in dict.fromkeys(name for name in limits if "/" in name):
        yield nodes.count_room(spec, device), f"and the old ones hold every {device}", _NO_NEW_NODE
    for quota in quotas_for(context, pod.resource.namespace, spec):
        for name, places in room_in(quota, spec):
            yield places, f"and the old ones use up {name} of {quota}", "that the new pods are no smaller"


def _unavailable(strategy: Map, replicas: int) -> int | None:
    """How many old pods a Deployment may remove before a new one is ready."""
    if strategy.get("type") == "Recreate":
        return replicas
    limits = {key: value for key, value in get_map(strategy, "rollingUpdate").items() if value is not None}
    unavailable = pods_of(limits.get("maxUnavailable", "25%"), replicas, round_up=False)
    surge = pods_of(limits.get("maxSurge", "25%"), replicas, round_up=True)
    return 1 if unavailable == surge == 0 else unavailable  # the controller makes room for one


def _exclusions(pod: Pod) -> dict[str, str]:
    """The node labels under whose one value two of these pods cannot run, each with the reason."""
    reasons = dict.fromkeys(_own_topology_keys(pod, "podAntiAffinity"), "their anti-affinity keeps them apart")
    port_key = "containerPort" if pod.template["spec"].get("hostNetwork") is True else "hostPort"
    sidecars = [one for one in get_maps(pod.template["spec"], "initContainers") if one.get("restartPolicy") == "Always"]
    for container in pod.containers() + sidecars:
        for port in get_maps(container, "ports"):
            if port.get(port_key):
                return {**reasons, _HOSTNAME: f"each needs the host port {get_text(port, port_key)}"}
    return reasons


def _own_topology_keys(pod: Pod, affinity: str) -> Iterator[str]:
    """The topology keys of those required terms by which a new pod selects the old ones."""
    rules = get_map(pod.template["spec"], "affinity", affinity)
    for term in get_maps(rules, "requiredDuringSchedulingIgnoredDuringExecution"):
        namespaces = get_texts(term, "namespaces")
        if term.get("labelSelector") is None or (namespaces and pod.resource.namespace not in namespaces):
            continue
        is_per_revision = "pod-template-hash" in get_texts(term, "matchLabelKeys")
        if not is_per_revision and selects(read_selector(term, "labelSelector"), pod.labels):
            yield get_text(term, "topologyKey")


def _keeps_to_one_node(pod: Pod) -> bool:
    spec = pod.template["spec"]
    is_pinned = bool(spec.get("nodeName")) or _HOSTNAME in get_map(spec, "nodeSelector")
    return is_pinned or _HOSTNAME in _own_topology_keys(pod, "podAffinity")


def _single_writer_volumes(context: CheckContext, pod: Pod) -> Iterator[_Volume]:
    for volume in get_maps(pod.template["spec"], "volumes"):
        if any(get_map(volume, disk) and not get_map(volume, disk).get("readOnly") for disk in _DISKS):
            yield _Volume(f"the disk {get_text(volume, 'name')}")
        name = get_text(get_map(volume, "persistentVolumeClaim"), "claimName")
        for claim in context.find("PersistentVolumeClaim", name, pod.resource.namespace):
            modes = get_texts(get_map(claim.data, "spec"), "accessModes")
            if modes in (["ReadWriteOnce"], ["ReadWriteOncePod"]):
                is_for_one_pod = modes == ["ReadWriteOncePod"]
                yield _Volume(f"the {modes[0]} claim {name}", is_for_one_pod, _is_local(context, claim))


def _is_local(context: CheckContext, claim: Manifest) -> bool:
    spec = get_map(claim.data, "spec")
    for volume in context.find("PersistentVolume", get_text(spec, "volumeName"), ""):
        if any(peek(volume.data, "spec", source) for source in ("local", "hostPath")):
            return True
    name = get_text(spec, "storageClassName")
    classes = context.find("StorageClass", name, "", "storage.k8s.io")
    return any(one.data.get("provisioner") in _LOCAL_PROVISIONERS for one in classes)


def _strategy_step(context: CheckContext, manifest: Manifest, field: str, unavailable: Any) -> Map:
    # Not Recreate: a server-side apply cannot switch a live Deployment to it while the default rollingUpdate is there.
    limits = {"maxSurge": 0, "maxUnavailable": unavailable}
    return step_for(context, manifest, "fields", {"set": {f"spec.{field}.rollingUpdate": limits}})
