"""A change against the same object in the context that the API server refuses as immutable.

That is a workload's selector, most of a Job's, a StatefulSet's, a pod's or a claim's spec, a Service's address, a
binding's role, the data of an immutable ConfigMap or Secret, a StorageClass's parameters and the like. `helm upgrade
--dry-run=server` passes all the same. No step can fix it, so the finding prints the steps to take by hand. The context
may be the previous release or objects saved from the cluster: what the server fills in does not count. Hooks, and
objects that Flux or Argo CD is told to re-create, are left out.
"""

from collections.abc import Iterator
from shlex import quote

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.manifest import Manifest
from postrender.checks.phrases import assuming
from postrender.data.access import get_map
from postrender.data.paths import format_path
from postrender.data.values import Path
from postrender.kube.selectors import read_selector
from postrender.kube.updates import immutable_fields
from postrender.kube.webhooks.admission import Assumption

SEVERITY = "error"
KINDS = immutable_fields.KINDS
ORDER = 70

# What re-creating an object of each kind brings with it.
_CONSEQUENCES = {
    "Job": "runs the Job again",
    "Service": "gives the Service new addresses; its clients fail until then",
    "ConfigMap": "makes it anew; then restart the pods that use it",
    "Secret": "makes it anew; then restart the pods that use it",
    "StorageClass": "makes it anew; the volumes that exist stay as they are",
}


def find(context: CheckContext) -> Iterator[Finding]:
    for new in context.each(context.stream):
        if new.kind not in KINDS or _is_recreated(new):
            continue
        for old in context.previous_versions(new):
            paths = immutable_fields.refused_changes(old, new)
            if not paths:
                continue
            names = " and ".join(format_path(path) for path in paths)
            message = f"the upgrade would fail: it changes the immutable {names} of {old.place}"
            if new.namespace != old.namespace:
                message += assuming([Assumption.NAME])
            yield Finding(new, f"{message}. To upgrade:", manual_steps=_manual_steps(old, new, paths))
            break


def _is_recreated(manifest: Manifest) -> bool:
    metadata = manifest.labels | manifest.annotations
    argo = metadata.get("argocd.argoproj.io/sync-options", "")
    is_forced = metadata.get("kustomize.toolkit.fluxcd.io/force", "").lower() == "enabled"
    is_hook = manifest.is_hook or "argocd.argoproj.io/hook" in metadata
    return is_hook or is_forced or ("Replace=true" in argo and "Force=true" in argo)


def _manual_steps(old: Manifest, new: Manifest, paths: list[Path]) -> tuple[str, ...]:
    namespace = new.namespace or old.namespace
    kubectl = f"kubectl -n {quote(namespace)}" if namespace else "kubectl"
    delete = f"{kubectl} delete {new.kind.lower()} {quote(new.name)}"
    if new.kind in ("PersistentVolumeClaim", "PersistentVolume"):
        keep = "keep the data: set the volume's persistentVolumeReclaimPolicy to Retain, and stop the pods that use it"
        return keep, delete, "upgrade, and then bind the old volume again or copy its data"
    if new.kind not in ("Deployment", "ReplicaSet", "DaemonSet", "StatefulSet"):
        return delete, f"upgrade, which {_CONSEQUENCES.get(new.kind, 'makes it anew')}"
    changed = {path[1] for path in paths}
    steps = [f"{delete} --cascade=orphan"]
    upgrade = "upgrade"
    if "selector" in changed:
        if new.kind == "Deployment":
            upgrade += ", and once the new pods are ready, delete the old ReplicaSets"
        elif arguments := _label_arguments(old, new):
            steps.append(f"{kubectl} label pods -l {_format_selector(old)} {' '.join(arguments)} --overwrite")
    if "volumeClaimTemplates" in changed:
        upgrade += "; the claims that exist stay as they are, so edit those too"
    return (*steps, upgrade)


def _label_arguments(old: Manifest, new: Manifest) -> list[str]:
    """The arguments of `kubectl label` after which the new selector matches the old pods."""
    before, after = old.pods()[0].labels, new.pods()[0].labels
    arguments = []
    for key in dict.fromkeys(term.key for term in read_selector(get_map(new.data, "spec"), "selector")):
        if before.get(key) != after.get(key):
            arguments.append(f"{key}={after[key]}" if key in after else f"{key}-")
    return arguments


def _format_selector(manifest: Manifest) -> str:
    """Its selector, as one argument for kubectl."""
    formats = {"In": "{} in ({})", "NotIn": "{} notin ({})", "Exists": "{}", "DoesNotExist": "!{}"}
    parts = []
    for term in read_selector(get_map(manifest.data, "spec"), "selector"):
        if term.operator == "In" and len(term.values) == 1:
            parts.append(f"{term.key}={term.values[0]}")
        else:
            parts.append(formats[term.operator].format(term.key, ",".join(term.values)))
    return quote(",".join(parts))
