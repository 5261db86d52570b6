"""A selector, claim template or Job template that differs from the same object in the context.

The API server refuses such an update, although `helm upgrade --dry-run=server` passes. No step can fix it, so the
finding prints the way through. The context may be the previous release or objects saved from the cluster: defaults and
the labels that the server adds do not count. Hooks, and Jobs that Flux or Argo CD is told to re-create, are left out.
"""

from collections.abc import Iterator
from shlex import quote
from typing import Any

from postrender.checks.finding import Finding, assuming
from postrender.checks.manifests import Manifest, Manifests
from postrender.data.access import Map, get_map, get_text_map
from postrender.data.paths import format_path
from postrender.data.values import Path
from postrender.kube import kinds
from postrender.kube.admission import Assumption
from postrender.kube.controller_labels import possible_labels
from postrender.kube.selectors import read_selector
from postrender.kube.server_defaults import without_defaults

SEVERITY = "error"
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


def find(manifests: Manifests) -> Iterator[Finding]:
    for new in manifests.each(manifests.stream):
        if new.kind not in _IMMUTABLE or not kinds.is_built_in(new.group) or _is_recreated(new):
            continue
        for old in manifests.previous(new):
            before, after = _fixed_fields(old, old), _fixed_fields(new, old)
            if changed := [field for field in after if before.get(field) != after[field]]:
                paths = [
                    format_path(_difference(before.get(field), after[field], ("spec", field))) for field in changed
                ]
                assumptions = [Assumption.NAME] if new.namespace != old.namespace else []
                reason = f"the upgrade would fail: it changes the immutable {' and '.join(paths)} of {old.place}"
                way = "\n".join(_way(old, new, changed))
                yield Finding(new, f"{reason}{assuming(assumptions)}. The way through:\n{way}")
                break


def _is_recreated(manifest: Manifest) -> bool:
    marks = manifest.labels | manifest.annotations
    argo = marks.get("argocd.argoproj.io/sync-options", "")
    is_forced = marks.get("kustomize.toolkit.fluxcd.io/force", "").lower() == "enabled"
    is_hook = manifest.is_hook or "argocd.argoproj.io/hook" in marks
    return is_hook or is_forced or ("Replace=true" in argo and "Force=true" in argo)


def _fixed_fields(manifest: Manifest, old: Manifest) -> Map:
    spec = get_map(manifest.data, "spec")
    fields = {field: spec.get(field) for field in _IMMUTABLE[manifest.kind]}
    if manifest.kind == "Job":
        template = {part: dict(get_map(spec, "template", part)) for part in _SCHEDULING}
        generated = possible_labels(manifest)
        labels = get_text_map(template["metadata"], "labels")
        template["metadata"]["labels"] = {key: value for key, value in labels.items() if key not in generated}
        if get_map(old.data, "spec").get("suspend") is True and not get_map(old.data, "status").get("startTime"):
            template = {
                part: {k: v for k, v in template[part].items() if k not in keys} for part, keys in _SCHEDULING.items()
            }
        fields = {"template": template, **({"selector": fields["selector"]} if spec.get("manualSelector") else {})}
    return {field: without_defaults(value, field) or None for field, value in fields.items()}


def _difference(old: Any, new: Any, path: Path) -> Path:
    """The deepest place that holds the first difference."""
    if isinstance(old, dict) and isinstance(new, dict):
        key = next(key for key in (*new, *old) if old.get(key) != new.get(key))
        return _difference(old.get(key), new.get(key), (*path, key))
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        index = next(index for index in range(len(new)) if old[index] != new[index])
        return _difference(old[index], new[index], (*path, index))
    return path


def _way(old: Manifest, new: Manifest, changed: list[str]) -> list[str]:
    namespace = new.namespace or old.namespace
    kubectl = f"kubectl -n {namespace}" if namespace else "kubectl"
    delete = f"{kubectl} delete {new.kind.lower()} {new.name}"
    if new.kind == "Job":
        return [delete, "upgrade, which runs the Job again"]
    steps, last = [f"{delete} --cascade=orphan"], "upgrade"
    if "selector" in changed and new.kind == "Deployment":
        last += ", and once the new pods are ready, delete the old ReplicaSets"
    elif "selector" in changed:
        before, after = old.pods()[0].labels, new.pods()[0].labels
        keys = dict.fromkeys(term.key for term in read_selector(get_map(new.data, "spec"), "selector"))
        edits = [
            f"{key}={after[key]}" if key in after else f"{key}-" for key in keys if before.get(key) != after.get(key)
        ]
        if edits:
            steps.append(f"{kubectl} label pods -l {_spelled(old)} {' '.join(edits)} --overwrite")
    if "volumeClaimTemplates" in changed:
        last += "; the claims that exist stay as they are, so edit those too"
    return [*steps, last]


def _spelled(manifest: Manifest) -> str:
    """Its selector, as one word for kubectl."""
    forms = {"In": "{} in ({})", "NotIn": "{} notin ({})", "Exists": "{}", "DoesNotExist": "!{}"}
    words = [
        ("{}={}" if operator == "In" and len(values) == 1 else forms[operator]).format(key, ",".join(values))
        for key, operator, values in read_selector(get_map(manifest.data, "spec"), "selector")
    ]
    return quote(",".join(words))
