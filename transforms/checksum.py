import binascii
from hashlib import sha256

from postrender.api import (
    IdentityIndex,
    Pod,
    Resource,
    Stream,
    Transform,
    UnknownNamespaceError,
    ensure_map,
    get_text_map,
)
from postrender.edits.config_usage import used_configs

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
        self._digests: IdentityIndex[str] = IdentityIndex()
        for resource in stream:
            if resource.kind not in ("ConfigMap", "Secret") or resource.group:
                continue
            digest = _digest(resource)
            self._digests.add(resource.id, digest)
            for name in resource.annotations.get(_EARLIER_NAMES, "").split(","):
                if name:
                    self._digests.add(resource.id._replace(name=name), digest)

    def apply(self, resource: Resource) -> bool:
        if resource.kind.endswith("Job"):
            return False
        found = False
        for pod in resource.pods():
            digests = self._digests_for(pod)
            if not digests:
                continue
            if not pod.has_metadata:
                resource.warn("its pod spec has no annotations of its own, so it gets no checksum", "edit-left-out")
                continue
            ensure_map(pod.metadata, "annotations")[ANNOTATION] = sha256(ascii(digests).encode()).hexdigest()
            found = True
        return found

    def _digests_for(self, pod: Pod) -> list[tuple[str, str, str]]:
        """The kind, name and digest of each ConfigMap and Secret of the stream that the pod uses."""
        digests = []
        for kind, name in used_configs(pod):
            found = self._digests.find(kind, name, pod.resource.namespace)
            if found.possible:
                raise UnknownNamespaceError(f"it uses a {kind} {name}, but only one of the two states a namespace")
            digests += [(kind, name, digest) for digest in sorted(set(found.certain))]
        return digests


def _digest(resource: Resource) -> str:
    """Of the contents alone: labels change with each version of a chart, and order or encoding mean nothing."""
    encoded = get_text_map(resource.data, "data" if resource.kind == "Secret" else "binaryData")
    contents = {key: "".join(value.split()) for key, value in encoded.items()}
    for key, value in get_text_map(resource.data, "stringData" if resource.kind == "Secret" else "data").items():
        contents[key] = binascii.b2a_base64(value.encode(errors="surrogatepass"), newline=False).decode()
    return sha256(ascii(sorted(contents.items())).encode()).hexdigest()
