"""Where kubeadm and Cluster API keep each component's extra flags, and in which form."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from postrender.data import globs
from postrender.data.access import Map, ensure_map, get_map, get_maps, get_text
from postrender.edits.flags import Flag
from postrender.errors import StepError
from postrender.kube.resource import Resource

Component = Literal["apiServer", "controllerManager", "scheduler", "etcd", "kubelet"]
Keys = tuple[str, ...]

_KUBEADM = "kubeadm.k8s.io"
_SECTIONS = {
    "ClusterConfiguration": "clusterConfiguration",
    "InitConfiguration": "initConfiguration",
    "JoinConfiguration": "joinConfiguration",
}
# Where each kind of Cluster API keeps those three sections.
_CLUSTER_API: dict[tuple[str, str], Keys] = {
    ("controlplane.cluster.x-k8s.io", "KubeadmControlPlane"): ("spec", "kubeadmConfigSpec"),
    ("controlplane.cluster.x-k8s.io", "KubeadmControlPlaneTemplate"): ("spec", "template", "spec", "kubeadmConfigSpec"),
    ("bootstrap.cluster.x-k8s.io", "KubeadmConfig"): ("spec",),
    ("bootstrap.cluster.x-k8s.io", "KubeadmConfigTemplate"): ("spec", "template", "spec"),
}


class Arg(NamedTuple):
    """kubeadm starts the component with `--name=value`."""

    name: str
    value: Any

    @property
    def text(self) -> str:
        """The value as kubeadm passes it on."""
        return get_text({self.name: self.value}, self.name)

    def fixed(self) -> "Arg":
        """What was meant, where the name was written like a whole flag."""
        name, equals, value = self.name.lstrip("-").partition("=")
        if not equals:
            return Arg(name, self.value)
        if value and self.text:
            return Arg(name, f"{value}={self.text}")
        return Arg(name, value or self.text)


def is_kubeadm(resource: Resource) -> bool:
    if resource.group == _KUBEADM:
        return resource.kind in _SECTIONS
    return (resource.group, resource.kind) in _CLUSTER_API


def arg_paths(resource: Resource, component: Component) -> list[Keys]:
    """Where the component's flags are or belong. Nowhere, if the resource does not configure it."""
    if not is_kubeadm(resource):
        return []
    sections = _sections(resource)
    cluster = sections.pop("clusterConfiguration", None)
    if component == "kubelet":
        return [(*path, "nodeRegistration", "kubeletExtraArgs") for path in sections.values()]
    if cluster is None:
        return []
    if component != "etcd":
        return [(*cluster, component, "extraArgs")]
    if get_map(resource.data, *cluster, "etcd").get("external") is not None:
        return []
    return [(*cluster, "etcd", "local", "extraArgs")]


def read_args(resource: Resource, path: Keys) -> list[Arg]:
    parent, key = get_map(resource.data, *path[:-1]), path[-1]
    if isinstance(parent.get(key), list):
        return [Arg(get_text(entry, "name"), entry.get("value")) for entry in get_maps(parent, key)]
    return [Arg(name, value) for name, value in get_map(parent, key).items()]


def edit_args(args: Sequence[Arg], remove: Sequence[Flag], set: Sequence[Flag]) -> list[Arg]:
    """Returns `args` with flags removed and set. A misspelt name, such as `--v`, counts as the flag that was meant."""
    wanted = {_name(flag): "true" if flag.value is None else flag.value for flag in set}
    pending = dict(wanted)
    result = []
    for arg in args:
        meant = arg.fixed()
        if meant.name in pending:
            result.append(Arg(meant.name, pending.pop(meant.name)))
        elif meant.name not in wanted and not any(_matches(meant, flag) for flag in remove):
            result.append(arg)
    return result + [Arg(name, value) for name, value in pending.items()]


def format_args(resource: Resource, args: Sequence[Arg]) -> Map | list[Map]:
    """The map or the list of names and values, whichever the resource's API version takes."""
    if _takes_list(resource):
        return [_list_entry(arg) for arg in args]
    if len(dict(args)) < len(args):
        raise StepError(f"a flag is repeated, which {resource.api_version} cannot express", "set or remove that flag")
    return dict(args)


def write_args(resource: Resource, path: Keys, args: Sequence[Arg]) -> None:
    ensure_map(resource.data, *path[:-1])[path[-1]] = format_args(resource, args)
    if resource.group != _KUBEADM and _takes_list(resource):
        # From v1beta2 on, Cluster API's schema refuses empty lists and maps.
        for length in range(len(path) - 1, 0, -1):
            parent = get_map(resource.data, *path[:length])
            if not parent[path[length]]:
                del parent[path[length]]


def _list_entry(arg: Arg) -> Map:
    if arg.value is None:
        return {"name": arg.name}
    return {"name": arg.name, "value": arg.value}


def _sections(resource: Resource) -> dict[str, Keys]:
    """The path of each kubeadm configuration that the resource has or should have."""
    if resource.group == _KUBEADM:
        return {_SECTIONS[resource.kind]: ()}
    root = _CLUSTER_API[resource.group, resource.kind]
    names = list(_SECTIONS.values())
    if resource.group.startswith("bootstrap."):
        # A control plane's first machine initialises and the others join. One machine does either, and most join.
        stated = [name for name in names if get_map(resource.data, *root).get(name) is not None]
        if "initConfiguration" in stated or stated == ["clusterConfiguration"]:
            names = [*stated, "clusterConfiguration", "initConfiguration"]
        else:
            names = [*stated, "joinConfiguration"]
    return {name: (*root, name) for name in names}


def _takes_list(resource: Resource) -> bool:
    map_versions = "v1alpha[0-9]|v1beta[123]" if resource.group == _KUBEADM else "v1alpha[0-9]|v1beta1"
    return not re.fullmatch(map_versions, resource.api_version.rpartition("/")[2])


def _name(flag: Flag) -> str:
    return flag.spelling.lstrip("-")


def _matches(arg: Arg, flag: Flag) -> bool:
    return arg.name == _name(flag) and (flag.value is None or globs.matches([flag.value], arg.text))
