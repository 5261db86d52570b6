"""Where kubeadm and Cluster API keep each component's extra flags, and in which form."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from postrender.data import globs
from postrender.data.access import Map, ensure_map, get_map, get_maps, get_text
from postrender.edits.flags.flag_items import ItemEdits
from postrender.edits.flags.flag_spelling import Flag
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
# The lists that kubeadm passes by itself. An extra flag of the same name replaces one.
_DEFAULT_ITEMS = {
    ("apiServer", "authorization-mode"): "Node,RBAC",
    ("apiServer", "enable-admission-plugins"): "NodeRestriction",
    ("apiServer", "kubelet-preferred-address-types"): "InternalIP,ExternalIP,Hostname",
    ("apiServer", "requestheader-allowed-names"): "front-proxy-client",
    ("apiServer", "requestheader-extra-headers-prefix"): "X-Remote-Extra-",
    ("apiServer", "requestheader-group-headers"): "X-Remote-Group",
    ("apiServer", "requestheader-username-headers"): "X-Remote-User",
    ("controllerManager", "controllers"): "*,bootstrapsigner,tokencleaner",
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
    wanted = {flag.undashed: "true" if flag.value is None else flag.value for flag in set}
    pending = dict(wanted)
    unwanted = globs.GlobSet(flag.undashed for flag in remove if flag.value is None)
    unwanted_values = globs.GlobSet(f"{flag.undashed}={flag.value}" for flag in remove if flag.value is not None)
    result = []
    for arg in args:
        meant = arg.fixed()
        is_unwanted = meant.name in unwanted or (bool(remove) and f"{meant.name}={meant.text}" in unwanted_values)
        if meant.name in pending:
            result.append(Arg(meant.name, pending.pop(meant.name)))
        elif meant.name not in wanted and not is_unwanted:
            result.append(arg)
    return result + [Arg(name, value) for name, value in pending.items()]


def edit_items(args: Sequence[Arg], items: Sequence[ItemEdits], component: Component) -> list[Arg]:
    """Edits the items of comma lists. A flag goes with its last item, unless kubeadm would then pass its own."""
    result: dict[int, Arg] = dict(enumerate(args))
    indexes_by_name: dict[str, list[int]] = {}
    for index, arg in result.items():
        indexes_by_name.setdefault(arg.fixed().name, []).append(index)
    for number, edits in enumerate(items):
        name = edits.flag.undashed
        default = _DEFAULT_ITEMS.get((component, name), "")
        old_values = {index: args[index].fixed().text for index in indexes_by_name.get(name, ())}
        old_values = old_values or {len(args) + number: default}
        for index, value in zip(old_values, edits.apply(list(old_values.values())), strict=True):
            if value == old_values[index]:
                continue
            if value or default:
                result[index] = Arg(name, value)
            else:
                del result[index]
    return list(result.values())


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
        _prune(resource, path)


def _prune(resource: Resource, path: Keys) -> None:
    """From v1beta2 on, Cluster API's schema refuses empty lists and maps."""
    for length in range(len(path) - 1, 0, -1):
        parent, key = get_map(resource.data, *path[:length]), path[length]
        if parent[key]:
            return
        if key == "template":
            # That one is required, so it gets a setting that only states the default.
            ensure_map(resource.data, *_CLUSTER_API[resource.group, resource.kind])["format"] = "cloud-config"
            return
        del parent[key]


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
        is_worker = resource.kind == "KubeadmConfigTemplate"
        names = list(stated)
        if "initConfiguration" in stated:
            names.append("clusterConfiguration")
        if stated == ["clusterConfiguration"] and not is_worker:
            names.append("initConfiguration")
        if is_worker or "initConfiguration" not in names:
            names.append("joinConfiguration")
    return {name: (*root, name) for name in names}


def _takes_list(resource: Resource) -> bool:
    map_versions = "v1alpha[0-9]|v1beta[123]" if resource.group == _KUBEADM else "v1alpha[0-9]|v1beta1"
    return not re.fullmatch(map_versions, resource.api_version.rpartition("/")[2])
