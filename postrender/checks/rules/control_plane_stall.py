"""A kubeadm configuration whose extraArgs cannot start, or that gives all machines one invented certificate expiry.

kubeadm writes `--NAME=VALUE`, so a name with leading dashes or `=` gives a flag that the component refuses. The machine
then never comes up, and before Cluster API 1.3.8 and 1.4.3 it also blocks the rollout that would repair it. The
annotation machine.cluster.x-k8s.io/certificates-expiry frees such a rollout, but on a template it makes every machine
report that date: a late one defeats rotation, and an early one replaces machines without end.
"""

from collections.abc import Iterator
from typing import get_args

from postrender.checks.finding import Finding, listing, narrowed, step_for
from postrender.checks.manifests import Manifest, Manifests
from postrender.data.access import Map, get_map, peek
from postrender.data.paths import format_path
from postrender.edits import kubeadm
from postrender.edits.flags import Flag

SEVERITY = "error"
_EXPIRY = "machine.cluster.x-k8s.io/certificates-expiry"
_MACHINE_ANNOTATIONS = {
    "KubeadmControlPlane": ("spec", "machineTemplate", "metadata", "annotations"),
    "KubeadmControlPlaneTemplate": ("spec", "template", "spec", "machineTemplate", "metadata", "annotations"),
    "KubeadmConfigTemplate": ("spec", "template", "metadata", "annotations"),
}


def find(manifests: Manifests) -> Iterator[Finding]:
    for manifest in manifests.each(filter(kubeadm.is_kubeadm, manifests.stream)):
        for component in get_args(kubeadm.Component):
            lists = {path: kubeadm.read_args(manifest, path) for path in kubeadm.arg_paths(manifest, component)}
            for path, args in lists.items():
                if bad := [arg for arg in args if arg.fixed() != arg or not arg.name]:
                    names = listing(repr(arg.name) for arg in bad)
                    message = f"{format_path(path)} has {names}, but a name there takes no dashes and no '='"
                    fix = step_for(manifests, manifest, *_mend(manifest, component, lists, path))
                    if manifests.namesakes(manifest)[manifest.namespace] > 1:
                        # kubeadm's own kinds have no names, so only the flags tell two of them apart.
                        condition = f"resource.{format_path(path)} == {peek(manifest.data, *path)!r}"
                        fix = {**narrowed(fix, condition), "expect": "any"}
                    yield Finding(manifest, message, fix)
        place = _MACHINE_ANNOTATIONS.get(manifest.kind)
        if place and _EXPIRY in get_map(manifest.data, *place):
            yield Finding(
                manifest,
                f"{_EXPIRY} in {format_path(place)} gives every machine the same invented expiry; "
                "remove it after recovery",
                step_for(manifests, manifest, "fields", {"remove": [format_path((*place, _EXPIRY))]}),
            )


def _mend(
    manifest: Manifest, component: str, lists: dict[kubeadm.Keys, list[kubeadm.Arg]], path: kubeadm.Keys
) -> tuple[str, Map]:
    """A kubeadmArgs step, unless that would change more than the spelling, as with a repeated flag."""
    meant = [arg.fixed() for arg in lists[path] if arg.fixed() != arg]
    flags = [Flag(f"--{arg.name}", "=", arg.text) for arg in meant]
    fixed = {place: [arg.fixed() for arg in args if arg.fixed().name] for place, args in lists.items()}
    is_plain = all(arg.name and not set(arg.name) & set(" \t\n") for arg in meant)
    if is_plain and all(kubeadm.edit_args(args, (), flags) == fixed[place] for place, args in lists.items()):
        return "kubeadmArgs", {"component": component, "set": [flag.words[0] for flag in flags]}
    is_list = isinstance(peek(manifest.data, *path), list)
    return "fields", {
        "set": {format_path(path): [arg._asdict() for arg in fixed[path]] if is_list else dict(fixed[path])}
    }
