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
from postrender.engine.document import Document, read_tree
from postrender.engine.loader import Profile
from postrender.errors import Error
from postrender.kube.resource import Resource, type_of

_ROOT = "KUSTOMIZE_PLUGIN_CONFIG_ROOT"
_OWN_KEYS = ("argsOneLiner", "argsFromFile")  # kustomize turns these into a legacy plugin's further arguments


def is_legacy_plugin() -> bool:
    return _ROOT in os.environ


def legacy_config_path(words: Sequence[str]) -> str | None:
    """Returns the configuration file that kustomize passes to a legacy plugin as its first argument, if any."""
    if not words or not is_legacy_plugin():
        return None
    path = words[0]
    if path.startswith("-") or not os.path.exists(path) or os.path.isdir(path):
        return None
    return path


def add_legacy_config(profile: Profile, path: str) -> None:
    _add_config(profile, read_config(read_file(path), path).plain(), os.environ[_ROOT])


def is_own(resource: Resource) -> bool:
    """Whether it is kustomize's business and no manifest. A ResourceList without items looks like a resource."""
    is_local_config = resource.annotations.get("config.kubernetes.io/local-config", "false") != "false"
    return is_local_config or _is_resource_list(resource.api_version, resource.kind)


class ResourceList:
    """The engine edits its items in place, as in any other List."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.config = peek(document.tree.value, "functionConfig")

    @classmethod
    def find(cls, documents: Iterator[Document]) -> tuple[ResourceList | None, Iterator[Document]]:
        """Looks at the start of a stream. Also returns the stream, whole again."""
        read = []
        for document in documents:
            read.append(document)
            if re.search(rb"(?m)^[ \t]*[^#\s]", document.body):
                break
        # The word alone is no proof, but it spares every other stream a parse.
        suspect = bool(read) and b"ResourceList" in read[-1].body
        found = suspect and _is_resource_list(*type_of(read[-1].tree.value) or ("", ""))
        return cls(read[-1]) if found else None, chain(_drain(read), documents)

    def add_config(self, profile: Profile) -> None:
        _add_config(profile, self.config, "")  # kustomize runs us in the kustomization's directory

    def with_additions(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Moves the resources that steps added into `items`."""
        kept, added = [], []
        for document in documents:
            if document.original is not None:
                kept.append(document)
            elif not document.dropped:
                added.append(document.tree.value)
        for document in kept:
            if added and document.number == self._document.number:
                document.body = _with_appended(document.body, "items", added)
            yield document

    def failure_reply(self, error: Error) -> bytes:
        """The reply to a failed run. Its items are untouched, since a caller would take none for 'delete all'."""
        result = {"message": str(error), "severity": "error"}
        return _with_appended(self._document.original or b"", "results", [result])


def _add_config(profile: Profile, config: Any, directory: str) -> None:
    """kustomize has rewritten the text, so lines would mislead, and numbers may have lost their spelling."""
    name = f"kustomize's Profile {peek(config, 'metadata', 'name') or ''}".rstrip()
    if isinstance(config, dict):
        config = {key: value for key, value in config.items() if key not in _OWN_KEYS}
    profile.add_node(from_data(config, name, spelled=False), name, directory)


def _is_resource_list(api_version: str, kind: str) -> bool:
    return kind == "ResourceList" and api_version.startswith("config.kubernetes.io/")


def _drain(documents: list[Document]) -> Iterator[Document]:
    """Lets go of each in turn, so that a large first document is not held for the whole run."""
    documents.reverse()
    while documents:
        yield documents.pop()


def _with_appended(body: bytes, key: str, entries: list[Any]) -> bytes:
    from postrender.yamltext.edit import edit

    tree = read_tree(body)
    present = tree.value.get(key)
    return edit(tree, {**tree.value, key: [*(present if isinstance(present, list) else ()), *entries]}).encode()
