"""Where each kind keeps its pods."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from postrender.data import globs
from postrender.data.access import Map, ShapeError, get_map, get_maps, get_text, get_text_map, peek
from postrender.data.values import Path
from postrender.errors import StepError
from postrender.kube import kinds

if TYPE_CHECKING:
    from postrender.kube.resource import Resource

CONTAINER_LISTS = ("initContainers", "containers")
LARGE_LISTS = (*CONTAINER_LISTS, "volumes")  # they are most of a workload's text
# Fields of a workload or its pods that no rule of the API server judges together with those lists.
INDEPENDENT_FIELDS = frozenset(
    ["affinity", "labels", "nodeSelector", "priorityClassName", "replicas", "tolerations", "topologySpreadConstraints"]
)
_TEMPLATE = ("spec", "template")
_TEMPLATE_PATHS: dict[str, tuple[str, ...]] = {
    "Pod": (),
    "PodTemplate": ("template",),
    "CronJob": ("spec", "jobTemplate", *_TEMPLATE),
    "ReplicationController": _TEMPLATE,
    "ReplicaSet": _TEMPLATE,
    "Deployment": _TEMPLATE,
    "StatefulSet": _TEMPLATE,
    "DaemonSet": _TEMPLATE,
    "Job": _TEMPLATE,
}
PROMETHEUS_GROUP = "monitoring.coreos.com"
# The operator makes these itself, and lays an entry of the same name over each.
_PROMETHEUS_CONTAINERS = {
    "Prometheus": ("prometheus", "config-reloader", "init-config-reloader", "thanos-sidecar"),
    "PrometheusAgent": ("prometheus", "config-reloader", "init-config-reloader"),
    "Alertmanager": ("alertmanager", "config-reloader", "init-config-reloader"),
    "ThanosRuler": ("thanos-ruler", "config-reloader"),
}


class Pod:
    """A pod or pod template inside a resource. `spec` and `metadata` are for editing, and are created if missing."""

    def __init__(
        self, resource: Resource, root: Map, spec_path: Sequence[str], metadata_path: Sequence[str] | None
    ) -> None:
        self.resource = resource
        self._root = root
        self._spec_path = spec_path
        self._metadata_path = metadata_path  # None where the kind keeps a bare pod spec

    @property
    def spec(self) -> Map:
        return self.resource.scaffold(self._root, *self._spec_path)

    @property
    def metadata(self) -> Map:
        if self._metadata_path is None:
            raise StepError("its pod spec has no labels or annotations of its own", "use 'at: object'")
        return self.resource.scaffold(self._root, *self._metadata_path)

    @property
    def place(self) -> Hashable:
        """Equal for two objects that stand for the same pod, whether or not its spec exists yet."""
        spec = peek(self._root, *self._spec_path)
        return id(spec) if spec is not None else (id(self._root), *self._spec_path)

    @property
    def has_metadata(self) -> bool:
        return self._metadata_path is not None

    @property
    def template(self) -> Map:
        """For reading: the pod's `metadata` and `spec`, however the kind keeps them."""
        metadata = {} if self._metadata_path is None else get_map(self._root, *self._metadata_path)
        return {"metadata": metadata, "spec": get_map(self._root, *self._spec_path)}

    @property
    def labels(self) -> dict[str, str]:
        return get_text_map(self.template["metadata"], "labels")

    @property
    def owner_spec(self) -> Map:
        """The map that contains this template and, in a workload, its `selector`. Empty where there is none."""
        if len(self._spec_path) < 2 or not self.has_metadata:
            return {}
        return get_map(self._root, *self._spec_path[:-2])

    def containers(self, names: Sequence[str] | None = None, init: bool = False) -> list[Map]:
        """Those that the globs in `names` match, init containers included. Without names, the regular ones."""
        spec = get_map(self._root, *self._spec_path)
        containers = list(get_maps(spec, "containers"))
        if init or names is not None:
            containers = [*get_maps(spec, "initContainers"), *containers]
        if names is None:
            return containers
        for container in containers:
            self.resource.record_found("container", get_text(container, "name"))
        return [container for container in containers if globs.matches(names, get_text(container, "name"))]


def find_pods(resource: Resource) -> list[Pod]:
    """The pods that the resource's kind is known to have, and those that a profile's podPaths declare."""
    if resource.kind == "CustomResourceDefinition":
        return []
    pods = _usual_pods(resource)
    if not resource.context.pod_paths:
        return pods
    by_place = {pod.place: pod for pod in pods}
    for kind, path in resource.context.pod_paths:
        if not globs.matches([kind.lower()], resource.kind.lower()):
            continue
        # A built-in kind only shares its name with the one that is meant, as Job does with Volcano's.
        may_create = not kinds.is_built_in(resource.group) and globs.is_literal(kind)
        for place in path.locate(resource.data, create=may_create):
            if may_create or peek(resource.data, *place) is not None:
                pod = _declared_pod(resource, place)
                by_place.setdefault(pod.place, pod)
    return list(by_place.values())


def large_list_paths(resource: Resource) -> list[Path]:
    """Where a built-in workload has its containers and volumes. Other kinds give nothing."""
    if not _is_built_in_workload(resource):
        return []
    return [(*_TEMPLATE_PATHS[resource.kind], "spec", key) for key in LARGE_LISTS]


def _is_built_in_workload(resource: Resource) -> bool:
    return resource.kind in _TEMPLATE_PATHS and kinds.is_built_in(resource.group)


def _usual_pods(resource: Resource) -> list[Pod]:
    if _is_built_in_workload(resource):
        return [_pod_at(resource, resource.data, _TEMPLATE_PATHS[resource.kind])]
    if resource.group == PROMETHEUS_GROUP:
        if resource.kind not in _PROMETHEUS_CONTAINERS:
            return []
        return [Pod(resource, resource.data, ("spec",), ("spec", "podMetadata"))]
    if not resource.may_contain("containers"):
        return []
    if isinstance(peek(resource.data, *_TEMPLATE, "spec", "containers"), list):
        return [_pod_at(resource, resource.data, _TEMPLATE)]
    return []


def operator_containers(resource: Resource) -> Sequence[str]:
    """The names of the containers that the resource's pods have without its saying so."""
    names = _PROMETHEUS_CONTAINERS.get(resource.kind, ()) if resource.group == PROMETHEUS_GROUP else ()
    has_thanos = peek(resource.data, "spec", "thanos") is not None
    return [name for name in names if name != "thanos-sidecar" or has_thanos]


def _pod_at(resource: Resource, root: Map, path: Sequence[str]) -> Pod:
    return Pod(resource, root, (*path, "spec"), (*path, "metadata"))


def _declared_pod(resource: Resource, place: Path) -> Pod:
    """The template or bare pod spec at `place`. It may be missing, and so may the maps on the way to it."""
    target = peek(resource.data, *place)
    if target is not None and not isinstance(target, dict):
        raise ShapeError(peek(resource.data, *place[:-1]), place[-1], "a pod template, as podPaths says")
    # Only maps are created, so the root is the last list entry on the way.
    start = max((depth + 1 for depth, key in enumerate(place) if isinstance(key, int)), default=0)
    root, keys = peek(resource.data, *place[:start]), tuple(map(str, place[start:]))
    if root is None:
        raise ShapeError(peek(resource.data, *place[: start - 1]), place[start - 1], "a map")
    fields = target or {}
    is_named_as_spec = str(place[-1]).lower() in ("spec", "podspec")
    if "spec" not in fields and ("containers" in fields or is_named_as_spec):
        return Pod(resource, root, keys, None)
    return _pod_at(resource, root, keys)
