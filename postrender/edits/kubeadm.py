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
        return get_text({self.name: self.value}, self.name)

    def fixed(self) -> "Arg":
        """What was meant, where the name was written like a whole flag."""
        name, equals, value = self.name.lstrip("-").partition("=")
        return Arg(name, "=".join(filter(None, (value, self.text))) if equals else self.value)


def is_kubeadm(resource: Resource) -> bool:
    return (resource.group, resource.kind) in _CLUSTER_API or (
        resource.group == _KUBEADM and resource.kind in _SECTIONS
    )


def arg_paths(resource: Resource, component: Component) -> list[Keys]:
    """Where the component's flags are or belong. Nowhere, if the resource does not configure it."""
    sections = _sections(resource) if is_kubeadm(resource) else {}
    if component == "kubelet":
        nodes = [path for name, path in sections.items() if name != "clusterConfiguration"]
        return [(*path, "nodeRegistration", "kubeletExtraArgs") for path in nodes]
    cluster = sections.get("clusterConfiguration")
    if cluster is None or (
        component == "etcd" and get_map(resource.data, *cluster, "etcd").get("external") is not None
    ):
        return []
    return [(*cluster, "etcd", "local", "extraArgs") if component == "etcd" else (*cluster, component, "extraArgs")]


def read_args(resource: Resource, path: Keys) -> list[Arg]:
    parent, key = get_map(resource.data, *path[:-1]), path[-1]
    if isinstance(parent.get(key), list):
        return [Arg(get_text(entry, "name"), entry.get("value")) for entry in get_maps(parent, key)]
    return [Arg(*entry) for entry in get_map(parent, key).items()]


def edit_args(args: Sequence[Arg], remove: Sequence[Flag], set: Sequence[Flag]) -> list[Arg]:
    """A misspelt name, such as `--v`, counts as the flag that was meant."""
    wanted = {_name(flag): "true" if flag.value is None else flag.value for flag in set}
    pending, result = dict(wanted), []
    for arg in args:
        meant = arg.fixed()
        if meant.name in pending:
            result.append(Arg(meant.name, pending.pop(meant.name)))
        elif meant.name not in wanted and not any(_fits(meant, flag) for flag in remove):
            result.append(arg)
    return [*result, *(Arg(*entry) for entry in pending.items())]


def format_args(resource: Resource, args: Sequence[Arg]) -> Map | list[Map]:
    """The map or the list of names and values, whichever the resource's API version takes."""
    if _takes_list(resource):
        return [{"name": name} if value is None else {"name": name, "value": value} for name, value in args]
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


def _sections(resource: Resource) -> dict[str, Keys]:
    if resource.group == _KUBEADM:
        return {_SECTIONS[resource.kind]: ()}
    root = _CLUSTER_API[resource.group, resource.kind]
    names = list(_SECTIONS.values())
    if resource.group.startswith("bootstrap."):
        # A control plane's first machine initialises and the others join. One machine does either, and most join.
        stated = [name for name in names if get_map(resource.data, *root).get(name) is not None]
        starts_cluster = "initConfiguration" in stated or stated == ["clusterConfiguration"]
        names = [*stated, *(names[:2] if starts_cluster else names[2:])]
    return {name: (*root, name) for name in names}


def _takes_list(resource: Resource) -> bool:
    map_versions = "v1alpha[0-9]|v1beta[123]" if resource.group == _KUBEADM else "v1alpha[0-9]|v1beta1"
    return not re.fullmatch(map_versions, resource.api_version.rpartition("/")[2])


def _name(flag: Flag) -> str:
    return flag.spelling.lstrip("-")


def _fits(arg: Arg, flag: Flag) -> bool:
    return arg.name == _name(flag) and (flag.value is None or globs.matches([flag.value], arg.text))
