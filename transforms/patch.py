from collections.abc import Sequence
from functools import cached_property
from typing import Any

from postrender.api import (
    File,
    PathOption,
    RawValue,
    Resource,
    StepError,
    Target,
    Transform,
    UnknownNamespaceError,
    read_raw_values,
)
from postrender.edits.patches.patch_documents import PatchDocument, apply_patches, read_patch


class Patch(Transform):
    """Apply a JSON patch, a merge patch or a strategic merge patch, written as data, as a string or in a file.

    A patch's kind and metadata.name (with its namespace, if it gives one) are its match, whatever its apiVersion. They
    are ignored where the step has a match. In a text of several documents, each patches the resource that it names.

    Options:
        json: RFC 6902 operations. A missing target fails, but add creates a missing metadata.annotations, as in
            kustomize. A second run applies them again.
        merge: An RFC 7386 patch: maps merge, null deletes, and lists are replaced.
        strategic: Gives what kubectl patch gives, directives and quirks included; docs/strategic-patches.md lists
            those, and the one exception. In custom resources, lists of named entries merge by name. `$patch: delete`
            at the top drops the resource.
        file: A file with a list of operations, or with strategic patches.
        within: The path of a string that contains YAML or JSON, to patch in place of the resource. A Secret's data is
            decoded and encoded again.

    Example:
        patch: {strategic: {kind: Pod, metadata: {name: web}, spec: {containers: [{name: proxy, $patch: delete}]}}}
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers:
          - name: web
          - name: proxy
    """

    needs_one = ("json", "merge", "strategic", "file")
    miss_reason = "nothing at 'within', or no patch of its own"

    json: RawValue = None
    merge: RawValue = None
    strategic: RawValue = None
    file: File | None = None
    within: PathOption | None = None

    def validate(self) -> None:
        if self._picks_by_name and not all("name" in document.target for document in self._documents):
            raise StepError("there are several patches, and not all name a resource", "give each its own step")
        for document in self._documents:
            document.check()

    def implied_match(self) -> list[dict[str, Any]] | None:
        documents = self._documents_if_known()
        if not documents and not self.within and "json" not in self.given():
            raise StepError("the patch's kind and name depend on the resource", "give the step a 'match'")
        matches: list[dict[str, Any]] = [document.target for document in documents if document.target]
        if matches:
            return matches
        if any(document.drops_resource for document in documents):
            raise StepError("'$patch: delete' would drop every resource", "name a kind in the patch, or add a 'match'")
        return None

    def targets(self) -> Sequence[Target]:
        if self.within:
            return [Target("string", self.within.text, required=False)]
        documents = self._documents_if_known()
        if len(documents) > 1:
            return [Target("target", document.title) for document in documents]
        return []

    def apply(self, resource: Resource) -> bool:
        documents = self._documents
        if self._picks_by_name:
            resource.record_found("target", f"{resource.kind} {resource.name}")
            named = self._documents_by_name.get(resource.name, ())
            documents = [document for document in named if _is_target(resource, document.target)]
            for document in documents:
                resource.record_found("target", document.title)
        return apply_patches(resource, documents, self.within)

    @property
    def _picks_by_name(self) -> bool:
        """Whether each document is only for the resource that it names."""
        return len(self._documents) > 1 and not self.within

    @cached_property
    def _documents(self) -> list[PatchDocument]:
        is_embedded = self.within is not None
        given = self.given()
        (option,) = [key for key in given if key != "within"]
        patch = given[option]
        if isinstance(patch, File):
            raw_documents = _read_text(patch.content, patch.name)
            return [read_patch(_guess_type(raw), raw, is_embedded) for raw in raw_documents]
        if isinstance(patch, str):
            return [read_patch(option, raw, is_embedded) for raw in _read_text(patch, "the patch")]
        return [read_patch(option, patch, is_embedded)]

    @cached_property
    def _documents_by_name(self) -> dict[str, list[PatchDocument]]:
        by_name: dict[str, list[PatchDocument]] = {}
        for document in self._documents:
            by_name.setdefault(document.target["name"], []).append(document)
        return by_name

    def _documents_if_known(self) -> list[PatchDocument]:
        """Empty if they cannot be read before an expression has seen a resource."""
        try:
            return self._documents
        except (StepError, ValueError):
            return []


def _read_text(content: str | bytes, name: str) -> list[Any]:
    raw_documents = read_raw_values(content, name)
    if not raw_documents:
        raise StepError(f"{name} is empty")
    return raw_documents


def _guess_type(raw: Any) -> str:
    return "json" if isinstance(raw, list) else "strategic"


def _is_target(resource: Resource, target: dict[str, str]) -> bool:
    """For a target with the resource's name."""
    if "kind" in target and target["kind"].lower() != resource.kind.lower():
        return False
    if "namespace" not in target:
        return True
    if resource.namespace is None:
        raise UnknownNamespaceError("it states no namespace, but a patch names one")
    return target["namespace"] == resource.namespace
