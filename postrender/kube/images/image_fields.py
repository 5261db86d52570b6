"""The fields that surely name an image, so that a short name there means Docker Hub."""

from collections.abc import Iterator
from functools import cache

from postrender.data import globs
from postrender.data.access import Map, get_maps, get_text, peek
from postrender.data.paths import FieldPath
from postrender.kube import kinds
from postrender.kube.resource import Resource

# Custom resources whose operator starts pods from a whole reference: globs on the group, and paths.
# Their lists of containers and sidecars are found by those names.
_IMAGE_FIELDS = {
    "monitoring.coreos.com": "spec.image spec.baseImage spec.thanos.image spec.thanos.baseImage",
    "*.k8s.elastic.co": "spec.image",
    "acid.zalan.do": "spec.dockerImage spec.connectionPooler.dockerImage",
    "caching.internal.knative.dev": "spec.image",
    "ceph.rook.io": "spec.cephVersion.image",
    "jaegertracing.io": "spec.allInOne.image spec.agent.image spec.collector.image spec.ingester.image "
    "spec.query.image",
    "k8s.keycloak.org": "spec.image",
    "k8s.mariadb.com": "spec.image",
    "kafka.strimzi.io": "spec.image spec.kafka.image spec.zookeeper.image spec.kafkaExporter.image "
    "spec.cruiseControl.image spec.entityOperator.topicOperator.image spec.entityOperator.userOperator.image "
    "spec.entityOperator.tlsSidecar.image",
    "minio.min.io": "spec.image",
    "opentelemetry.io": "spec.image spec.targetAllocator.image spec.java.image spec.java.extensions[*].image "
    "spec.nodejs.image spec.python.image spec.dotnet.image spec.go.image spec.apacheHttpd.image spec.nginx.image",
    "postgresql.cnpg.io": "spec.imageName spec.images[*].image",
    "rabbitmq.com": "spec.image",
    "tekton.dev": "spec.image spec.steps[*].image spec.sidecars[*].image spec.stepTemplate.image "
    "spec.taskSpec.steps[*].image spec.tasks[*].taskSpec.steps[*].image spec.finally[*].taskSpec.steps[*].image "
    "spec.pipelineSpec.tasks[*].taskSpec.steps[*].image",
    "argoproj.io": "spec.templates[*].container.image spec.templates[*].script.image "
    "spec.workflowSpec.templates[*].container.image spec.workflowSpec.templates[*].script.image",
}


def image_fields(resource: Resource) -> Iterator[tuple[Map, str]]:
    """The parent and key of each, in pods and in known custom resources."""
    for pod in resource.pods():
        spec = pod.template["spec"]
        for container in (*pod.containers(init=True), *get_maps(spec, "ephemeralContainers")):
            name, image = get_text(container, "name"), get_text(container, "image")
            if (name, image) != ("istio-proxy", "auto"):  # Istio's injector fills that one in
                yield container, "image"
        for volume in get_maps(spec, "volumes"):
            if peek(volume, "image", "reference"):
                yield volume["image"], "reference"
    for path in _known_paths(resource.group):
        yield from path.reachable(resource.data)


@cache
def _known_paths(group: str) -> list[FieldPath]:
    if kinds.is_built_in(group):
        return []
    paths = []
    for pattern, row in _IMAGE_FIELDS.items():
        if globs.matches([pattern], group):
            paths += [FieldPath(path) for path in row.split()]
    return paths
