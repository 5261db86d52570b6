from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from postrender.api import File, PathOption, RawValue, Resource, StepError, Target, Transform
from postrender.config.raw_values import read_raw_values
from postrender.data.access import Map, peek
from postrender.data.raw import plain
from postrender.data.values import describe
from postrender.edits.coercion import Coercion
from postrender.edits.merge import merge_patch
from postrender.edits.rfc6902 import apply_operations, read_operations
from postrender.edits.strategic_merge import PATCH, StrategicMerge, check_directives
from postrender.edits.within import edit_resource
from postrender.kube import kinds
from postrender.kube.field_types import CUSTOM_RESOURCE, Field


class _Part(NamedTuple):
    """One document of a patch."""

    sort: str
    body: Any
    target: dict[str, str]  # as in a match

    @property
    def title(self) -> str:
        return " ".join(self.target.values())


class Patch(Transform):
    """Apply a JSON patch, a merge patch or a strategic merge patch, written as data, as a string or in a file.

    A patch's kind and metadata.name (with its namespace, if it gives one) are its match, whatever its apiVersion. They
    are ignored where the step has a match. In a text of several documents, each patches the resource that it names.

    Options:
        json: RFC 6902 operations. A missing target fails, but add creates a missing metadata.annotations, as in
            kustomize. This is the one edit that a second run may repeat.
        merge: An RFC 7386 patch: maps merge, null deletes, and lists are replaced.
        strategic: Gives what kubectl patch gives, directives and quirks included; the cookbook lists those, and the
            one exception. In custom resources, lists of named entries merge by name. `$patch: delete` at the top
            drops the resource.
        file: A file with a list of operations, or with strategic patches.
        within: The path of a string that holds YAML or JSON, to patch in place of the resource. A Secret's data is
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
        if len(self._parts) > 1 and not self.within and not all("name" in part.target for part in self._parts):
            raise StepError("there are several patches, and not all name a resource", "give each its own step")
        for part in self._parts:
            if part.sort == "strategic":
                check_directives(plain(part.body))
            if part.sort != "json" and not self.within:
                Coercion(CUSTOM_RESOURCE).coerce(
                    part.body
                )  # the kind is not known yet, but metadata is the same in all

    def implied_match(self) -> list[dict[str, Any]] | None:
        targets: list[dict[str, Any]] = [part.target for part in self._outline if part.target]
        if not self._outline and not self.within and "json" not in self.given():
            raise StepError("the patch's kind and name depend on the resource", "give the step a 'match'")
        if not targets and any(self._drops(part) for part in self._outline):
            raise StepError("'$patch: delete' would drop every resource", "name a kind in the patch, or add a 'match'")
        return targets or None

    def targets(self) -> Sequence[Target]:
        if self.within:
            return [Target("string", self.within.text, required=False)]
        return [Target("target", part.title) for part in self._outline] if len(self._outline) > 1 else []

    def apply(self, resource: Resource) -> bool:
        parts = self._parts
        if len(parts) > 1 and not self.within:
            resource.record_found("target", f"{resource.kind} {resource.name}")
            parts = [part for part in parts if _is_target(resource, part)]
        if any(self._drops(part) for part in parts):
            resource.drop()
            return True

        def edit(data: Any, root: Field) -> Any:
            for part in parts:
                data = self._patched(data, root, part, resource)
            return data

        return bool(parts) and edit_resource(resource, self.within, edit)

    def _drops(self, part: _Part) -> bool:
        return part.sort == "strategic" and not self.within and part.body.get(PATCH) == "delete"

    def _patched(self, data: Any, root: Field, part: _Part, resource: Resource) -> Any:
        if part.sort == "json":
            return apply_operations(data, part.body, in_resource=not self.within)
        coercion = Coercion(root)
        body = coercion.coerce(part.body)
        for doubt in coercion.warnings:
            resource.warn(doubt)
        if part.sort == "merge":
            return merge_patch(data, body)
        if body.get(PATCH) == "replace" and not self.within:
            identity = {key: data["metadata"][key] for key in ("name", "namespace") if peek(data, "metadata", key)}
            body = merge_patch({"apiVersion": resource.api_version, "kind": resource.kind, "metadata": identity}, body)
        return StrategicMerge(resource.warn).apply(data, body, root)

    @cached_property
    def _parts(self) -> list[_Part]:
        ((sort, given),) = [(key, value) for key, value in self.given().items() if key != "within"]
        documents = [given]
        if isinstance(given, (File, str)):
            name, content = given if isinstance(given, File) else ("the patch", given)
            if not (documents := read_raw_values(content, name)):
                raise StepError(f"{name} is empty")
        if sort == "file":
            return [self._read("json" if isinstance(found, list) else "strategic", found) for found in documents]
        return [self._read(sort, found) for found in documents]

    @property
    def _outline(self) -> list[_Part]:
        """The parts, as far as they are known before an expression has seen a resource."""
        try:
            return self._parts
        except (StepError, ValueError):
            return []

    def _read(self, sort: str, draft: Any) -> _Part:
        if sort == "json":
            return _Part(sort, read_operations(draft, in_resource=not self.within), {})
        if not isinstance(draft, dict) and (sort == "strategic" or not self.within or isinstance(draft, str)):
            fix = "operations go under 'json'" if isinstance(draft, list) else "a file's name goes under 'file'"
            raise StepError(f"a {sort} patch is a map, not {describe(plain(draft))}", fix)
        return _Part(sort, draft, {}) if self.within else _Part(sort, *_split_target(draft))


def _split_target(draft: Map) -> tuple[Map, dict[str, str]]:
    """The patch without the fields that only say what it is for, and those fields."""
    body = dict(draft)
    metadata = dict(body["metadata"]) if isinstance(body.get("metadata"), dict) else {}
    target = {"kind": body.pop("kind", None), "name": metadata.pop("name", None)}
    if any(target.values()):
        group = str(body.pop("apiVersion", "")).rpartition("/")[0]
        namespace = metadata.pop("namespace") if target["name"] and metadata.get("namespace") else None
        target["namespace"] = None if kinds.is_cluster_scoped(group, str(target["kind"])) else namespace
        if metadata:
            body["metadata"] = metadata
        elif body.get("metadata"):
            del body["metadata"]
    return body, {key: str(plain(value)) for key, value in target.items() if value}


def _is_target(resource: Resource, part: _Part) -> bool:
    target = part.target
    if target["name"] != resource.name or target.get("kind", resource.kind).lower() != resource.kind.lower():
        return False
    if "namespace" in target and resource.namespace is None:
        raise StepError("it states no namespace, but a patch names one", "give the release's namespace with -n")
    if target.get("namespace", resource.namespace) != resource.namespace:
        return False
    resource.record_found("target", part.title)
    return True
