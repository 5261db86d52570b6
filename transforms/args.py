from collections.abc import Sequence
from typing import Annotated

from postrender.api import Parsed, Resource, StepError, Target, Transform, get_list, get_text, targets_for
from postrender.data.access import Map, get_texts
from postrender.edits.flags import CommandLine, Flag, parse_flag, refuse_repeats, runs_script

Flags = Sequence[Annotated[Flag, Parsed(str, parse_flag)]]
_FIELDS = ("command", "args")


class Args(Transform):
    """Set, add or remove a container's flags by name, in `command` or `args`.

    The word after a bare flag is its value unless it starts with `-`. Where it may as well be an argument of its own
    (after a boolean flag, or on removal) the step fails: write `--name value` if it is the value, or list the flag
    under switches if it is not. The step also fails on `sh -c` scripts.

    Options:
        set: Each replaces its flag where it stands, in the same form, and leaves one copy. A new flag goes last, or
            before a `--` that follows the last flag.
        append: For repeatable flags: each is added unless the same flag and value are there.
        remove: Globs on names, or `--name=GLOB` for certain values only. Runs first.
        container: Globs on the names of containers and init containers. Needed where a pod has several containers.
        switches: Flags that never take the next word as their value.

    Example:
        args: {set: [--level=debug, --metrics=false]}
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers:
          - name: web
            args:
            - --level
            - info
    """

    needs_any = ("set", "append", "remove")
    miss_reason = "no such container"

    set: Flags = ()
    append: Flags = ()
    remove: Flags = ()
    container: Sequence[str] | None = None
    switches: Flags = ()

    def validate(self) -> None:
        refuse_repeats(self.set)
        if both := [flag for flag in self.append if flag.name in {other.name for other in self.set}]:
            raise StepError(f"{both[0].spelling} is under both 'set' and 'append'", "use 'remove' and 'append'")

    def targets(self) -> Sequence[Target]:
        return targets_for("container", self.container)

    def apply(self, resource: Resource) -> bool:
        found = False
        for pod in resource.pods():
            containers = pod.containers(self.container)
            if self.container is None and len(containers) > 1:
                names = ", ".join(get_text(container, "name") for container in containers)
                raise StepError(f"it has several containers: {names}", "name one with 'container', or all with '*'")
            for container in containers:
                self._edit(container, resource)
                found = True
        return found

    def _edit(self, container: Map, resource: Resource) -> None:
        name = get_text(container, "name")
        before = [get_texts(container, field) for field in _FIELDS]
        if runs_script([*before[0], *before[1]]):
            raise StepError(
                f"the container {name!r} runs a shell script, so its flags are inside a string",
                "replace the script with fields: {set: ...}, or name another 'container'",
            )
        line = CommandLine(before, self.switches)
        line.edit(self.remove, self.set, self.append)
        for field, old, new in zip(_FIELDS, before, line.parts, strict=True):
            if new != old:
                # A word that the chart left unquoted, such as a port, keeps its spelling.
                originals = dict(zip(old, get_list(container, field), strict=True))
                container[field] = [originals.get(word, word) for word in new]
        if any(before) != any(line.parts) and not before[0]:
            change = "replace" if any(line.parts) else "no longer replace"
            resource.warn(
                f"the args of the container {name!r} {'now ' * any(line.parts)}{change} its image's default ones"
            )
