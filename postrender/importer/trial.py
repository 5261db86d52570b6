"""Runs steps on the manifests, to see what they give."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from postrender.config.reader import read_config
from postrender.data.values import same
from postrender.engine.document import Document
from postrender.engine.loader import Profile
from postrender.engine.run import Run
from postrender.errors import Error
from postrender.importer.draft import DraftStep
from postrender.importer.flux_variables import FluxVariables
from postrender.importer.profile_text import trial_text
from postrender.kube.resource import resources_in

_PROFILE_NAME = "<profile>"
_RECENT_RUNS = 6  # a step, its only part and its best candidate are each run more than once

Manifests = list[Document]  # never run themselves, since a run edits its documents


class Trial:
    def __init__(self, variables: FluxVariables, values: Mapping[str, str]) -> None:
        self._variables = variables
        self._values = values
        self._recent: dict[tuple[str, tuple[bytes, ...]], list[Document]] = {}

    def load(self, steps: Sequence[DraftStep]) -> Profile:
        text = trial_text(steps, self._variables)
        profile = Profile({name: value for name, value in self._values.items() if name in self._variables.defaults})
        profile.add_node(read_config(text.encode(), _PROFILE_NAME, with_lines=False), _PROFILE_NAME)
        return profile.close()

    def opened(self, manifests: Manifests) -> Manifests:
        """The input with its resources found. Raises Error if it is broken, or holds none."""
        documents = self.run([], manifests)
        if not any(document.entries for document in documents):
            raise Error("the input contains no resources", "check that the command which renders them succeeded")
        return documents

    def run(self, steps: Sequence[DraftStep], manifests: Manifests) -> Manifests:
        """Raises the run's error."""
        return [document for document in self._documents(steps, manifests) if not document.dropped]

    def gives(self, steps: Sequence[DraftStep], manifests: Manifests, expected: Manifests) -> bool:
        """Whether the steps succeed, and with the expected data."""
        with suppress(Error):
            return have_same_data(self.run(steps, manifests), expected)
        return False

    def selected(self, step: DraftStep, manifests: Manifests) -> Manifests:
        """The documents with a resource that the step's match may select. They must come from a run."""
        if step.match is None:
            return manifests
        (loaded,) = self.load([step.doing("drop", {})]).steps
        admits = loaded.scope.filter.admits
        return [
            document
            for document in manifests
            if any(not entry.dropped and admits(entry) is not False for entry in document.entries)
        ]

    def _documents(self, steps: Sequence[DraftStep], manifests: Manifests) -> list[Document]:
        key = (trial_text(steps, self._variables), tuple(document.body for document in manifests))
        if key not in self._recent:
            copies = (Document(old.prefix, old.body, old.file, old.line) for old in manifests)
            results = list(Run(self.load(steps), lambda warning: None, allow_empty=True).documents(copies))
            self._recent = dict([*self._recent.items(), (key, results)][-_RECENT_RUNS:])
        return self._recent[key]


def have_same_data(one: Manifests, other: Manifests) -> bool:
    if len(one) != len(other):
        return False
    pairs = zip(one, other, strict=True)
    return all(left.body == right.body or same(left.tree.value, right.tree.value) for left, right in pairs)


def resources_of(manifests: Iterable[Document]) -> list[Any]:
    """The data of each resource."""
    return [resource.data for resource in resources_in([document.tree.value for document in manifests])]
