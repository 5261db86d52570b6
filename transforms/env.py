import re
from collections.abc import Mapping, Sequence
from typing import Annotated

from postrender.api import (
    Map,
    Options,
    Parsed,
    RawValue,
    Resource,
    StepError,
    Target,
    Transform,
    get_maps,
    store,
    targets_for,
)
from postrender.edits.env_vars import edit_env, forward_references, read_value_from


class Source(Options):
    """A variable's value from elsewhere.

    Options:
        valueFrom: As in a container, such as {secretKeyRef: {name: db, key: password}}.
    """

    value_from: Mapping[str, RawValue]


def _variable_name(name: str) -> str:
    if not re.fullmatch(r"[ -<>-~]+", name):
        raise StepError(f"{name!r} is not a valid name of a variable", "use printable ASCII without '='")
    return name


def _definition(given: str | Source) -> Map:
    """An entry of `env` without its name."""
    if isinstance(given, str):
        return {"value": given}
    return read_value_from(given.value_from)


VariableName = Annotated[str, Parsed(str, _variable_name)]
Definition = Annotated[Map, Parsed(str | Source, _definition)]


class Env(Transform):
    """Set or remove the environment variables of containers.

    In the Prometheus operator's kinds it reaches only the containers that the resource lists.

    Options:
        set: A map, NAME: value. A value is written as a string, as typed, or is {valueFrom: ...}. A variable keeps
            its place. A new one goes last, or ahead of an entry that uses it as $(NAME).
        remove: Globs on names. Runs first.
        container: Globs on the names of containers and init containers. Without it, every regular container.
        init: Without container, work on the init containers as well.

    Example:
        env: {set: {PORT: 5432, HOST: db}}
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers:
          - name: web
            env:
            - name: URL
              value: tcp://$(HOST)
    """

    needs_any = ("set", "remove")
    miss_reason = "no such container"

    set: Mapping[VariableName, Definition] = {}
    remove: Sequence[str] = ()
    container: Sequence[str] | None = None
    init: bool = False

    def targets(self) -> Sequence[Target]:
        return targets_for("container", self.container)

    def apply(self, resource: Resource) -> bool:
        containers = []
        for pod in resource.pods():
            containers += pod.containers(self.container, self.init)
        for container in containers:
            env = edit_env(get_maps(container, "env"), self.remove, self.set)
            store(container, "env", env)
            for user, used in forward_references(env, self.set):
                resource.warn(
                    f"$({used}) in {user} will not be expanded, since {used} comes after it; "
                    "remove and set both in one step to reorder them",
                    "env-order",
                )
        return bool(containers)
