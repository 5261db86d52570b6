"""Running under kustomize: as a KRM function, which is given a ResourceList, or as a legacy exec plugin."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from postrender.config.named_files import read_file
from postrender.config.nodes import from_data
from postrender.config.reader import read_config
from postrender.data.access import peek
from postrender.engine.body_text import read_tree
from postrender.engine.document import Document
from postrender.engine.loader import Profile
from postrender.errors import Error
from postrender.kube.resource import Resource, type_of

_CONFIG_ROOT_VARIABLE = "KUSTOMIZE_PLUGIN_CONFIG_ROOT"
_ARGUMENT_KEYS = ("argsOneLiner", "argsFromFile")  # kustomize turns these into a legacy plugin's further arguments


def is_legacy_plugin() -> bool:
    """Returns whether kustomize started this process as a legacy exec plugin."""
    return _CONFIG_ROOT_VARIABLE in os.environ


def legacy_config_path(words: Sequence[str]) -> str | None:
    """Returns the configuration file that kustomize passes to a legacy plugin as its first argument, if any."""
    if not words or not is_legacy_plugin():
        return None
    path = words[0]
    if path.startswith("-") or not os.path.exists(path) or os.path.isdir(path):
        return None
    return path


def add_legacy_config(profile: Profile, path: str) -> None:
    """Adds the steps in a legacy plugin's configuration file to `profile`."""
    config = read_config(read_file(path), path).plain()
    _add_config(profile, config, directory=os.environ[_CONFIG_ROOT_VARIABLE])


def is_internal(resource: Resource) -> bool:
    """Returns whether the object is meant for kustomize, not for a cluster, so that steps must leave it alone."""
    if resource.annotations.get("config.kubernetes.io/local-config", "false") != "false":
        return True
    # A ResourceList without items looks like a resource.
    return _is_resource_list(resource.api_version, resource.kind)


class ResourceList:
    """The document that a KRM function reads and writes back. The engine edits its items as in any other List."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.config = peek(document.tree.value, "functionConfig")

    @classmethod
    def find(cls, documents: Iterator[Document]) -> tuple[ResourceList | None, Iterator[Document]]:
        """Returns the ResourceList that starts the stream, if any, and the whole stream to use from now on."""
        resource_list = None
        already_read = []
        for document in documents:
            already_read.append(document)
            if _has_content(document):
                if _contains_resource_list(document):
                    resource_list = cls(document)
                break
        return resource_list, chain(_drain(already_read), documents)

    def add_config(self, profile: Profile) -> None:
        """Adds the steps in `functionConfig` to `profile`."""
        _add_config(profile, self.config, directory="")  # kustomize runs us in the kustomization's directory

    def with_additions(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Moves the resources that steps added into `items`."""
        kept = []
        added = []
        for document in documents:
            if document.original is not None:
                kept.append(document)
            elif not document.dropped:
                added.append(document.tree.value)
        for document in kept:
            if added and document.number == self._document.number:
                document.text.replace(_with_appended(document.body, "items", added))
            yield document

    def failure_reply(self, error: Error) -> bytes:
        """Returns the input with the error in `results`. The items stay, since no items would mean 'delete all'."""
        result = {"message": str(error), "severity": "error"}
        return _with_appended(self._document.original or b"", "results", [result])


def _add_config(profile: Profile, config: Any, directory: str) -> None:
    # It is added as data: kustomize has rewritten the text, so line numbers and the spelling of numbers would mislead.
    name = f"kustomize's Profile {peek(config, 'metadata', 'name') or ''}".rstrip()
    if isinstance(config, dict):
        config = {key: value for key, value in config.items() if key not in _ARGUMENT_KEYS}
    profile.add_node(from_data(config, name, spelled=False), name, directory)


def _has_content(document: Document) -> bool:
    """Returns whether the document has more than comments and blank lines."""
    return re.search(rb"(?m)^[ \t]*[^#\s]", document.body) is not None


def _contains_resource_list(document: Document) -> bool:
    if b"ResourceList" not in document.body:  # spares nearly every other stream a parse
        return False
    document_type = type_of(document.tree.value)
    if document_type is None:
        return False
    api_version, kind = document_type
    return _is_resource_list(api_version, kind)


def _is_resource_list(api_version: str, kind: str) -> bool:
    return kind == "ResourceList" and api_version.startswith("config.kubernetes.io/")


def _drain(documents: list[Document]) -> Iterator[Document]:
    """Yields and removes each document, so that a large one does not stay in memory for the whole run."""
    documents.reverse()
    while documents:
        yield documents.pop()


def _with_appended(body: bytes, key: str, entries: list[Any]) -> bytes:
    """Returns the document's text with `entries` at the end of the list under `key`."""
    from postrender.yamltext.edit import edit

    tree = read_tree(body)
    existing = tree.value.get(key)
    if not isinstance(existing, list):
        existing = []
    edited = {**tree.value, key: [*existing, *entries]}
    return edit(tree, edited).encode()
