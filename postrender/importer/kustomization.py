"""The steps for a kustomization, in the order in which kustomize runs its transformers."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from postrender.config.nodes import ConfigNode
from postrender.data.access import Map
from postrender.data.paths import format_path
from postrender.errors import Error, UsageError, combine
from postrender.importer.draft import Draft, DraftStep
from postrender.importer.patch_steps import (
    changes_identity,
    json_patch_step,
    own_match,
    spell_out_nulls,
    strategic_patch_steps,
)
from postrender.importer.source_nodes import Record, as_text, parse_documents, read_source, refusal
from postrender.importer.target_matches import TARGET_KEYS, FormerNames, check_pattern, one_or_list, read_target
from postrender.io.discovery import KUSTOMIZATION_NAMES
from postrender.kube.secrets import contains_secret

_GENERATED = "pipe what it generates in with the input, or write the resource in an 'add' step"
_OWN_FIELDS = "edit the fields that it names with 'fields' steps"
# What each refused key takes by hand.
_BY_HAND = {
    "configMapGenerator": "write the ConfigMap in an 'add' step, with ${{ file('NAME') }}; 'checksum' rolls its pods",
    "secretGenerator": "pipe the Secret in with the input; 'checksum' rolls its pods",
    "generators": _GENERATED,
    "transformers": "write a step for each; 'postrender explain' lists the transforms",
    "validators": "write a 'require' or a 'check' step",
    "replacements": "write a 'fields' step, whose value reads the source with ${{ find(KIND, NAME) }}",
    "vars": "write a 'replace' step for each $(NAME), whose 'to' reads the source with ${{ find(KIND, NAME) }}",
    "configurations": _OWN_FIELDS,
    "crds": _OWN_FIELDS,
    "openapi": "write patch: {strategic: ...}, which merges the lists of custom resources by name",
    "buildMetadata": "set what you need with 'labels' or 'annotations'",
}
_KEYS = (
    *("apiVersion", "kind", "metadata", "sortOptions", "generatorOptions"),
    *("resources", "bases", "helmCharts", "helmGlobals", "helmChartInflationGenerator", "components"),
    *("patches", "patchesStrategicMerge", "patchesJson6902", "namespace", "namePrefix", "nameSuffix"),
    *("labels", "commonLabels", "commonAnnotations", "replicas", "images", "imageTags"),
    *_BY_HAND,
)
_REMOTE = r"[a-z+]+://|git@|git::|(github\.com|gitlab\.com|bitbucket\.org)[/:]"
_KEYS_OF_MAPS = r"spec|\w*([tT]emplate|[mM]etadata|[sS]elector|[lL]abels)"
_SCALED_KINDS = ["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"]
_KINDS_WITH_TEMPLATES = [*_SCALED_KINDS, "DaemonSet", "Job", "CronJob"]


def file_in(directory: str, named_at: str = "") -> str:
    """The path of a directory's kustomization."""
    found = [path for name in KUSTOMIZATION_NAMES if os.path.isfile(path := os.path.join(directory, name))]
    if len(found) != 1:
        count = "several kustomizations" if found else "no kustomization.yaml"
        raise UsageError(f"{directory} has {count}", "name the file, or check the path", where=named_at)
    return found[0]


class Build:
    """One run of kustomize. It adds its steps to the draft."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._first_step = len(draft.steps)
        self._former = FormerNames()
        self._refusals: list[Error] = []
        self._open_files: list[str] = []
        self._generated: set[str] = set()  # the names that bases give to their generators

    def add_kustomization(self, node: ConfigNode, file: str) -> None:
        source = Record(node, "a kustomization", _KEYS)
        directory = os.path.dirname(file)
        for key, by_hand in _BY_HAND.items():
            if refused := source.get(key):
                self._refusals.append(refusal(refused, repr(key), f"take it out, import the rest, and then {by_hand}"))
        is_component = source.text("kind") == "Component"
        for entry in (*source.entries("resources"), *source.entries("bases")):
            self._add_resource(entry, directory, is_component)
        if (charts := source.get("helmCharts")) and is_component:
            self._refusals.append(refusal(charts, "a component's 'helmCharts'", _GENERATED))
        elif charts and source.get("namespace"):
            self._draft.note(charts.where, "kustomize gives 'namespace' to Helm: render the charts with it")

        for entry in source.entries("components"):
            self._add_component(entry, directory)
        self.add_transformers(source, directory)

    def add_transformers(self, source: Record, directory: str) -> None:
        for entry in source.entries("patchesStrategicMerge"):
            self._add_legacy_strategic_patch(entry, directory)
        for entry in source.entries("patches"):
            self._add_patch(entry, directory, trims=True)
        self._add_identity_steps(source)
        self._add_metadata_steps(source)
        for entry in source.entries("patchesJson6902"):
            self._add_patch(entry, directory, trims=False)
        for entry in source.entries("replicas"):
            self._add_replicas(entry)
        entries = [*source.entries("images"), *source.entries("imageTags")]
        if images := [image for entry in entries if len(image := self._image(entry)) > 1]:
            self._add(entries[0], "asKustomize", {"images": images})

    def finish(self) -> None:
        if self._refusals:
            raise combine(self._refusals)
        for step in self._draft.steps[self._first_step :]:
            for name in sorted(self._generated):
                if re.search(rf"[nN]ame': \[?'{re.escape(name)}'", repr((step.match, step.options))):
                    message = f"a base generates {name}, and only kustomize can add or renew the hash in that name"
                    self._draft.note(step.where, f"{message}\n  if that is meant here, write the name as it is built")
        if any(map(changes_identity, self._draft.steps[self._first_step :])):
            self._draft.steps.append(DraftStep("followRenames", {}))

    def _add(self, node: ConfigNode, transform: str, options: Map, match: Map | None = None) -> None:
        self._draft.steps.append(DraftStep(transform, options, match, where=node.where))

    def _add_resource(self, entry: ConfigNode, directory: str, is_component: bool) -> None:
        """A kustomization's resources are the input. Those of a component are added to it."""
        name = as_text(entry, "a resource")
        path = os.path.normpath(os.path.join(directory, name))
        is_remote = re.match(_REMOTE, name) is not None
        if is_remote and is_component:
            self._refusals.append(refusal(entry, "a component's remote resource", _GENERATED))
        elif is_remote and not re.search(r"\.(ya?ml|json)$", name):
            self._draft.note(
                entry.where, "a remote base is input, and is not read\n  pipe in what kustomize builds of it"
            )
        elif os.path.isdir(path) and is_component:
            self._refusals.append(refusal(entry, f"the directory {name} among a component's resources", _GENERATED))
        elif os.path.isdir(path):
            message = f"{name} is input, and its own edits are not in the profile\n  build it, or import it as well"
            self._draft.note(entry.where, message)
            self._former.affixes = list(dict.fromkeys([*self._former.affixes, *self._read_base(path, entry)]))
        elif is_component:
            resources = [node.to_raw() for node in _items(parse_documents(read_source(path, entry.where), path))]
            if contains_secret(resources):
                by_hand = f"take it out, import the rest, and then write add: {{file: {path}}}"
                self._refusals.append(refusal(entry, f"the Secret in {name}", by_hand))
            elif resources:
                self._add(entry, "add", {"resources": resources})

    def _read_base(self, directory: str, entry: ConfigNode) -> list[tuple[str, str]]:
        """The prefixes and suffixes that a base gives to names, since a patch may use a name from before that."""
        file = file_in(directory, entry.where)
        with self._reading(file, entry):
            documents = parse_documents(read_source(file, entry.where), file)
            base = Record(documents[0] if documents else entry.with_value({}), "a kustomization")
            affixes = [("", "")]
            for inner in (*base.entries("resources"), *base.entries("bases")):
                if os.path.isdir(path := os.path.normpath(os.path.join(directory, as_text(inner, "a resource")))):
                    affixes += self._read_base(path, inner)
        self._former.has_moved |= bool(base.text("namespace"))
        if not base.record("generatorOptions").flag("disableNameSuffixHash"):
            for node in (*base.entries("configMapGenerator"), *base.entries("secretGenerator")):
                generator = Record(node, "a generator")
                if not generator.record("options").flag("disableNameSuffixHash"):
                    self._generated.add(generator.text("name"))
        return [
            (base.text("namePrefix") + one, other + base.text("nameSuffix")) for one, other in dict.fromkeys(affixes)
        ]

    @contextmanager
    def _reading(self, file: str, entry: ConfigNode) -> Iterator[None]:
        if os.path.realpath(file) in self._open_files:
            raise entry.error(f"{entry.as_text()} includes itself", "take it out of this list")
        self._open_files.append(os.path.realpath(file))
        yield
        self._open_files.pop()

    def _add_component(self, entry: ConfigNode, directory: str) -> None:
        name = as_text(entry, "a component")
        if re.match(_REMOTE, name):
            self._refusals.append(refusal(entry, "a remote component", "copy it here, and name its directory"))
            return
        file = file_in(os.path.normpath(os.path.join(directory, name)), entry.where)
        documents = parse_documents(read_source(file, entry.where), file)
        if len(documents) != 1 or Record(documents[0], "a component").text("kind") != "Component":
            raise entry.error(f"{file} is not one Component", "give it 'kind: Component', or list it under resources")
        with self._reading(file, entry):
            self.add_kustomization(documents[0], file)

    def _add_legacy_strategic_patch(self, entry: ConfigNode, directory: str) -> None:
        if entry.is_collection:  # as in a HelmRelease
            documents, title = [entry], ""
        elif re.search(r"\n|: |^\{", as_text(entry, "a patch")):
            documents, title = parse_documents(entry.value, entry.where, has_lines=False), ""
        else:
            documents, title = _read_patch_file(entry, directory)
        no_options = Record(entry.with_value({}), "options")
        for document in _items(documents):
            spell_out_nulls(document, self._draft)
            self._add_strategic_patch(document, DraftStep("", {}, where=entry.where, title=title), no_options)

    def _add_patch(self, node: ConfigNode, directory: str, trims: bool) -> None:
        """Where kustomize `trims` an inline patch, a block scalar at its end has no line end."""
        entry = Record(node, "a patch's entry", ("path", "patch", "target", "options"))
        path, inline = entry.get("path"), entry.get("patch")
        title = ""
        if path and not inline:
            documents, title = _read_patch_file(path, directory)
        elif inline and not path:
            text = "" if inline.is_collection else inline.as_text()
            text = text.strip() if trims else text
            documents = parse_documents(text, inline.where, has_lines=False) if text else [inline]
        else:
            raise node.error("a patch needs exactly one of 'path' and 'patch'")

        base = DraftStep("", {}, where=node.where, title=title)
        if isinstance(node.value.get("target", node.with_value(None)).value, dict):
            match = read_target(entry.record("target", TARGET_KEYS), self._former, self._draft)
            base = base._replace(match=match, expect="any")
        if documents and isinstance(documents[0].value, list):
            if base.match is None:
                raise node.error("a JSON patch needs a 'target'")
            if len(documents) > 1:
                self._draft.note(node.where, "kustomize reads only the first document of a JSON patch")
            if documents[0].value:
                self._draft.steps.append(json_patch_step(documents[0], base, self._former, self._draft))
            return
        documents = _items(documents)
        if len(documents) > 1 and base.match is not None:
            raise node.error("a patch of several documents cannot have a 'target'", "give each its own entry")
        for document in documents:
            if base.match is not None:
                spell_out_nulls(document, self._draft)
            self._add_strategic_patch(document, base, entry.record("options"))

    def _add_strategic_patch(self, document: ConfigNode, base: DraftStep, options: Record) -> None:
        if base.match is None:
            base = base._replace(match=own_match(document, self._former), expect=1)
        self._draft.steps += strategic_patch_steps(document, base, options, self._former)

    def _add_identity_steps(self, source: Record) -> None:
        for key in ("namespace", "namePrefix", "nameSuffix"):
            if (node := source.get(key)) and source.text(key):
                self._add(node, "asKustomize", {key: source.text(key)})
        self._former.has_moved |= bool(source.text("namespace"))
        self._former.add_affixes(source.text("namePrefix"), source.text("nameSuffix"))

    def _add_metadata_steps(self, source: Record) -> None:
        for node in source.entries("labels"):
            entry = Record(node, "an entry of labels", ("pairs", "includeSelectors", "includeTemplates", "fields"))
            if not (pairs := entry.text_map("pairs")):
                continue
            if entry.flag("includeSelectors"):
                self._add(node, "asKustomize", {"commonLabels": pairs})
            elif entry.flag("includeTemplates"):
                self._add(node, "asKustomize", {"templateLabels": pairs})
            else:
                self._add(node, "labels", {"set": pairs})
            for field in entry.entries("fields"):
                self._add_label_field(field, pairs)
        if common := source.get("commonLabels"):
            self._add(common, "asKustomize", {"commonLabels": source.text_map("commonLabels")})
        if common := source.get("commonAnnotations"):
            pairs = source.text_map("commonAnnotations")
            self._add(common, "annotations", {"set": pairs})
            match = {"kind": _KINDS_WITH_TEMPLATES, "group": ["", "apps", "batch"]}
            self._draft.steps.append(DraftStep("annotations", {"set": pairs, "at": "all"}, match, "any", common.where))

    def _add_label_field(self, node: ConfigNode, pairs: Map) -> None:
        """One more map that gets the labels. kustomize goes through lists on the way, where this step fails."""
        field = Record(node, "an entry of fields", ("group", "version", "kind", "path", "create"))
        keys = tuple(field.required_text("path").strip("/").split("/"))
        # Without `create`, a list would not fail the step, but hide the map from its match.
        if not all(re.fullmatch(r"\w+" if field.flag("create") else _KEYS_OF_MAPS, key) for key in keys):
            self._refusals.append(refusal(node, "a label's path that may lead through a list", _OWN_FIELDS))
            return
        match: Map = {key: field.text(key) for key in ("kind", "group") if field.text(key)}
        if version := field.text("version"):
            match["apiVersion"] = [version, f"*/{version}"]
        if not field.flag("create"):
            match["where"] = f"resource.{'.'.join(keys)} is mapping"
        options = {"set": {format_path((*keys, name)): value for name, value in pairs.items()}}
        self._draft.steps.append(DraftStep("fields", options, match or None, "any", node.where))

    def _add_replicas(self, node: ConfigNode) -> None:
        entry = Record(node, "an entry of replicas", ("name", "count"))
        count = entry.get("count")
        if count and type(count.scalar) is not int:
            raise count.error(f"count must be a whole number, not {count.describe()}")
        names = self._former.with_present([entry.required_text("name")], _SCALED_KINDS)
        match = {"kind": _SCALED_KINDS, "name": one_or_list(names)}
        options = {"set": {"spec.replicas": count.value if count else 0}}
        self._draft.steps.append(DraftStep("fields", options, match, "1+" if len(names) > 1 else None, node.where))

    def _image(self, node: ConfigNode) -> Map:
        keys = ("name", "newName", "newTag", "digest")
        entry = Record(node, "an entry of images", (*keys, "tagSuffix"))
        if suffix := entry.get("tagSuffix"):
            by_hand = "write the whole tag as newTag, since kustomize adds a suffix twice to some images"
            self._refusals.append(refusal(suffix, "'tagSuffix'", by_hand))
        name = entry.get("name")
        if not (name and entry.text("name")):
            return {}
        check_pattern(name, "the image's name")
        return {key: entry.text(key) for key in keys if entry.text(key)}


def _read_patch_file(node: ConfigNode, directory: str) -> tuple[list[ConfigNode], str]:
    """Its documents, and a name for its step."""
    name = as_text(node, "a patch's path")
    if re.match(_REMOTE, name):
        raise refusal(node, "a remote patch", "copy it here, and name its file")
    path = os.path.normpath(os.path.join(directory, name))
    words = re.split(r"[-_. ]+", os.path.splitext(os.path.basename(path))[0])
    words = [word for word in words if word not in ("patch", "patches", "")]
    return parse_documents(read_source(path, node.where), path), " ".join(words) if len(words) > 1 else ""


def _items(documents: list[ConfigNode]) -> list[ConfigNode]:
    """The documents, with each List's items in its place."""
    items = []
    for document in documents:
        record = Record(document, "a patch or a resource")
        is_list = record.text("kind").endswith("List") and record.get("items") is not None
        items += record.entries("items") if is_list else [document]
    return items
