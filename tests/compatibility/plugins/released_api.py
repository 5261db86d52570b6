"""Transforms that use every name of postrender.api, and every documented member, as the release spelled them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from postrender.api import (
    Condition,
    Draft,
    File,
    Options,
    Parsed,
    PathOption,
    Pod,
    Resource,
    Sought,
    StepError,
    Stream,
    Transform,
    ensure_map,
    get_list,
    get_map,
    get_maps,
    get_text,
    sought,
)


def shout(text):
    if not text.isalpha():
        raise StepError("it is no word", "write letters only")
    return text.upper()


class Limits(Options):
    low: int = 0
    high: int


class EveryOption(Transform):
    """Writes what each type of option gives into `seen`."""

    needs_any = ("targets", "word")
    needs_one = ("limits", "anything")

    # Later releases have members with names like these.
    targets: Sequence[str] = ()
    miss_reason: str = ""
    update_references: bool = False

    text: str = ""
    mode: Literal["fast", "slow"] = "slow"
    counts: Mapping[str, int] = {}
    either: str | Sequence[int] | None = None
    anything: Any = None
    limits: Limits | None = None
    word: Annotated[str, Parsed(str, shout)] = ""
    file: File | None = None
    only_if: Condition | None = None
    path: PathOption | None = None
    draft: Draft = None

    def validate(self):
        super().validate()
        if self.limits and self.limits.low > self.limits.high:
            raise StepError("low is above high")

    def apply(self, resource: Resource) -> bool:
        seen = ensure_map(resource.data, "seen")
        seen.update(targets=list(self.targets), text=self.text, mode=self.mode, word=self.word)
        seen.update(missReason=self.miss_reason, updateReferences=self.update_references)
        seen.update(counts=dict(self.counts), given=sorted(self.given()))
        if self.limits:
            seen["limits"] = [self.limits.low, self.limits.high]
        else:
            seen["anything"] = self.anything
        if self.either:
            seen["either"] = self.either if isinstance(self.either, str) else list(self.either)
        if self.file:
            seen["file"] = [self.file.name, self.file.content.decode()]
        if self.only_if:
            seen["holds"] = bool(self.only_if.holds(resource))
        if self.path:
            seen["places"] = [parent[key] for parent, key in self.path.places(resource.data)]
        if self.draft:
            value, text = self.draft["number"]
            flag = self.draft["list"][0]
            seen["draft"] = [value, text, flag.value, flag.text, self.draft["list"][1], isinstance(flag, tuple)]
        return True


class Describe(Transform):
    """Writes what a resource and its pods tell into `seen`."""

    container: Sequence[str] | None = None

    def seeks(self):
        return [*super().seeks(), *sought("container", self.container)]

    def apply(self, resource):
        seen = {
            "identity": [resource.api_version, resource.group, resource.kind, resource.name, resource.namespace],
            "metadata": [resource.labels, resource.annotations, resource.is_hook],
            "fields": [get_text(get_map(resource.data, "metadata"), "name"), len(get_list(resource.data, "absent"))],
        }
        for pod in resource.pods():
            assert isinstance(pod, Pod)
            seen["labels"] = pod.labels
            seen["named"] = [container["name"] for container in pod.containers(self.container)]
            seen["all"] = [container["name"] for container in pod.containers(None, True)]
            pod.spec["hostname"] = "seen"
            ensure_map(pod.metadata, "annotations")["seen"] = "yes"
        resource.data["seen"] = seen
        resource.warn("it was described")
        return True


class Ports(Transform):
    """Renumbers the named port of Services."""

    subject = "no such port"

    port: str

    def implied_match(self):
        return {"kind": "Service"}

    def seeks(self):
        return [Sought("port", self.port), Sought(what="port", name="optional", required=False)]

    def apply(self, resource):
        found = False
        for port in get_maps(get_map(resource.data, "spec"), "ports"):
            resource.saw("port", port["name"])
            if port["name"] == self.port:
                port["port"] = 8443
                found = True
        return found


class Counting(Transform):
    def prepare(self, stream: Stream):
        super().prepare(stream)
        self._selected = [resource.name for resource in stream if stream.selects(resource)]
        self._total = sum(1 for _ in stream)

    def follow(self, resource):
        super().follow(resource)
        ensure_map(resource.data, "seen")["total"] = self._total


class Census(Counting):
    """Marks every resource, and adds a ConfigMap that names the selected ones."""

    def apply(self, resource):
        ensure_map(resource.data, "seen")["selected"] = True
        return True

    def follow(self, resource):
        super().follow(resource)
        resource.data["seen"]["followed"] = True

    def finish(self):
        yield from super().finish()
        names = ",".join(self._selected)
        yield {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "census"}, "data": {"names": names}}


class Refuse(Transform):
    """Fails on every resource."""

    reports_all = True

    def apply(self, resource):
        raise StepError(f"refused-{resource.kind}", "leave it out")


class DropServices(Transform):
    """Drops the matched resources."""

    needs_match = True

    def apply(self, resource):
        resource.drop()
        return True
