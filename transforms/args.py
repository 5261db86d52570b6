from collections.abc import Sequence
from functools import cached_property
from typing import Annotated

from postrender.api import (
    Map,
    Parsed,
    Resource,
    StepError,
    Target,
    Transform,
    get_list,
    get_text,
    get_texts,
    targets_for,
)
from postrender.edits.flags.flag_items import ItemEdits, group_items, parse_items
from postrender.edits.flags.flag_lists import CommandLine, keep_unquoted, shared_word_warnings
from postrender.edits.flags.flag_spelling import Flag, parse_flag, refuse_repeats
from postrender.edits.flags.shell_scripts import runs_script

Flags = Sequence[Annotated[Flag, Parsed(str, parse_flag)]]
ItemFlags = Annotated[Sequence[Flag], Parsed(Sequence[str], parse_items)]


class Args(Transform):
    """Set, add or remove a container's flags by name, in `command` or `args`.

    The word after a bare flag is its value unless it starts with `-`. Where it may as well be an argument of its own
    (after a boolean flag, or on removal) the step fails: write `--name value` if it is the value, or list the flag
    under switches if it is not. The step also fails on `sh -c` scripts, and where a new flag might not reach
    the program, as in `npm start` or `tool run -- more`. -v and --v are one flag where the short one has `=`, or the
    container sets it to a number.

    Options:
        set: Each replaces its flag where it stands, in the same form, and leaves one copy. A new flag goes last, or
            before a `--` that follows the last flag. An option of Java, Python or Node itself, such as -Dname=value,
            goes ahead of `-jar`, the main class or the script.
        append: For repeatable flags: each is added unless the same flag and value are there.
        remove: Globs on names, or `--name=GLOB` for certain values only. Runs first.
        setItems: Items of a comma list, as in --feature-gates=A=true,B=false. Each replaces the item of its name, or
            goes last. A missing flag is added.
        removeItems: Items by name, as in --feature-gates=A,B, or whole for one value only. A flag goes with its last
            item.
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

    needs_any = ("set", "append", "remove", "setItems", "removeItems")
    miss_reason = "no such container"

    set: Flags = ()
    append: Flags = ()
    remove: Flags = ()
    set_items: ItemFlags = ()
    remove_items: ItemFlags = ()
    container: Sequence[str] | None = None
    switches: Flags = ()

    def validate(self) -> None:
        refuse_repeats(self.set)
        set_names = {flag.name for flag in self.set}
        for flag in self.append:
            if flag.name in set_names:
                raise StepError(f"{flag.spelling} is under both 'set' and 'append'", "use 'remove' and 'append'")
        _ = self._items  # grouping them checks them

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

    @cached_property
    def _items(self) -> list[ItemEdits]:
        return group_items(self.set_items, self.remove_items, whole=[*self.set, *self.append])

    def _edit(self, container: Map, resource: Resource) -> None:
        name = get_text(container, "name")
        command, args = get_texts(container, "command"), get_texts(container, "args")
        if runs_script([*command, *args]):
            raise StepError(
                f"the container {name!r} runs a shell script, so its flags are inside a string",
                "replace the script with fields: {set: ...}, or name another 'container'",
            )
        line = CommandLine([command, args], self.switches)
        line.edit(self.remove, self.set, self.append, self._items)
        new_command, new_args = line.parts
        for message in shared_word_warnings([*command, *args], [*new_command, *new_args], [*self.set, *self.remove]):
            resource.warn(f"in the container {name!r}, {message}", "overridden-value")
        if new_command != command:
            container["command"] = keep_unquoted(new_command, get_list(container, "command"))
        if new_args != args:
            container["args"] = keep_unquoted(new_args, get_list(container, "args"))
        if command:
            return  # with a command, the image's default args are never used
        if new_args and not args:
            resource.warn(
                f"the args of the container {name!r} now replace its image's default ones", "overridden-value"
            )
        elif args and not new_args:
            resource.warn(
                f"the args of the container {name!r} no longer replace its image's default ones", "overridden-value"
            )
