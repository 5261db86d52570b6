"""Where each kind keeps its pods."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from postrender.data import globs
from postrender.data.access import Map, ShapeError, get_map, get_maps, get_text, get_text_map, peek
from postrender.errors import StepError
from postrender.kube import kinds

if TYPE_CHECKING:
    from postrender.kube.resource import Resource

_TEMPLATE = ("spec", "template")
_BUILT_IN: dict[str, tuple[str, ...]] = {
    "Pod": (),
    "PodTemplate": ("template",),
    "CronJob": ("spec", "jobTemplate", *_TEMPLATE),
    **dict.fromkeys(
        ("ReplicationController", "ReplicaSet", "Deployment", "StatefulSet", "DaemonSet", "Job"), _TEMPLATE
    ),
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

    def __init__(self, resource: Resource, root: Map, spec: Sequence[str], metadata: Sequence[str] | None) -> None:
        self.resource = resource
        self._root = root
        self._spec = spec
        self._metadata = metadata  # None where the kind keeps a bare pod spec

    @property
    def spec(self) -> Map:
        return self.resource.scaffold(self._root, *self._spec)

    @property
    def metadata(self) -> Map:
        if self._metadata is None:
            raise StepError("its pod spec has no labels or annotations of its own", "use 'at: object'")
        return self.resource.scaffold(self._root, *self._metadata)

    @property
    def has_metadata(self) -> bool:
        return self._metadata is not None

    @property
    def template(self) -> Map:
        """For reading: the pod's `metadata` and `spec`, however the kind keeps them."""
        metadata = {} if self._metadata is None else get_map(self._root, *self._metadata)
        return {"metadata": metadata, "spec": get_map(self._root, *self._spec)}

    @property
    def labels(self) -> dict[str, str]:
        return get_text_map(self.template["metadata"], "labels")

    @property
    def owner_spec(self) -> Map:
        """The map that holds this template and, in a workload, its `selector`. Empty where there is none."""
        return get_map(self._root, *self._spec[:-2]) if len(self._spec) > 1 else {}

    def containers(self, names: Sequence[str] | None = None, init: bool = False) -> list[Map]:
        """Those that the globs in `names` match, init containers included. Without names, the regular ones."""
        spec = get_map(self._root, *self._spec)
        found = get_maps(spec, "containers")
        if names is None:
            return [*get_maps(spec, "initContainers"), *found] if init else list(found)
        found = [*get_maps(spec, "initContainers"), *found]
        for container in found:
            self.resource.record_found("container", get_text(container, "name"))
        return [container for container in found if globs.matches(names, get_text(container, "name"))]


def find_pods(resource: Resource) -> list[Pod]:
    pods = _usual_pods(resource)
    for kind, path in resource.context.pod_paths:
        if globs.matches([kind.lower()], resource.kind.lower()) and resource.kind != "CustomResourceDefinition":
            for parent, key in path.places(resource.data):
                pod = None if parent[key] is None else _declared(resource, parent, key)
                if pod and not any(pod.spec is other.spec for other in pods):
                    pods.append(pod)
    return pods


def _usual_pods(resource: Resource) -> list[Pod]:
    group = resource.group
    if resource.kind in _BUILT_IN and kinds.is_built_in(group):
        return [_template(resource, resource.data, _BUILT_IN[resource.kind])]
    if group == PROMETHEUS_GROUP:
        runs_pods = resource.kind in _PROMETHEUS_CONTAINERS
        return [Pod(resource, resource.data, ("spec",), ("spec", "podMetadata"))] if runs_pods else []
    if resource.kind == "CustomResourceDefinition" or not resource.may_contain("containers"):
        return []
    if isinstance(peek(resource.data, *_TEMPLATE, "spec", "containers"), list):
        return [_template(resource, resource.data, _TEMPLATE)]
    return []


def operator_containers(resource: Resource) -> Sequence[str]:
    """The names of the containers that the resource's pods have without its saying so."""
    return _PROMETHEUS_CONTAINERS.get(resource.kind, ()) if resource.group == PROMETHEUS_GROUP else ()


def _template(resource: Resource, root: Map, path: Sequence[str]) -> Pod:
    return Pod(resource, root, (*path, "spec"), (*path, "metadata"))


def _declared(resource: Resource, parent: Map, key: str) -> Pod:
    target = parent[key]
    if not isinstance(target, dict):
        raise ShapeError(parent, key, "a pod template, as podPaths says")
    if "containers" in target and "spec" not in target:
        return Pod(resource, target, (), None)
    return _template(resource, parent, (key,)) if isinstance(parent, dict) else _template(resource, target, ())
