from collections.abc import Mapping, Sequence
from typing import Annotated

from postrender.api import Parsed, RawValue, Resource, StepError, Target, Transform, targets_for
from postrender.edits.fragments import CONTAINER, Fragment, apply_fragments, read_fragment

ContainerFragment = Annotated[Fragment, Parsed(Mapping[str, RawValue], lambda raw: read_fragment(raw, CONTAINER))]


class Containers(Transform):
    """Merge a fragment into containers: resources, probes, mounts, a security context.

    It merges as the pod transform does. A default that the API server would refuse beside what is set, such as a
    limit below the request or a probe in an init container, is left out with a warning. In the Prometheus
    operator's kinds it reaches only the containers that the resource lists.

    Options:
        merge: A part of a container, which overrides what is there. Null deletes.
        default: A part of a container, which fills only what is unset. Runs after merge.
        container: Globs on the names of containers and init containers. Without it, every regular container.
        init: Without container, work on the init containers as well.

    Example:
        containers: {default: {resources: {requests: {cpu: 50m, memory: 64Mi}}}}
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers:
          - name: web
            resources:
              requests:
                cpu: 200m
    """

    needs_any = ("merge", "default")
    miss_reason = "no such container"

    merge: ContainerFragment | None = None
    default: ContainerFragment | None = None
    container: Sequence[str] | None = None
    init: bool = False

    def validate(self) -> None:
        targets = self.targets()
        names_one_container = len(targets) == 1 and targets[0].required  # a glob is not required
        if self.merge and "name" in self.merge.data and not names_one_container:
            raise StepError("a name in the fragment would rename every container", "choose one with 'container'")

    def targets(self) -> Sequence[Target]:
        return targets_for("container", self.container)

    def apply(self, resource: Resource) -> bool:
        containers = []
        for pod in resource.pods():
            containers += pod.containers(self.container, self.init)
        apply_fragments(resource, containers, self.merge, self.default)
        return bool(containers)
