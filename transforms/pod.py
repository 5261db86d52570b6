from collections.abc import Mapping
from typing import Annotated

from postrender.api import Parsed, RawValue, Resource, StepError, Transform, get_maps, get_text
from postrender.data.access import Map
from postrender.edits.fragments import CONTAINER_LISTS, POD_SPEC, Fragment, apply_fragments, read_fragment
from postrender.errors import suggest
from postrender.kube.pod_templates import operator_containers

PodFragment = Annotated[Fragment, Parsed(Mapping[str, RawValue], lambda draft: read_fragment(draft, POD_SPEC))]


class Pod(Transform):
    """Merge a fragment into the pod spec of any kind that has pods.

    Lists keep their order and get new entries last. Entries are found by name, mount path, port and protocol, or a
    toleration's meaning; those without an identity are added unless an equal one is there. Lists of strings and
    numbers are replaced, and so are nodeSelectorTerms, since one more term would allow more nodes. Setting one member
    of a union, such as a volume's source, removes the others.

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
            self._check_containers(resource, pod.spec)
            apply_fragments(resource, pod.spec, self.merge, self.default)
        return bool(pods)

    def _check_containers(self, resource: Resource, spec: Map) -> None:
        """A container that the fragment names must exist or be complete, or a misspelt name would make a broken one."""
        known = {get_text(entry, "name"): key for key in CONTAINER_LISTS for entry in get_maps(spec, key)}
        for piece in filter(None, (self.merge, self.default)):
            known = {name: key for name, key in known.items() if piece.data.get(key, ()) is not None}
            for key in CONTAINER_LISTS:
                for entry in get_maps(piece.data, key):
                    name = entry["name"]
                    if known.get(name, key) != key:
                        raise StepError(f"{name!r} is one of its {known[name]}", f"list it under {known[name]}")
                    if name not in known and not entry.get("image") and name not in operator_containers(resource):
                        fix = "give a new container an image, or narrow the step with 'match'"
                        hint = suggest(name, known)
                        raise StepError(f"it has no container {name!r}", f"{fix}; {hint}" if hint else fix)
                    known[name] = key
