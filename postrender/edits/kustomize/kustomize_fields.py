"""The fields that kustomize's transformers edit: labels, namespaces, names and images."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from postrender.data.access import Map, ensure_map
from postrender.data.paths import maps_in
from postrender.edits.text_replacement import matches_whole
from postrender.kube import kinds
from postrender.kube.pod_templates import CONTAINER_LISTS
from postrender.kube.resource import Resource

_POD = "spec/template/spec"
_SPREAD_SELECTORS = [
    f"{_POD}/topologySpreadConstraints/labelSelector/matchLabels",
    *(
        f"{_POD}/affinity/{affinity}/{terms}/labelSelector/matchLabels"
        for affinity in ("podAffinity", "podAntiAffinity")
        for terms in (
            "requiredDuringSchedulingIgnoredDuringExecution",
            "preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm",
        )
    ),
]
# The kinds, the API group or None for any, the paths, and whether a missing map is created.
_Places = Sequence[tuple[Sequence[str], str | None, Sequence[str], bool]]
TEMPLATE_LABELS: _Places = [
    (["Deployment", "ReplicaSet", "DaemonSet", "ReplicationController"], None, ["spec/template/metadata/labels"], True),
    (["StatefulSet"], "apps", ["spec/template/metadata/labels", "spec/volumeClaimTemplates[]/metadata/labels"], True),
    (["Job"], "batch", ["spec/template/metadata/labels"], True),
    (
        ["CronJob"],
        "batch",
        ["spec/jobTemplate/metadata/labels", "spec/jobTemplate/spec/template/metadata/labels"],
        True,
    ),
]
SELECTOR_LABELS: _Places = [
    (["Service", "ReplicationController"], None, ["spec/selector"], True),
    (["Deployment", "ReplicaSet", "DaemonSet"], None, ["spec/selector/matchLabels"], True),
    (["StatefulSet"], "apps", ["spec/selector/matchLabels"], True),
    (["Deployment", "StatefulSet"], "apps", _SPREAD_SELECTORS, False),
    (["Job"], "batch", ["spec/selector/matchLabels"], False),
    (["CronJob"], "batch", ["spec/jobTemplate/spec/selector/matchLabels"], False),
    (["PodDisruptionBudget"], "policy", ["spec/selector/matchLabels"], False),
    (
        ["NetworkPolicy"],
        "networking.k8s.io",
        [f"spec/{place}podSelector/matchLabels" for place in ("", "ingress/from/", "egress/to/")],
        False,
    ),
]
UNPREFIXED_KINDS = ("CustomResourceDefinition", "APIService", "Namespace")
_TAG_AND_DIGEST = r"(:[a-zA-Z0-9_.{}-]*)?(@sha256:[a-zA-Z0-9_.{}-]*)?"


def maps_at(data: Any, keys: Sequence[str], create: bool = False) -> Iterator[Map]:
    """The maps under `keys`, in each entry of the lists on the way. A key that ends in `[]` is never created."""
    if isinstance(data, list):
        for entry in data:
            yield from maps_at(entry, keys, create)
    elif isinstance(data, dict) and not keys:
        yield data
    elif isinstance(data, dict):
        key = keys[0].removesuffix("[]")
        if create and data.get(key) is None and not any(later.endswith("[]") for later in keys):
            data[key] = {}
        yield from maps_at(data.get(key), keys[1:], create)


def set_labels(resource: Resource, labels: Mapping[str, str], places: _Places) -> None:
    """Sets them on the object, and in those of the places that its kind has."""
    ensure_map(resource.data, "metadata", "labels").update(labels)
    for place_kinds, group, paths, create in places:
        is_other_version = resource.kind == "Service" and not re.search(r"(^|/)v1$", resource.api_version)
        if resource.kind in place_kinds and group in (None, resource.group) and not is_other_version:
            for path in paths:
                for found in maps_at(resource.data, path.split("/"), create):
                    found.update(labels)


def is_cluster_scoped(resource: Resource) -> bool:
    """kustomize reads no CRD, and takes every custom kind to have a namespace."""
    return kinds.is_built_in(resource.group) and resource.is_cluster_scoped


def set_namespace(resource: Resource, namespace: str) -> None:
    data = resource.data
    if not is_cluster_scoped(resource):
        ensure_map(data, "metadata")["namespace"] = namespace
    if (resource.api_version, resource.kind) == ("v1", "Namespace"):
        ensure_map(data, "metadata")["name"] = namespace
    elif resource.kind == "APIService":
        ensure_map(data, "spec", "service")["namespace"] = namespace
    elif resource.kind == "CustomResourceDefinition":
        for service in maps_at(data, ("spec", "conversion", "webhook", "clientConfig", "service")):
            if "namespace" in service:
                service["namespace"] = namespace
    elif resource.kind in ("RoleBinding", "ClusterRoleBinding"):
        for subject in maps_at(data, ("subjects",)):
            if subject.get("name") == "default":
                subject["namespace"] = namespace


def set_image(resource: Resource, name: str, new_name: str, new_tag: str, digest: str) -> bool:
    """Returns whether the resource has an image that `name`, a regular expression, matches."""
    is_found = False
    for parent, key in _image_places(resource):
        image = parent[key]
        if not (isinstance(image, str) and matches_whole(name + _TAG_AND_DIGEST, image)):
            continue
        is_found = True
        old_name = re.sub(r"(:[^/@]*)?(@.*)?$", "", image, count=1)
        version = (f":{new_tag}" if new_tag else "") + (f"@{digest}" if digest else "")
        parent[key] = (new_name or old_name) + (version or image.removeprefix(old_name))
    return is_found


def _image_places(resource: Resource) -> list[tuple[Map, str]]:
    if resource.kind == "CustomResourceDefinition" or not resource.may_contain("image"):
        return []
    places = []
    for path, found in maps_in(resource.data):
        is_container = len(path) > 1 and path[-2] in CONTAINER_LISTS and isinstance(path[-1], int)
        if is_container and "image" in found:
            places.append((found, "image"))
    for pod in ("spec", _POD):
        volumes = maps_at(resource.data, f"{pod}/volumes/image".split("/"))
        places += [(volume, "reference") for volume in volumes if "reference" in volume]
    return places
