"""One Kubernetes object, as a transform sees it."""

from collections.abc import Hashable, Sequence
from typing import Any, Literal

from postrender.compat import ReleasedResourceNames
from postrender.data.access import Map, ensure_map, get_map, get_text, get_text_map, peek
from postrender.data.values import Path
from postrender.errors import StepError
from postrender.kube import bookkeeping, kinds
from postrender.kube.identity import ResourceId
from postrender.kube.pod_templates import Pod, find_pods
from postrender.kube.run_context import RunContext

Type = tuple[str, str]  # an apiVersion and a kind
_NO_TYPE = ("", "")


class Resource(ReleasedResourceNames):
    """Edit `data` or `metadata`, which are plain dicts and lists. The other attributes are for reading.

    In a run, `data` is parsed on first use, so a transform that looks at `kind` or `name` first stays fast.
    """

    serial: Hashable  # tells duplicates apart, and stays the same through a run

    def __init__(self, api_version: str, kind: str, data: Map | None = None, context: RunContext | None = None) -> None:
        self.api_version = api_version
        self.kind = kind
        self.serial = id(self)
        self.context = context or RunContext()
        self.dropped = False
        self.warnings: list[tuple[str, str]] = []  # each code and message
        self.found: list[tuple[str, str]] = []  # see record_found
        self._data = data
        self._lacks_rest = False  # whether `_data` is only the head
        self._replaced: list[tuple[str, str, tuple[str, ...]]] = []  # what the running step gave record_replaced
        self._scaffolds: list[tuple[Map, str, bool]] = []  # a parent, its key, and whether that was there as null
        self._kept_annotations: tuple[str, ...] = ()  # the starts of the keys that come back if the step lost them

    @property
    def data(self) -> Map:
        if self._data is None or self._lacks_rest:
            self._data = self._load()
        return self._data

    @data.setter
    def data(self, data: Map) -> None:
        if self._data is None or self._lacks_rest:
            self._load()  # the engine must have seen the old data
        self._data = data
        self._kept_annotations += bookkeeping.TRACKING

    @property
    def metadata(self) -> Map:
        """The `metadata` in `data`, for editing. It is created if missing. The rest is not parsed for its sake."""
        return self.scaffold(self.data, "metadata")

    def replace(self, data: Map) -> None:
        """Puts another resource in this one's place. Helm's and kustomize's annotations carry over."""
        self.data = data
        self._kept_annotations = bookkeeping.BOOKKEEPING

    @property
    def id(self) -> ResourceId:
        return ResourceId(self.group, self.kind, self.namespace, self.name, self.is_hook)

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def name(self) -> str:
        return get_text(self._metadata(), "name")

    @property
    def labels(self) -> dict[str, str]:
        return get_text_map(self._metadata(), "labels")

    @property
    def annotations(self) -> dict[str, str]:
        return get_text_map(self._metadata(), "annotations")

    @property
    def namespace(self) -> str | None:
        """The stated namespace, or else that of `-n`. "" if the kind has none, and None if it is unknown."""
        if self.is_cluster_scoped:
            return ""
        return self.stated_namespace or self.context.default_namespace or None

    @property
    def stated_namespace(self) -> str:
        return get_text(self._metadata(), "namespace")

    @property
    def is_cluster_scoped(self) -> bool:
        known = kinds.is_cluster_scoped(self.group, self.kind)
        if known is not None:
            return known
        custom_kinds = self.context.custom_kinds
        return custom_kinds is not None and custom_kinds.is_cluster_scoped(self.group, self.kind)

    @property
    def is_hook(self) -> bool:
        return "helm.sh/hook" in self.annotations

    def pods(self) -> list[Pod]:
        """The pod templates of a workload. A Pod is its own."""
        return find_pods(self)

    def drop(self) -> None:
        """Takes the resource out of the stream."""
        self.dropped = True

    def warn(self, message: str, code: str = "plugin") -> None:
        """Reports something that the user should look at. A step's `ignoreWarnings` names the `code`."""
        if (code, message) not in self.warnings:
            self.warnings.append((code, message))

    def record_found(self, what: str, name: str) -> None:
        """Reports a thing of a sort that `Transform.targets` names. Unwanted ones help to explain a miss."""
        self.found.append((what, name))

    def record_replaced(self, what: Literal["registry", "label"], old: str, ignore: Sequence[str] = ()) -> None:
        """Asks for a warning if the finished resource still mentions a registry's prefix, or a label as key=value.

        `ignore` has globs for the image references that may stay.
        """
        self._replaced.append((what, old, tuple(ignore)))

    def scaffold(self, parent: Map, *keys: str) -> Map:
        """The map under `keys`. If it had to be created and is still empty after the step, it goes away again."""
        for key in keys:
            if parent.get(key) is None:
                self._scaffolds.append((parent, key, key in parent))
            parent = ensure_map(parent, key)
        return parent

    def __str__(self) -> str:
        try:
            metadata = self._metadata()
        except StepError:
            metadata = {}
        # This goes into messages about malformed resources too, so it must not fail.
        name = "" if isinstance(metadata.get("name"), (dict, list)) else get_text(metadata, "name")
        namespace = metadata["namespace"] if isinstance(metadata.get("namespace"), str) else None
        return str(ResourceId(self.group, self.kind, namespace, name or str(metadata.get("generateName") or "")))

    def may_contain(self, key: str) -> bool:
        """False if no map in it has this key, as far as that can be told without a parse."""
        return True

    def _may_have_value(self, text: str) -> bool:
        """False if no value in it is this string, as far as that can be told without a parse."""
        return True

    def _metadata(self) -> Map:
        return get_map(self.data, "metadata")

    def _load(self) -> Map:
        raise NotImplementedError

    def _clear_scaffolds(self) -> None:
        while self._scaffolds:
            parent, key, was_null = self._scaffolds.pop()
            if parent.get(key) != {}:
                continue
            if was_null:
                parent[key] = None
            else:
                del parent[key]


def type_of(data: Any, default: Type = _NO_TYPE) -> Type | None:
    """The apiVersion and kind of `data`, or None if it is no resource."""
    if not isinstance(data, dict):
        return None
    api_version, kind = data.get("apiVersion") or default[0], data.get("kind") or default[1]
    if api_version and kind and isinstance(api_version, str) and isinstance(kind, str):
        return api_version, kind
    return None


def members(data: Any, default: Type = _NO_TYPE) -> list[tuple[Path, Type | None]]:
    """The path and type of each object in a document: the items of a `List` kind, or else the document itself."""
    found = type_of(data, default)
    if found is None or not _is_list(data, *found):
        return [((), found)]
    # The API server leaves the type off the items of a PodList and its like.
    api_version, item_kind = found[0], found[1].removesuffix("List")
    item_type = (api_version, item_kind) if item_kind else _NO_TYPE
    return [
        (("items", index, *path), inner)
        for index, item in enumerate(data["items"] or ())
        for path, inner in members(item, item_type)
    ]


def resources_in(documents: Sequence[Any], context: RunContext | None = None) -> list[Resource]:
    """The resources among parsed documents, for objects that are read but are no part of the stream."""
    resources = []
    for data in documents:
        for path, found in members(data):
            if found:
                resources.append(Resource(*found, peek(data, *path), context))
    return resources


def _is_list(data: Map, api_version: str, kind: str) -> bool:
    has_items = "items" in data and isinstance(data["items"], (list, type(None)))
    if not (kind.endswith("List") and has_items):
        return False
    if kind in ("List", "ResourceList") or kinds.is_built_in(api_version.rpartition("/")[0]):
        return True
    # One with a name may be a custom kind such as IPAllowList, unless its items say otherwise.
    item_kinds = [peek(item, "kind") for item in data["items"] or ()]
    has_own_items = bool(item_kinds) and all(item_kind == kind.removesuffix("List") for item_kind in item_kinds)
    return has_own_items or not peek(data, "metadata", "name")
