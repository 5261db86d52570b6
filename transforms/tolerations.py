from collections.abc import Sequence
from typing import Annotated, Any, Literal

from postrender.api import Options, Parsed, Resource, Transform, get_maps, get_text
from postrender.data import globs
from postrender.data.access import Map, store
from postrender.kube import taints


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


def _stated(entry: str | Toleration) -> dict[str, Any]:
    return taints.parse_short(entry) if isinstance(entry, str) else entry.given()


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

    add: Sequence[Annotated[Map, Parsed(str | Toleration, lambda entry: taints.toleration(_stated(entry)))]] = ()
    remove: Sequence[Annotated[Map, Parsed(str | Toleration, _stated)]] = ()

    def apply(self, resource: Resource) -> bool:
        pods = resource.pods()
        for pod in pods:
            tolerations = get_maps(pod.spec, "tolerations")
            # One that is removed and added again moves last. The second round settles that order, so a rerun is idle.
            for _ in range(2 if self.remove else 1):
                kept = [entry for entry in tolerations if not any(_fits(entry, wanted) for wanted in self.remove)]
                tolerations = taints.add_tolerations(kept, self.add)
            store(pod.spec, "tolerations", tolerations)
        return bool(pods)


def _fits(toleration: Map, wanted: Map) -> bool:
    key = "" if wanted.get("key") == taints.ANY_TAINT else wanted.get("key", "")
    found = {name: get_text(toleration, name) for name in ("operator", "value", "effect", "tolerationSeconds")}
    found["operator"] = found["operator"] or "Equal"
    narrowed = all(value == get_text(wanted, name) for name, value in found.items() if name in wanted)
    return narrowed and globs.matches([key], get_text(toleration, "key"))
