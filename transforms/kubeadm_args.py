from collections.abc import Sequence
from functools import cached_property
from typing import Annotated

from postrender.api import Parsed, Resource, StepError, Target, Transform, peek, targets_for
from postrender.edits.flags import kubeadm
from postrender.edits.flags.flag_items import ItemEdits, group_items, parse_items
from postrender.edits.flags.flag_spelling import Flag, parse_flag, refuse_repeats

Flags = Sequence[Annotated[Flag, Parsed(str, parse_flag)]]
ItemFlags = Annotated[Sequence[Flag], Parsed(Sequence[str], parse_items)]


class KubeadmArgs(Transform):
    """Set or remove the extra flags of control plane components and kubelets, in kubeadm and Cluster API objects.

    It edits ClusterConfiguration, InitConfiguration and JoinConfiguration, and Cluster API's KubeadmControlPlane,
    KubeadmConfig and their templates, in the map or the name/value form as the API version requires. A control plane's
    kubelet flags go into both its init and its join configuration. An object with an external etcd has no etcd to
    configure, so it does not count. An entry whose name was written with dashes or `=` counts as the flag it means.

    Options:
        component: One or several of apiServer, controllerManager, scheduler, etcd and kubelet.
        set: Flags such as --v=2. Each replaces its entry where it stands, and leaves one copy. A bare flag is "true".
        remove: Globs on names, such as --v, or `--name=GLOB` for certain values only. Runs first.
        setItems: Items of a comma list, as in --feature-gates=A=true,B=false. Each replaces the item of its name, or
            goes last. A missing flag starts with the items that kubeadm would give it, such as NodeRestriction in
            --enable-admission-plugins, since an extra flag replaces kubeadm's own.
        removeItems: Items by name, as in --feature-gates=A,B, or whole for one value only.

    Example:
        kubeadmArgs: {component: apiServer, remove: [--no-such-flag], set: [--v=2]}
        ---
        apiVersion: kubeadm.k8s.io/v1beta4
        kind: ClusterConfiguration
        apiServer:
          extraArgs:
          - name: profiling
            value: "false"
          - name: no-such-flag
            value: x
    """

    needs_any = ("set", "remove", "setItems", "removeItems")
    miss_reason = "no configuration of that component, or its etcd is external"

    component: Sequence[kubeadm.Component]
    set: Flags = ()
    remove: Flags = ()
    set_items: ItemFlags = ()
    remove_items: ItemFlags = ()

    def validate(self) -> None:
        if not self.component:
            raise StepError("'component' is empty", "name one, such as apiServer")
        # kubeadm writes two dashes, so -v and --v are one flag here.
        refuse_repeats([flag._replace(spelling=f"--{flag.undashed}") for flag in self.set])
        _ = self._items  # grouping them checks them

    def targets(self) -> Sequence[Target]:
        return targets_for("component", self.component or ["*"])

    def apply(self, resource: Resource) -> bool:
        found = False
        for component in self.component:
            for path in kubeadm.arg_paths(resource, component):
                resource.record_found("component", component)
                found = True
                old = kubeadm.read_args(resource, path)
                new = kubeadm.edit_args(old, self.remove, self.set)
                new = kubeadm.edit_items(new, self._items, component)
                # Unchanged flags may still be in the form of another API version.
                if new != old or (new and kubeadm.format_args(resource, new) != peek(resource.data, *path)):
                    kubeadm.write_args(resource, path, new)
        return found

    @cached_property
    def _items(self) -> list[ItemEdits]:
        return group_items(self.set_items, self.remove_items, whole=self.set)
