"""Where resources name images."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from postrender.data import globs
from postrender.data.access import Map, get_list, get_maps, get_text, peek
from postrender.data.paths import FieldPath, maps_in
from postrender.kube import kinds
from postrender.kube.image_references import try_image
from postrender.kube.resource import Resource


def _in_pod(spec: str) -> str:
    return f"{spec}.containers[*].image {spec}.initContainers[*].image"


# Custom resources whose operator starts pods from a whole reference: globs on the group, and paths.
_IMAGE_FIELDS = {
    "monitoring.coreos.com": "spec.image spec.baseImage spec.thanos.image spec.thanos.baseImage",
    "*.k8s.elastic.co": f"spec.image {_in_pod('spec.podTemplate.spec')} {_in_pod('spec.nodeSets[*].podTemplate.spec')}",
    "acid.zalan.do": "spec.dockerImage spec.connectionPooler.dockerImage spec.sidecars[*].image "
    "spec.initContainers[*].image",
    "caching.internal.knative.dev": "spec.image",
    "grafana.integreatly.org": _in_pod("spec.deployment.spec.template.spec"),
    "jaegertracing.io": "spec.allInOne.image spec.agent.image spec.collector.image spec.ingester.image "
    "spec.query.image",
    "k8s.keycloak.org": "spec.image",
    "k8s.mariadb.com": "spec.image",
    "kafka.strimzi.io": "spec.image spec.kafka.image spec.zookeeper.image spec.kafkaExporter.image "
    "spec.cruiseControl.image spec.entityOperator.topicOperator.image spec.entityOperator.userOperator.image "
    "spec.entityOperator.tlsSidecar.image",
    "minio.min.io": "spec.image",
    "opentelemetry.io": "spec.image spec.targetAllocator.image spec.java.image spec.java.extensions[*].image "
    "spec.nodejs.image spec.python.image spec.dotnet.image spec.go.image spec.apacheHttpd.image spec.nginx.image "
    "spec.initContainers[*].image spec.additionalContainers[*].image",
    "pkg.crossplane.io": "spec.package",
    "postgresql.cnpg.io": "spec.imageName spec.images[*].image",
    "rabbitmq.com": f"spec.image {_in_pod('spec.override.statefulSet.spec.template.spec')}",
    "tekton.dev": "spec.image spec.steps[*].image spec.sidecars[*].image spec.stepTemplate.image",
    "argoproj.io": "spec.templates[*].container.image spec.templates[*].script.image "
    "spec.workflowSpec.templates[*].container.image spec.workflowSpec.templates[*].script.image",
}
# What only has the shape of a reference: a taint, a network, or a host and its port.
_LOOKALIKE = r"[^@]*:(?:NoSchedule|PreferNoSchedule|NoExecute)|[0-9.]+/[0-9:]+|[^/@]+:(?:80|[1-9][0-9]{2,4})"


class ImagePlace(NamedTuple):
    """The `span` of `parent[key]` is an image reference, or in a flag or variable may be one."""

    parent: Any
    key: str | int
    title: str  # for messages
    span: tuple[int, int] | None = None  # None for all of it
    setting: str | None = None  # the name of the flag or variable

    @property
    def text(self) -> str:
        whole = get_text(self.parent, self.key)
        if self.span is None:
            return whole
        start, end = self.span
        return whole[start:end]

    def write(self, text: str) -> None:
        if self.span is not None:
            start, end = self.span
            whole = self.parent[self.key]
            text = whole[:start] + text + whole[end:]
        self.parent[self.key] = text


def image_places(resource: Resource) -> Iterator[ImagePlace]:
    """Yields the images of pods and of known custom resources, and the flags and variables that may name one."""
    for pod in resource.pods():
        spec = pod.template["spec"]
        for container in (*pod.containers(init=True), *get_maps(spec, "ephemeralContainers")):
            yield from _container_places(container)
        for volume in get_maps(spec, "volumes"):
            if peek(volume, "image", "reference"):
                yield ImagePlace(volume["image"], "reference", f"the volume {get_text(volume, 'name')!r}")
    for path in _image_fields(resource.group):
        for parent, key in path.reachable(resource.data):
            if parent[key] and isinstance(parent[key], str):
                # A package's short name means Crossplane's own registry, so it needs to be as full as a flag's.
                yield ImagePlace(parent, key, path.text, setting=key if key == "package" else None)


def apparent_images(resource: Resource) -> Iterator[ImagePlace]:
    """The `image` fields of a custom resource, known or not, that contain a reference with a tag or digest."""
    if kinds.is_built_in(resource.group):
        return
    for _, parent in maps_in(resource.data.get("spec")):
        text = parent.get("image")
        if isinstance(text, str) and (image := try_image(text)) and image.version:
            yield ImagePlace(parent, "image", "a field that this step does not reach")


def _container_places(container: Map) -> Iterator[ImagePlace]:
    name, image = get_text(container, "name"), get_text(container, "image")
    title = f"the container {name!r}"
    if image and (name, image) != ("istio-proxy", "auto"):  # Istio's injector fills that one in
        yield ImagePlace(container, "image", title)
    for words in (get_list(container, "command"), get_list(container, "args")):
        for index, word in enumerate(words):
            if isinstance(word, str):
                yield from _setting_places(words, index, f"an argument of {title}", _flag_before(words, index))
    for entry in get_maps(container, "env"):
        if isinstance(entry.get("value"), str):
            variable = get_text(entry, "name")
            yield from _setting_places(entry, "value", f"the variable {variable} of {title}", variable)


def _flag_before(words: list[Any], index: int) -> str:
    """The bare flag whose value the word at `index` may be, or ""."""
    if index == 0:
        return ""
    previous = str(words[index - 1])
    return previous if previous.startswith("-") and "=" not in previous else ""


def _setting_places(parent: Any, key: str | int, title: str, setting: str) -> Iterator[ImagePlace]:
    """A value is one reference or a list of them, each perhaps after `NAME=`. One among other words is just text."""
    text = parent[key]
    places = []
    is_one_word = len(text.split()) == 1
    for item in re.finditer(r"[^\s,]+", text):
        name, equals, value = item[0].rpartition("=")
        image = None if re.fullmatch(_LOOKALIKE, value) else try_image(value)
        if not (is_one_word or (image and image.version)):
            return
        if image:
            span = item.start() + len(name + equals), item.end()
            places.append(ImagePlace(parent, key, title, span, name or setting))
    yield from reversed(places)  # so that writing one moves none of those to come


@cache
def _image_fields(group: str) -> list[FieldPath]:
    if kinds.is_built_in(group):
        return []
    paths = []
    for pattern, row in _IMAGE_FIELDS.items():
        if globs.matches([pattern], group):
            paths += [FieldPath(path) for path in row.split()]
    return paths
