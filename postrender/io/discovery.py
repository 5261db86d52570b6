"""Finds the manifests in a directory, among the other YAML and JSON that a repository holds."""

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
_TOOLS = ("kustomize.config.k8s.io/", "postrender.dev/", "builtin")


def walk(directory: str) -> list[str]:
    """The files that may be manifests, in a fixed order."""

    def refuse(error: OSError) -> None:
        raise Error(f"cannot read {error.filename}: {error.strerror}")

    files: list[str] = []
    ingredients: set[str] = set()
    for parent, directories, names in os.walk(directory, onerror=refuse):
        templates = "templates" if "Chart.yaml" in names else ""
        directories[:] = sorted(name for name in directories if not name.startswith(".") and name != templates)
        for name in sorted(names):
            path = os.path.join(parent, name)
            if name in _KUSTOMIZATIONS:
                ingredients.update(os.path.realpath(os.path.join(parent, other)) for other in _ingredients(path))
            # Reading a named pipe would wait for ever. A dangling link is kept, so that it gets its error.
            elif name.lower().endswith(_SUFFIXES) and (os.path.isfile(path) or not os.path.exists(path)):
                files.append(path)
    return [file for file in files if os.path.realpath(file) not in ingredients]


def if_manifests(documents: Iterator[Document]) -> Iterable[Document]:
    """All of a file's documents if any of them is a manifest, and otherwise none."""
    read = []
    for document in documents:
        read.append(document)
        if _is_manifest(document):
            return chain(read, documents)
    return ()


def _is_manifest(document: Document) -> bool:
    version = re.search(rb"""(?m)^apiVersion: +["']?([\w./-]+)""", document.body)
    if version and re.search(rb"(?m)^kind: ", document.body):
        return not version[1].decode().startswith(_TOOLS)
    data = document.tree.value
    # One that lacks a part of its type still counts, so that the run warns of it.
    keys = sum(peek(data, key) is not None for key in ("apiVersion", "kind", "metadata"))
    return keys >= 2 and not str(peek(data, "apiVersion")).startswith(_TOOLS)


def _ingredients(path: str) -> Iterator[str]:
    """The patches and generator inputs that a kustomization names. They may look like manifests, but are parts."""

    def entries(data: Any, key: str) -> list[Any]:
        found = peek(data, key)
        return found if isinstance(found, list) else []

    with open(path, "rb") as stream:
        content = stream.read()
    for data in read_all(content, path):
        names = [*entries(data, "patchesStrategicMerge"), *(peek(patch, "path") for patch in entries(data, "patches"))]
        for generator in (*entries(data, "configMapGenerator"), *entries(data, "secretGenerator")):
            names += [str(file).rpartition("=")[2] for file in entries(generator, "files")]
        yield from (name for name in names if isinstance(name, str) and name.isprintable())
