from collections.abc import Sequence
from typing import Annotated, Literal

from postrender.api import Map, Options, Parsed, Resource, Transform, get_maps, store
from postrender.edits.toleration_lists import edit_tolerations, read_toleration, stated_fields


class Toleration(Options):
    """A toleration, as in a pod spec.

    Options:
        key: The taint's key. Without one, or with any-taint, every key.
        operator: By default Equal with a value, and Exists without.
        value: The taint's value.
        effect: The taint's effect. Without one, every effect.
        tolerationSeconds: How long a NoExecute taint is tolerated.
    """

    needs_any = ("key", "operator", "effect")

    key: str = ""
    operator: Literal["Exists", "Equal"] | None = None
    value: str = ""
    effect: Literal["NoSchedule", "PreferNoSchedule", "NoExecute", ""] = ""
    toleration_seconds: int | None = None


def _as_written(entry: str | Toleration) -> str | Map:
    return entry if isinstance(entry, str) else entry.given()


EntryToAdd = Annotated[Map, Parsed(str | Toleration, lambda entry: read_toleration(_as_written(entry)))]
EntryToRemove = Annotated[Map, Parsed(str | Toleration, lambda entry: stated_fields(_as_written(entry)))]


class Tolerations(Transform):
    """Add or remove the tolerations of pods.

    An entry is a full toleration or `key[=value][:Effect]`, where the key `any-taint` stands for a keyless one.

    Options:
        add: Each goes last, unless an existing one covers it. It goes ahead of an overlapping one with a time limit,
            since eviction obeys the first match. The same one with other tolerationSeconds is updated in place.
        remove: By a glob on the key, narrowed by the value and the effect if they are given. Runs before add.

    Example:
        tolerations: {add: ["spot=true:NoSchedule"]}
        ---
        apiVersion: apps/v1
        kind: DaemonSet
        metadata: {name: agent}
        spec:
          template:
            spec:
              containers:
              - name: agent
    """

    needs_any = ("add", "remove")
    miss_reason = "no pods"

    add: Sequence[EntryToAdd] = ()
    remove: Sequence[EntryToRemove] = ()

    def apply(self, resource: Resource) -> bool:
        pods = resource.pods()
        for pod in pods:
            tolerations = edit_tolerations(get_maps(pod.spec, "tolerations"), self.remove, self.add)
            store(pod.spec, "tolerations", tolerations)
        return bool(pods)

    def _edited_fields(self) -> list[str]:
        return ["tolerations"]
