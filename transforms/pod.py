from collections.abc import Mapping
from typing import Annotated

from postrender.api import Parsed, RawValue, Resource, Transform
from postrender.edits.fragments import POD_SPEC, Fragment, apply_fragments, check_container_names, read_fragment

PodFragment = Annotated[Fragment, Parsed(Mapping[str, RawValue], lambda raw: read_fragment(raw, POD_SPEC))]


class Pod(Transform):
    """Merge a fragment into the pod spec of any kind that has pods.

    Lists keep their order and get new entries last, with two exceptions. A new init container goes ahead of an existing
    one that the fragment lists after it, and a new variable ahead of one that uses it.

    Entries are found by name, mount path, port and protocol, or a toleration's meaning; those without an identity are
    added unless an equal one is there. Lists of strings and numbers are replaced, and so are nodeSelectorTerms, since
    one more term would allow more nodes. Setting one member of a union, such as a volume's source, removes the others.
    A default that the API server would refuse, or that one of the Prometheus operator's kinds does not have, is left
    out with a warning.

    Options:
        merge: A part of a pod spec, which overrides what is there. Null deletes. A new container needs an image.
        default: A part of a pod spec, which fills only what is unset. Runs after merge.

    Example:
        pod: {merge: {nodeSelector: {pool: infra}}, default: {priorityClassName: low}}
        ---
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          template:
            spec:
              nodeSelector:
                kubernetes.io/os: linux
              containers:
              - name: web
    """

    needs_any = ("merge", "default")
    miss_reason = "no pods"

    merge: PodFragment | None = None
    default: PodFragment | None = None

    def apply(self, resource: Resource) -> bool:
        pods = resource.pods()
        for pod in pods:
            check_container_names(resource, pod.spec, self.merge, self.default)
        apply_fragments(resource, [pod.spec for pod in pods], self.merge, self.default)
        return bool(pods)

    def _edited_fields(self) -> list[str]:
        return [key for fragment in (self.merge, self.default) if fragment for key in fragment.data]
