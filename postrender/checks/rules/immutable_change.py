"""A selector, claim template or Job template that differs from the same object in the context.

The API server refuses such an update, although `helm upgrade --dry-run=server` passes. No step can fix it, so the
finding prints the steps to take by hand. The context may be the previous release or objects saved from the cluster:
defaults and the labels that the server adds do not count. Hooks, and Jobs that Flux or Argo CD is told to re-create,
are left out.
"""

from collections.abc import Iterator
from shlex import quote
from typing import Any

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.inputs import is_workload
from postrender.checks.manifest import Manifest
from postrender.checks.phrases import assuming
from postrender.data.access import Map, get_map, get_text_map
from postrender.data.paths import format_path
from postrender.data.values import Path
from postrender.kube import kinds
from postrender.kube.admission import Assumption
from postrender.kube.controller_labels import possible_labels
from postrender.kube.selectors import read_selector
from postrender.kube.server_defaults import without_defaults

SEVERITY = "error"
KINDS = [is_workload]
ORDER = 70

_IMMUTABLE = {
    **dict.fromkeys(("Deployment", "ReplicaSet", "DaemonSet"), ("selector",)),
    "StatefulSet": ("selector", "volumeClaimTemplates"),
    "Job": ("selector", "template"),
}
# These may change while a Job is suspended and has never started.
_SCHEDULING = {
    "metadata": ("labels", "annotations"),
    "spec": ("nodeSelector", "affinity", "tolerations", "schedulingGates"),
}


def find(context: CheckContext) -> Iterator[Finding]:
    for new in context.each(context.stream):
        if new.kind not in _IMMUTABLE or not kinds.is_built_in(new.group) or _is_recreated(new):
            continue
        for old in context.previous_versions(new):
            before, after = _immutable_fields(old, old), _immutable_fields(new, old)
            changed = [field for field in after if before.get(field) != after[field]]
            if not changed:
                continue
            paths = [_difference(before.get(field), after[field], ("spec", field)) for field in changed]
            names = " and ".join(format_path(path) for path in paths)
            message = f"the upgrade would fail: it changes the immutable {names} of {old.place}"
            if new.namespace != old.namespace:
                message += assuming([Assumption.NAME])
            yield Finding(new, f"{message}. To upgrade:", manual_steps=_manual_steps(old, new, changed))
            break


def _is_recreated(manifest: Manifest) -> bool:
    metadata = manifest.labels | manifest.annotations
    argo = metadata.get("argocd.argoproj.io/sync-options", "")
    is_forced = metadata.get("kustomize.toolkit.fluxcd.io/force", "").lower() == "enabled"
    is_hook = manifest.is_hook or "argocd.argoproj.io/hook" in metadata
    return is_hook or is_forced or ("Replace=true" in argo and "Force=true" in argo)


def _immutable_fields(manifest: Manifest, old: Manifest) -> Map:
    """Those fields of its spec that an update of `old` cannot change, without defaults."""
    spec = get_map(manifest.data, "spec")
    if manifest.kind == "Job":
        fields = {"template": _immutable_job_template(manifest, old)}
        if spec.get("manualSelector"):  # otherwise the server writes the selector
            fields["selector"] = spec.get("selector")
    else:
        fields = {field: spec.get(field) for field in _IMMUTABLE[manifest.kind]}
    return {field: without_defaults(value, field) or None for field, value in fields.items()}


def _immutable_job_template(job: Manifest, old: Manifest) -> Any:
    template = {part: dict(get_map(job.data, "spec", "template", part)) for part in ("metadata", "spec")}
    generated = possible_labels(job)
    labels = get_text_map(template["metadata"], "labels")
    template["metadata"]["labels"] = {key: value for key, value in labels.items() if key not in generated}
    is_suspended = get_map(old.data, "spec").get("suspend") is True
    if is_suspended and not get_map(old.data, "status").get("startTime"):
        for part, keys in _SCHEDULING.items():
            for key in keys:
                template[part].pop(key, None)
    return template


def _difference(old: Any, new: Any, path: Path) -> Path:
    """The deepest place that holds the first difference."""
    if isinstance(old, dict) and isinstance(new, dict):
        key = next(key for key in (*new, *old) if old.get(key) != new.get(key))
        return _difference(old.get(key), new.get(key), (*path, key))
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        index = next(index for index in range(len(new)) if old[index] != new[index])
        return _difference(old[index], new[index], (*path, index))
    return path


def _manual_steps(old: Manifest, new: Manifest, changed: list[str]) -> tuple[str, ...]:
    namespace = new.namespace or old.namespace
    kubectl = f"kubectl -n {namespace}" if namespace else "kubectl"
    delete = f"{kubectl} delete {new.kind.lower()} {new.name}"
    if new.kind == "Job":
        return delete, "upgrade, which runs the Job again"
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
