"""Tells a kustomization from a HelmRelease, and makes the draft for either."""

import os
from collections.abc import Callable

from postrender.config.nodes import ConfigNode
from postrender.data.access import peek
from postrender.errors import UsageError
from postrender.importer.draft import Draft
from postrender.importer.kustomization import Build, file_in
from postrender.importer.source_nodes import Record, parse_documents, read_source, refusal
from postrender.kube.flux_substitution import disables_substitution

_RENDERER_KEYS = ("patches", "images", "patchesStrategicMerge", "patchesJson6902")


def read_draft(path: str, warn: Callable[[str], None]) -> Draft:
    file = file_in(path) if os.path.isdir(path) else path
    text = read_source(file)
    draft = Draft(warn)
    # Before substitution, a HelmRelease need not be YAML: `[${NAME}]` is none.
    marked = parse_documents(draft.variables.mark(text, file), file) if "HelmRelease" in text else []
    if release := _only_release(marked):
        if disables_substitution(release.plain()):
            release = _only_release(parse_documents(text, file)) or release
        _add_release(release, draft)
    else:
        build = Build(draft)
        build.add_kustomization(_only_kustomization(parse_documents(text, file), file), file)
        build.finish()
        draft.description = f"The edits of the kustomization {os.path.basename(os.path.abspath(os.path.dirname(file)))}"
    if not draft.steps:
        draft.note(file, "it edits nothing, so the profile has no steps")
    return draft


def _only_release(documents: list[ConfigNode]) -> ConfigNode | None:
    releases = [node for node in documents if peek(node.plain(), "kind") == "HelmRelease"]
    if len(releases) > 1:
        hint = "a profile serves one release: put each in a file of its own"
        raise releases[1].error(f"there are {len(releases)} HelmReleases", hint)
    return releases[0] if releases else None


def _only_kustomization(documents: list[ConfigNode], file: str) -> ConfigNode:
    hint = "name a kustomization, its directory, or a Flux HelmRelease; manifests go with -f"
    if not documents:
        raise UsageError("the file is empty", hint, where=file)
    record = Record(documents[0], "a kustomization")
    if record.text("apiVersion").startswith("kustomize.toolkit.fluxcd.io/"):
        by_hand = "copy spec.patches, spec.images and spec.components into a kustomization.yaml, and import that"
        raise refusal(record.node, "a Flux Kustomization", by_hand)
    if record.text("kind") not in ("", "Kustomization", "Component"):
        raise record.node.error(f"this is a {record.text('kind')}, not a kustomization or a HelmRelease", hint)
    if len(documents) > 1:
        raise documents[1].error("a kustomization cannot have more than one document", hint)
    return record.node


def _add_release(node: ConfigNode, draft: Draft) -> None:
    release = Record(node, "a HelmRelease")
    name = draft.variables.original(release.record("metadata").text("name"))
    draft.description = f"The post-renderers of the HelmRelease {name}".strip()
    if common := release.record("spec").get("commonMetadata"):
        draft.note(
            common.where, "'commonMetadata' is not in the profile\n  without Flux, add 'labels' and 'annotations' steps"
        )
    for renderer in release.record("spec").entries("postRenderers"):
        build = Build(draft)
        build.add_transformers(
            Record(renderer, "a post-renderer", ["kustomize"]).record("kustomize", _RENDERER_KEYS), ""
        )
        build.finish()
