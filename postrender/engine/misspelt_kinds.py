"""Warns of a kind in `match` or `exclude` that no resource has, and that is nearly a known one."""

from collections.abc import Collection, Iterable, Iterator

from postrender.engine.scope import NamedKind
from postrender.kube import kinds
from postrender.kube._generated.api_types import KINDS

CODE = "unknown-kind"
# kubectl takes these, so people type them.
_SHORT_NAMES = {
    "cj": "CronJob",
    "cm": "ConfigMap",
    "crd": "CustomResourceDefinition",
    "deploy": "Deployment",
    "ds": "DaemonSet",
    "hpa": "HorizontalPodAutoscaler",
    "ing": "Ingress",
    "netpol": "NetworkPolicy",
    "ns": "Namespace",
    "pdb": "PodDisruptionBudget",
    "pv": "PersistentVolume",
    "pvc": "PersistentVolumeClaim",
    "sa": "ServiceAccount",
    "sts": "StatefulSet",
    "svc": "Service",
}


def find_misspelt_kinds(absent: Iterable[NamedKind], in_stream: Collection[str]) -> Iterator[str]:
    """Yields the warnings, given the named kinds that are not `in_stream`."""
    built_in = [entry.partition(":")[0] for row in KINDS.values() for entry in row.split()]
    spelt_right = {kind.lower() for kind in built_in}
    for named in absent:
        kind, key, scope = named.kind, named.key, named.scope
        if kind.lower() in spelt_right or CODE in scope.ignored_warnings:
            continue
        if hint := _hint(kind, built_in, in_stream):
            effect = "excludes" if key == "exclude" else "matches"
            yield f"{scope.where}: {scope.label}: the kind {kind!r} {effect} nothing\n  {hint}"


def _hint(kind: str, built_in: list[str], in_stream: Collection[str]) -> str:
    if "/" in kind:
        return "write the kind alone; 'apiVersion' and 'name' are keys of their own"
    meant = _meant_kind(kind, built_in, in_stream)
    return f"did you mean {meant!r}?" if meant else ""


def _meant_kind(word: str, built_in: list[str], in_stream: Collection[str]) -> str | None:
    from postrender.config.misspellings import is_misspelling

    word = word.lower().partition(".")[0]  # as in deployments.apps
    for kind in (*sorted(in_stream), *built_in):
        # Custom kinds come in families whose names differ in one letter, such as VMSingle and VLSingle.
        if word in kinds.likely_plurals(kind) or is_misspelling(word, kind, with_wrong_letter=kind in built_in):
            return kind
    return _SHORT_NAMES.get(word)
