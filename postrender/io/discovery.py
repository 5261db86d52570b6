"""Finds the manifests in a directory, among the other YAML and JSON that a repository contains."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from postrender.data.access import peek
from postrender.engine.document import Document
from postrender.errors import Error
from postrender.yamltext.embedded import read_all

_SUFFIXES = (".yaml", ".yml", ".json")
_KUSTOMIZATIONS = ("kustomization.yaml", "kustomization.yml", "Kustomization")
# These have an apiVersion and a kind, but configure a tool.
_TOOL_API_VERSIONS = ("kustomize.config.k8s.io/", "postrender.dev/", "builtin")


def find_files(directory: str) -> list[str]:
    """The files under `directory` that may be manifests, in a fixed order.

    Hidden directories, a chart's templates, kustomizations, and their patches and generator inputs are left out.
    """
    files: list[str] = []
    kustomize_inputs: set[str] = set()
    for parent, directories, names in os.walk(directory, onerror=_raise_read_error):
        directories[:] = sorted(name for name in directories if not name.startswith("."))
        if "Chart.yaml" in names and "templates" in directories:
            directories.remove("templates")
        for name in sorted(names):
            path = os.path.join(parent, name)
            if name in _KUSTOMIZATIONS:
                for relative_path in _patches_and_generator_inputs(path):
                    kustomize_inputs.add(os.path.realpath(os.path.join(parent, relative_path)))
            # Reading a named pipe would wait for ever. A dangling link is kept, so that it gets its error.
            elif name.lower().endswith(_SUFFIXES) and (os.path.isfile(path) or not os.path.exists(path)):
                files.append(path)
    return [file for file in files if os.path.realpath(file) not in kustomize_inputs]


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
    version = re.search(rb"""(?m)^apiVersion: +["']?([\w./-]+)""", document.body)
    if version and re.search(rb"(?m)^kind: ", document.body):
        return not version[1].decode().startswith(_TOOL_API_VERSIONS)
    data = document.tree.value
    # One that lacks a part of its type still counts, so that the run warns of it.
    present = [key for key in ("apiVersion", "kind", "metadata") if peek(data, key) is not None]
    if len(present) < 2:
        return False
    return not str(peek(data, "apiVersion")).startswith(_TOOL_API_VERSIONS)


def _patches_and_generator_inputs(kustomization: str) -> list[str]:
    """The paths of a kustomization's patches and generator inputs. Such files may look like manifests, but are not."""
    with open(kustomization, "rb") as stream:
        content = stream.read()
    paths = []
    for data in read_all(content, kustomization):
        paths += _list_at(data, "patchesStrategicMerge")
        paths += [peek(patch, "path") for patch in _list_at(data, "patches")]
        for generator in _list_at(data, "configMapGenerator") + _list_at(data, "secretGenerator"):
            paths += [str(file).rpartition("=")[2] for file in _list_at(generator, "files")]  # KEY=PATH, or PATH
    # An inline patch has line ends, and so is not printable.
    return [path for path in paths if isinstance(path, str) and path.isprintable()]


def _list_at(data: Any, key: str) -> list[Any]:
    """The list under `key`, or an empty one if anything else is there."""
    found = peek(data, key)
    return found if isinstance(found, list) else []
