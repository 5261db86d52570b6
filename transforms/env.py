import re
from collections.abc import Collection, Mapping, Sequence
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
    get_text,
    get_texts,
    store,
    targets_for,
)
from postrender.edits.env_order import describe_forward_reference, forward_references, variables_in
from postrender.edits.env_vars import edit_env, read_value_from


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
    """Set, append to or remove the environment variables of containers.

    In the Prometheus operator's kinds it reaches only the containers that the resource lists.

    Options:
        set: A map, NAME: value. A value is written as a string, as typed, or is {valueFrom: ...}. A variable keeps
            its place. Of several copies the last stays, which is the one that counts, unless an entry in between uses
            the variable. A new one goes last, or ahead of an entry that uses it as $(NAME).
        append: A map, NAME: words. Each word that the value lacks goes at its end, after a space; in a comma list such
            as NO_PROXY after a comma, and in a search path such as PATH after a colon. A missing variable is added,
            and so hides one that the image sets.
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

    needs_any = ("set", "append", "remove")
    miss_reason = "no such container"

    set: Mapping[VariableName, Definition] = {}
    append: Mapping[VariableName, Sequence[str]] = {}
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
            self._edit(container, resource)
        return bool(containers)

    def _edit(self, container: Map, resource: Resource) -> None:
        old = get_maps(container, "env")
        new = edit_env(old, self.remove, self.set, self.append)
        store(container, "env", new)
        known = set(forward_references(old))
        for user, used in forward_references(new):
            if user in self.set or (user, used) not in known:
                fix = "remove and set both in one step to reorder them"
                resource.warn(f"{describe_forward_reference(user, used)}; {fix}", "env-order")
        old_names = {get_text(entry, "name") for entry in old}
        self._warn_of_hidden(container, old_names, resource)
        _warn_of_removed(container, old_names - {get_text(entry, "name") for entry in new}, resource)

    def _warn_of_hidden(self, container: Map, old_names: Collection[str], resource: Resource) -> None:
        for name in self.append:
            source = "envFrom" if container.get("envFrom") else "the image"
            may_be_set = source == "envFrom" or name == "PATH"  # every image has that one
            if may_be_set and name not in old_names and name not in self.set:
                message = f"{name} is new in env, so it hides any {name} from {source} rather than add to it"
                resource.warn(message, "overridden-value")


def _warn_of_removed(container: Map, removed: Collection[str], resource: Resource) -> None:
    if not removed or container.get("envFrom"):  # which may have them too
        return
    texts = [get_text(entry, "value") for entry in get_maps(container, "env")]
    texts += [get_text(mount, "subPathExpr") for mount in get_maps(container, "volumeMounts")]
    for text in (*texts, *get_texts(container, "command"), *get_texts(container, "args")):
        for name in variables_in(text):
            if name in removed:
                message = f"the container {get_text(container, 'name')!r} still uses $({name}), which is removed"
                resource.warn(f"{message}; edit that text too, or keep the variable", "dangling-reference")
