"""`diff --into`: keeps an export up to date inside a HelmRelease or a kustomization, beside the user's own patches."""

import os
from typing import Any

from postrender.data.access import Map, ShapeError, ensure_map, get_list, get_map, get_maps, path_of, peek
from postrender.data.paths import format_path
from postrender.data.values import Path, copy, same
from postrender.diff.compare import Comparison
from postrender.diff.export import export_patches
from postrender.diff.flux_format import flux_patches
from postrender.diff.source_map import SourceMap
from postrender.engine.document import Document
from postrender.engine.warning_log import Report
from postrender.errors import Error, UsageError
from postrender.io.atomic import NewFile, replace_files
from postrender.io.change_guard import ChangeGuard
from postrender.io.discovery import KUSTOMIZATION_NAMES
from postrender.io.in_place import refuse_encrypted
from postrender.io.joining import join
from postrender.io.reading import list_files, read_files
from postrender.yamltext.edit import edit
from postrender.yamltext.parse import parse
from postrender.yamltext.positions import line_end, line_start, next_token

# It is a part of the patch's own text, so it outlasts tools that drop the file's comments.
MARKER = "# written by postrender diff --into\n"
_FLUX_KUSTOMIZATION = ("kustomize.toolkit.fluxcd.io", "Kustomization")
_FORMAT_BY_TYPE = {
    ("helm.toolkit.fluxcd.io", "HelmRelease"): "flux",
    _FLUX_KUSTOMIZATION: "kustomize",
    ("kustomize.config.k8s.io", "Kustomization"): "kustomize",
    ("kustomize.config.k8s.io", "Component"): "kustomize",
}
_OWNER_BY_FORMAT = {"flux": "HelmRelease", "kustomize": "kustomization", None: "HelmRelease or kustomization"}


class PatchFile:
    """The file, which is checked before any input is read. Without a format, its content decides."""

    def __init__(self, path: str, export_format: str | None, guard: ChangeGuard) -> None:
        if path == "-" or (os.path.exists(path) and not os.path.isfile(path)):
            raise UsageError(f"--into needs the name of a file, not {path!r}")
        self._path = path
        self._guard = guard
        guard.watch(path)
        self._documents = list(read_files(list_files([path])))
        self._document = self._find_owner(export_format)
        refuse_encrypted(self._document, "keep what is secret in a file of its own")
        self._data: Map = copy(self._document.tree.value)
        self._is_release = self._format_of(self._document) == "flux"
        self._home = _home_of_patches(self._data, self._is_release)
        self._prepended = 0  # how many patches went ahead of the user's
        try:
            self._old_patches = [patch for owner in self._owners() for patch in get_maps(owner, "patches")]
        except ShapeError as error:
            field = format_path((*(path_of(error.parent, self._data) or ()), error.key))
            where = self._document.text.place(self._document.text.line_of(()))
            raise Error(f"{field} {error.problem}", "correct it, or remove it", where=where) from None

    def update(self, comparison: Comparison, report: Report) -> bool:
        """Puts the export into the data, and returns whether it differs from the one that was there."""
        if self._is_release:
            old_text = "".join(patch["patch"] for patch in self._old_patches if _is_marked(patch))
            export = flux_patches(comparison, report, self._data, old_text)
        else:
            export = [patch.item for patch in export_patches(comparison, report)]

        # An export that was pasted in by hand has no markers yet.
        exported = {_key(patch) for patch in export}
        ours = [patch for patch in self._old_patches if _is_marked(patch) or _key(patch) in exported]
        self._replace(ours, [patch | {"patch": MARKER + patch["patch"]} for patch in export])
        self._warn_of_pasted(export, report)
        return [_key(patch) for patch in ours] != [_key(patch) for patch in export]

    def write(self) -> None:
        """Replaces the file, unless it is right as it is."""
        document = self._document
        if same(self._data, document.tree.value):
            return
        text = edit(document.tree, self._data)
        if self._prepended:
            text = _move_top_comments(text, (*self._home, "patches"), self._prepended)
        body = text.encode()
        # The last line stays without a line end, unless it now belongs to a patch, whose value would change.
        last_line = document.body.rpartition(b"\n")[2]
        if last_line and body.rstrip(b"\r\n").endswith(last_line):
            body = body.rstrip(b"\r\n")
        document.text.replace(body)
        replace_files([NewFile(self._path, join(self._documents))], self._guard)

    def _find_owner(self, export_format: str | None) -> Document:
        formats = [export_format] if export_format else list(_FORMAT_BY_TYPE.values())
        found = [document for document in self._documents if self._format_of(document) in formats]
        wanted = _OWNER_BY_FORMAT[export_format]
        if not found:
            raise Error(
                f"{self._path} contains no {wanted}",
                "--format flux goes into a HelmRelease, and --format kustomize into a kustomization",
            )
        if len(set(map(self._format_of, found))) > 1:
            raise Error(
                f"{self._path} contains both a HelmRelease and a kustomization",
                "choose with --format flux or --format kustomize",
            )
        if len(found) > 1:
            raise Error(f"{self._path} contains more than one {wanted}", "give each a file of its own")
        return found[0]

    def _format_of(self, document: Document) -> str | None:
        data = document.tree.value
        if not isinstance(data, dict):
            return None
        # To kustomize, both the apiVersion and the kind are optional.
        if "apiVersion" not in data and (
            data.get("kind") == "Kustomization" or os.path.basename(self._path) in KUSTOMIZATION_NAMES
        ):
            return "kustomize"
        return _FORMAT_BY_TYPE.get(_group_and_kind(data))

    def _owners(self) -> list[Map]:
        """Returns the maps that may have a list of `patches`, in the order in which those are applied."""
        if not self._is_release:
            return [get_map(self._data, *map(str, self._home))]
        post_renderers = get_maps(get_map(self._data, "spec"), "postRenderers")
        return [get_map(post_renderer, "kustomize") for post_renderer in post_renderers]

    def _ensure_home(self) -> Map:
        if not self._is_release:
            return ensure_map(self._data, *map(str, self._home))
        spec = ensure_map(self._data, "spec")
        if not spec.get("postRenderers"):
            spec["postRenderers"] = [{}]
        return ensure_map(spec["postRenderers"][0], "kustomize")

    def _replace(self, old: list[Map], new: list[Map]) -> None:
        """The new patches go where the first old one was. Or else first, since their tests expect the chart's data."""
        old_ids = set(map(id, old))
        for owner in self._owners():
            patches = get_list(owner, "patches")
            kept = []
            for patch in patches:
                if id(patch) in old_ids:
                    kept += new
                    new = []
                else:
                    kept.append(patch)
            patches[:] = kept
        if new:
            owner = self._ensure_home()
            own_patches = get_list(owner, "patches")
            owner["patches"] = new + own_patches
            self._prepended = len(new) if own_patches else 0

    def _warn_of_pasted(self, export: list[Map], report: Report) -> None:
        """An outdated export without markers would be applied on top of the new one, and fail its tests."""
        exported = {_key(patch) for patch in export}
        targets = {target for target, _ in exported}
        for patch in self._old_patches:
            target, text = key = _key(patch)
            if not _is_marked(patch) and key not in exported and target in targets and "- {op: test, path: " in text:
                report(
                    "export-differs",
                    f"{self._path}: a patch for {peek(patch, 'target', 'kind')} {peek(patch, 'target', 'name')}"
                    " looks like an older export that was pasted in\n  it stays as your own; remove it if it is not",
                )


def _home_of_patches(data: Map, is_release: bool) -> Path:
    """Returns the path of the map whose `patches` are applied first."""
    if is_release:
        return ("spec", "postRenderers", 0, "kustomize")
    return ("spec",) if _group_and_kind(data) == _FLUX_KUSTOMIZATION else ()


def _move_top_comments(text: str, path: Path, index: int) -> str:
    """Moves the comments at the top of a list to its item at `index`, which was the first when they were written."""
    source_map = SourceMap(parse(text))
    node = source_map.node(path)
    if not node.is_block:
        return text
    start = line_end(text, source_map.surroundings(node)[0])
    end = line_start(text, next_token(text, start))
    target = line_end(text, source_map.node((*path, index - 1)).end)
    moved = text[:start] + text[end:target] + text[start:end] + text[target:]
    # A comment that is indented deeply would become a part of the patch above it.
    return moved if same(parse(moved).value, source_map.tree.value) else text


def _group_and_kind(data: Map) -> tuple[str, str]:
    return str(data.get("apiVersion")).partition("/")[0], str(data.get("kind"))


def _is_marked(patch: Map) -> bool:
    return isinstance(patch.get("patch"), str) and patch["patch"].startswith(MARKER)


def _key(patch: Map) -> tuple[str, str]:
    """Returns a patch's target and its text, in a form that neither the marker nor the layout changes."""
    target: Any = patch.get("target")
    if isinstance(target, dict):
        target = sorted(target.items())
    return str(target), str(patch.get("patch")).removeprefix(MARKER).rstrip("\n")
