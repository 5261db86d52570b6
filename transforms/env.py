import re
from collections.abc import Mapping, Sequence
from typing import Annotated

from postrender.api import (
    Options,
    Parsed,
    RawValue,
    Resource,
    StepError,
    Target,
    Transform,
    get_maps,
    get_text,
    targets_for,
)
from postrender.data import globs
from postrender.data.access import Map, store
from postrender.data.values import copy
from postrender.edits.coercion import Coercion
from postrender.edits.merge import check_fragment
from postrender.errors import suggest
from postrender.kube.field_types import Field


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


def _content(given: str | Source) -> Map:
    """An entry of `env` without its name."""
    if isinstance(given, str):
        return {"value": given}
    field = Field("EnvVar")
    content: Map = Coercion(field, strict=True).coerce({"valueFrom": given.value_from})
    check_fragment(content, field)
    sources = [name for name, source in content["valueFrom"].items() if source]
    known = field.child("valueFrom").members
    if len(sources) != 1 or sources[0] not in known:
        raise StepError("valueFrom needs exactly one known source", suggest("".join(sources), known))
    return content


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

    set: Mapping[Annotated[str, Parsed(str, _variable_name)], Annotated[Map, Parsed(str | Source, _content)]] = {}
    remove: Sequence[str] = ()
    container: Sequence[str] | None = None
    init: bool = False

    def targets(self) -> Sequence[Target]:
        return targets_for("container", self.container)

    def apply(self, resource: Resource) -> bool:
        containers = [found for pod in resource.pods() for found in pod.containers(self.container, self.init)]
        for container in containers:
            entries = get_maps(container, "env")
            # One that is removed and set again moves. The second round settles that order, so a rerun is idle.
            for _ in range(2 if self.remove else 1):
                entries = self._with_set([e for e in entries if not globs.matches(self.remove, get_text(e, "name"))])
            store(container, "env", entries)
            self._warn_of_late_ones(resource, entries)
        return bool(containers)

    def _with_set(self, old: list[Map]) -> list[Map]:
        entries, missing = [], dict(self.set)
        for entry in old:
            name = get_text(entry, "name")
            if name in missing:
                content = missing.pop(name)
                rival = "value" if "valueFrom" in content else "valueFrom"
                is_right = content == {"value": ""} and not entry.get("value") and not entry.get("valueFrom")
                entries.append(entry if is_right else {k: v for k, v in entry.items() if k != rival} | copy(content))
            elif name not in self.set:  # of several copies one stays
                entries.append(entry)
        # Those that use others go in first, so that each then finds all its users.
        while missing:
            used = {name for user, content in missing.items() for name in _uses(content) if name != user}
            name = next((name for name in missing if name not in used), next(iter(missing)))
            place = next((index for index, entry in enumerate(entries) if name in _uses(entry)), len(entries))
            entries.insert(place, {"name": name, **copy(missing.pop(name))})
        return entries

    def _warn_of_late_ones(self, resource: Resource, entries: list[Map]) -> None:
        names = [get_text(entry, "name") for entry in entries]
        for index, entry in enumerate(entries):
            for used in _uses(entry) if names[index] in self.set else ():
                if used in names and names.index(used) > index:
                    resource.warn(
                        f"$({used}) in {names[index]} will not be expanded, since {used} stands after it; "
                        "remove and set both in one step to reorder them"
                    )


def _uses(entry: Map) -> list[str]:
    """The variables in an entry's value. `$$` is an escaped dollar."""
    return [name for name in re.findall(r"\$\$|\$\(([^)]*)\)", get_text(entry, "value")) if name]
