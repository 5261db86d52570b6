"""Finds the manifests in a directory, among the other YAML and JSON that a repository contains."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from postrender.data.access import peek
from postrender.engine.document import Document
from postrender.errors import Error
from postrender.kube.resource import type_of
from postrender.yamltext.embedded import EmbeddedTextError, read_all
from postrender.yamltext.skim import skim_type

_SUFFIXES = (".yaml", ".yml", ".json")
KUSTOMIZATION_NAMES = ("kustomization.yaml", "kustomization.yml", "Kustomization")
# These have an apiVersion and a kind, but configure a tool.
_TOOL_API_VERSION = r"(?:kustomize\.config\.k8s\.io|postrender\.dev)/.*|builtin"


def find_files(directory: str) -> list[str]:
    """The files under `directory` that may be manifests, in a fixed order.

    Hidden directories, a chart's templates, kustomizations, and their patches and generator inputs are left out.
    """
    files: list[str] = []
    kustomize_inputs: set[str] = set()
    kustomize_resources: set[str] = set()
    for parent, directories, names in os.walk(directory, onerror=_raise_read_error):
        directories[:] = sorted(name for name in directories if not name.startswith("."))
        if "templates" in directories and _is_tool_file(os.path.join(parent, "Chart.yaml")):
            directories.remove("templates")
        for name in sorted(names):
            path = os.path.join(parent, name)
            if name in KUSTOMIZATION_NAMES and _is_tool_file(path):
                for data in _read_data(path):
                    kustomize_inputs.update(_real_paths(parent, _patches_and_generator_inputs(data)))
                    kustomize_resources.update(_real_paths(parent, _list_at(data, "resources")))
            # Reading a named pipe would wait for ever. A dangling link is kept, so that it gets its error.
            elif name.lower().endswith(_SUFFIXES) and (os.path.isfile(path) or not os.path.exists(path)):
                files.append(path)
    skipped = kustomize_inputs - kustomize_resources
    return [file for file in files if os.path.realpath(file) not in skipped]


def if_manifests(documents: Iterator[Document]) -> Iterable[Document]:
    """All of a file's documents if any of them is a manifest, and otherwise none."""
    seen = []
    for document in documents:
        seen.append(document)
        if _is_manifest(document):
            return chain(seen, documents)
    return ()


def _raise_read_error(error: OSError) -> None:
    raise Error(f"cannot read {error.filename}: {error.strerror}")


def _is_manifest(document: Document) -> bool:
    # Most manifests can be recognized without a parse.
    if skimmed := skim_type(document.body):
        return not re.fullmatch(_TOOL_API_VERSION, skimmed[0])
    data = document.tree.value
    # A bare list of manifests, and one that lacks a part of its type, still count, so that the run warns of them.
    if isinstance(data, list) and data:
        data = data[0]
    present = [key for key in ("apiVersion", "kind", "metadata") if peek(data, key) is not None]
    if len(present) < 2:
        return False
    return not re.fullmatch(_TOOL_API_VERSION, str(peek(data, "apiVersion")))


def _is_tool_file(path: str) -> bool:
    """Whether a file that is named as Helm's or kustomize's own is that. Flux's Kustomization is a resource."""
    if not os.path.isfile(path):
        return False
    try:
        documents = _read_data(path)
    except EmbeddedTextError:
        return True  # whoever reads it next says where it is broken
    resources = [data for data in documents if type_of(data) and ("metadata" in data or "items" in data)]
    return all(re.fullmatch(_TOOL_API_VERSION, data["apiVersion"]) for data in resources)


def _read_data(path: str) -> list[Any]:
    with open(path, "rb") as stream:
        return read_all(stream.read(), path)


def _patches_and_generator_inputs(kustomization: Any) -> Iterator[Any]:
    """Such files may look like manifests, but are not."""
    yield from _list_at(kustomization, "patchesStrategicMerge")
    for patch in _list_at(kustomization, "patches"):
        yield peek(patch, "path")
    for generator in _list_at(kustomization, "configMapGenerator") + _list_at(kustomization, "secretGenerator"):
        for file in _list_at(generator, "files"):
            yield str(file).rpartition("=")[2]  # KEY=PATH, or PATH


def _real_paths(directory: str, paths: Iterable[Any]) -> Iterator[str]:
    for path in paths:
        if isinstance(path, str) and path.isprintable():  # an inline patch has line ends
            yield os.path.realpath(os.path.join(directory, path))


def _list_at(data: Any, key: str) -> list[Any]:
    """The list under `key`, or an empty one if anything else is there."""
    found = peek(data, key)
    return found if isinstance(found, list) else []
