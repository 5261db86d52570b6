import binascii
from collections.abc import Iterator
from hashlib import sha256

from postrender.api import Resource, StepError, Stream, Transform, ensure_map, get_map, get_maps, get_text
from postrender.data.access import Map, get_text_map, get_texts
from postrender.kube.pod_templates import PROMETHEUS_GROUP

ANNOTATION = "postrender.dev/checksum"
# kustomize has prefixed the names of its resources by now, but not yet the references to them.
_EARLIER_NAMES = "internal.config.kubernetes.io/previousNames"


class Checksum(Transform):
    """Annotate pods with a hash of the ConfigMaps and Secrets in the stream that they use, so that a change rolls them.

    The annotation is postrender.dev/checksum. It covers volumes, env and envFrom, with the contents as they are at
    this step: put it after the steps that edit them, since a chart's own checksum predates those. The pods of Jobs
    and CronJobs are left alone: a Job's template is immutable, and each run reads its configuration anew.

    Example:
        checksum: {}
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: settings}
        data: {level: debug}
        ---
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          template:
            spec:
              containers:
              - name: web
                envFrom:
                - configMapRef: {name: settings}
    """

    miss_reason = "no pods that use a ConfigMap or Secret of the stream, or only a Job's"

    def prepare(self, stream: Stream) -> None:
        self._digests: dict[tuple[str, str], dict[str | None, set[str]]] = {}  # by kind and name, then by namespace
        for resource in stream:
            if resource.kind in ("ConfigMap", "Secret") and not resource.group:
                digest = _digest(resource)
                for name in {resource.name, *filter(None, resource.annotations.get(_EARLIER_NAMES, "").split(","))}:
                    self._digests.setdefault((resource.kind, name), {}).setdefault(resource.namespace, set()).add(
                        digest
                    )

    def apply(self, resource: Resource) -> bool:
        found = False
        for pod in () if resource.kind.endswith("Job") else resource.pods():
            used = {key for key in _used(pod.template["spec"], resource.group == PROMETHEUS_GROUP) if key[1]}
            digests = [(*key, digest) for key in sorted(used) for digest in self._reachable(*key, resource.namespace)]
            if digests and not pod.has_metadata:
                resource.warn("its pod spec has no annotations of its own, so it gets no checksum")
            elif digests:
                ensure_map(pod.metadata, "annotations")[ANNOTATION] = sha256(ascii(digests).encode()).hexdigest()
                found = True
        return found

    def _reachable(self, kind: str, name: str, namespace: str | None) -> list[str]:
        namesakes = self._digests.get((kind, name), {})
        digests = sorted(namesakes.get(namespace, ()))
        if namesakes and not digests and (namespace is None or None in namesakes):
            raise StepError(
                f"it uses a {kind} {name}, but only one of the two states a namespace",
                "give the release's namespace with -n",
            )
        return digests


def _digest(resource: Resource) -> str:
    """Of the contents alone: labels change with each version of a chart, and order or encoding mean nothing."""
    encoded = get_text_map(resource.data, "data" if resource.kind == "Secret" else "binaryData")
    contents = {key: "".join(value.split()) for key, value in encoded.items()}
    for key, value in get_text_map(resource.data, "stringData" if resource.kind == "Secret" else "data").items():
        contents[key] = binascii.b2a_base64(value.encode(errors="surrogatepass"), newline=False).decode()
    return sha256(ascii(sorted(contents.items())).encode()).hexdigest()


def _used(spec: Map, has_lists_of_names: bool) -> Iterator[tuple[str, str]]:
    """The kind and name of all that a pod reads."""
    holders = []
    for volume in get_maps(spec, "volumes"):
        yield "Secret", get_text(get_map(volume, "secret"), "secretName")
        holders += [volume, *get_maps(get_map(volume, "projected"), "sources")]
    for container in (*get_maps(spec, "initContainers"), *get_maps(spec, "containers")):
        holders += get_maps(container, "envFrom")
        holders += [get_map(entry, "valueFrom") for entry in get_maps(container, "env")]
    for kind, key in (("ConfigMap", "configMap"), ("Secret", "secret")):
        for holder in holders:
            yield from ((kind, get_text(get_map(holder, key + end), "name")) for end in ("", "Ref", "KeyRef"))
        yield from ((kind, name) for name in (get_texts(spec, f"{key}s") if has_lists_of_names else ()))
