"""A kubeadm configuration whose extraArgs cannot start, or that gives all machines one invented certificate expiry.

kubeadm writes `--NAME=VALUE`, so a name with leading dashes or `=` gives a flag that the component refuses. The machine
then never comes up, and before Cluster API 1.3.8 and 1.4.3 it also blocks the rollout that would repair it. The
annotation machine.cluster.x-k8s.io/certificates-expiry frees such a rollout, but on a template it makes every machine
report that date: a late one defeats rotation, and an early one replaces machines without end.
"""

from collections.abc import Iterator
from typing import get_args

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.fixes import step_for, with_condition
from postrender.checks.manifest import Manifest
from postrender.checks.phrases import listing
from postrender.data.access import Map, get_map, peek
from postrender.data.paths import format_path
from postrender.edits.flags import kubeadm
from postrender.edits.flags.flag_spelling import Flag

SEVERITY = "error"
KINDS = [kubeadm.is_kubeadm]
ORDER = 60

_EXPIRY = "machine.cluster.x-k8s.io/certificates-expiry"
_MACHINE_ANNOTATIONS = {
    "KubeadmControlPlane": ("spec", "machineTemplate", "metadata", "annotations"),
    "KubeadmControlPlaneTemplate": ("spec", "template", "spec", "machineTemplate", "metadata", "annotations"),
    "KubeadmConfigTemplate": ("spec", "template", "metadata", "annotations"),
}


def find(context: CheckContext) -> Iterator[Finding]:
    for manifest in context.each(context.stream):
        if kubeadm.is_kubeadm(manifest):
            for component in get_args(kubeadm.Component):
                yield from _bad_flag_names(context, manifest, component)
            yield from _shared_expiry(context, manifest)


def _bad_flag_names(context: CheckContext, manifest: Manifest, component: kubeadm.Component) -> Iterator[Finding]:
    args_by_path = {path: kubeadm.read_args(manifest, path) for path in kubeadm.arg_paths(manifest, component)}
    for path, args in args_by_path.items():
        bad_args = [arg for arg in args if arg.fixed() != arg or not arg.name]
        if not bad_args:
            continue
        names = listing(repr(arg.name) for arg in bad_args)
        message = f"{format_path(path)} has {names}, but a name there takes no dashes and no '='"
        transform, options = _fix_names(manifest, component, args_by_path, path)
        fix = step_for(context, manifest, transform, options)
        if context.has_duplicate(manifest):
            # kubeadm's own kinds have no names, so only the flags tell two of them apart.
            condition = f"resource.{format_path(path)} == {peek(manifest.data, *path)!r}"
            fix = {**with_condition(fix, condition), "expect": "any"}
        yield Finding(manifest, message, fix)


def _shared_expiry(context: CheckContext, manifest: Manifest) -> Iterator[Finding]:
    path = _MACHINE_ANNOTATIONS.get(manifest.kind)
    if path and _EXPIRY in get_map(manifest.data, *path):
        yield Finding(
            manifest,
            f"{_EXPIRY} in {format_path(path)} gives every machine the same invented expiry; remove it after recovery",
            step_for(context, manifest, "fields", {"remove": [format_path((*path, _EXPIRY))]}),
        )


def _fix_names(
    manifest: Manifest, component: str, args_by_path: dict[kubeadm.Keys, list[kubeadm.Arg]], path: kubeadm.Keys
) -> tuple[str, Map]:
    """A transform and its options: kubeadmArgs, unless that would change more than names, as with a repeated flag."""
    corrected = [arg.fixed() for arg in args_by_path[path] if arg.fixed() != arg]
    flags = [Flag(f"--{arg.name}", "=", arg.text) for arg in corrected]
    has_valid_names = all(arg.name and not set(arg.name) & set(" \t\n") for arg in corrected)
    if has_valid_names and all(
        kubeadm.edit_args(args, (), flags) == _with_fixed_names(args) for args in args_by_path.values()
    ):
        return "kubeadmArgs", {"component": component, "set": [flag.words[0] for flag in flags]}

    wanted = _with_fixed_names(args_by_path[path])
    if isinstance(peek(manifest.data, *path), list):
        return "fields", {"set": {format_path(path): [arg._asdict() for arg in wanted]}}
    return "fields", {"set": {format_path(path): dict(wanted)}}


def _with_fixed_names(args: list[kubeadm.Arg]) -> list[kubeadm.Arg]:
    return [arg.fixed() for arg in args if arg.fixed().name]
