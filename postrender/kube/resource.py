"""One Kubernetes object, as a transform sees it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any

from postrender.data.access import Map, ensure_map, get_map, get_text, get_text_map, peek
from postrender.errors import StepError
from postrender.kube import kinds
from postrender.kube.pod_templates import Pod, find_pods

if TYPE_CHECKING:
    from postrender.data.paths import FieldPath


class Site:
    """What a run knows about resources beyond their own text."""

    def __init__(self, default_namespace: str = "", pod_paths: Sequence[tuple[str, FieldPath]] = ()) -> None:
        self.default_namespace = default_namespace
        self.pod_paths = pod_paths  # a kind, and where its pod templates are
        # Whether the stream defines a group's kind as cluster-scoped. Known once the whole stream has been read.
        self.defines_cluster_scoped: Callable[[str, str], bool] = lambda group, kind: False


class Resource:
    """Edit `data`, which is plain dicts and lists. The other attributes are for reading.

    In a run, `data` is parsed on first use, so a transform that looks at `kind` or `name` first stays fast.
    """

    serial: Hashable  # tells twins apart, and stays the same through a run

    def __init__(self, api_version: str, kind: str, data: Map | None = None, site: Site | None = None) -> None:
        self.api_version = api_version
        self.kind = kind
        self.serial = id(self)
        self.site = site or Site()
        self.dropped = False
        self.warnings: list[str] = []
        self.sightings: list[tuple[str, str]] = []
        self._data = data
        self._scaffolds: list[tuple[Map, str, bool]] = []

    @property
    def data(self) -> Map:
        if self._data is None:
            self._data = self._load()
        return self._data

    @data.setter
    def data(self, data: Map) -> None:
        self.data  # noqa: B018 (the engine must have seen the old data)
        self._data = data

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
        return get_text(self._metadata(), "namespace") or self.site.default_namespace or None

    @property
    def is_cluster_scoped(self) -> bool:
        known = kinds.is_cluster_scoped(self.group, self.kind)
        return self.site.defines_cluster_scoped(self.group, self.kind) if known is None else known

    @property
    def is_hook(self) -> bool:
        return "helm.sh/hook" in self.annotations

    def pods(self) -> list[Pod]:
        """The pod templates of a workload. A Pod is its own."""
        return find_pods(self)

    def drop(self) -> None:
        """Takes the resource out of the stream."""
        self.dropped = True

    def warn(self, message: str) -> None:
        self.warnings.append(message)

    def saw(self, what: str, name: str) -> None:
        """Reports a thing of the sort that `Transform.seeks` names, wanted or not, so that a miss can be explained."""
        self.sightings.append((what, name))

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
        name = get_text(metadata, "name") if not isinstance(metadata.get("name"), (dict, list)) else ""
        namespace = metadata.get("namespace")
        name = name or str(metadata.get("generateName") or "(unnamed)")
        return f"{self.kind} {namespace}/{name}" if namespace and isinstance(namespace, str) else f"{self.kind} {name}"

    def may_hold(self, key: str) -> bool:
        """False if no map in it has this key, as far as that can be told without a parse."""
        return True

    def _metadata(self) -> Map:
        return get_map(self.data, "metadata")

    def _load(self) -> Map:
        raise NotImplementedError

    def _clear_scaffolds(self) -> None:
        while self._scaffolds:
            parent, key, was_null = self._scaffolds.pop()
            if parent.get(key) == {} and was_null:
                parent[key] = None
            elif parent.get(key) == {}:
                del parent[key]


def type_of(data: Any, default: tuple[str, str] = ("", "")) -> tuple[str, str] | None:
    """The apiVersion and kind of `data`, or None if it is no resource."""
    found = peek(data, "apiVersion") or default[0], peek(data, "kind") or default[1]
    return found if isinstance(data, dict) and all(part and isinstance(part, str) for part in found) else None


def members(data: Any, default: tuple[str, str] = ("", "")) -> list[tuple[tuple[Any, ...], tuple[str, str] | None]]:
    """The path and type of each object in a document: the items of a `List` kind, or else the document itself."""
    found = type_of(data, default)
    if not (found and found[1].endswith("List") and isinstance(data.get("items", 0), (list, type(None)))):
        return [((), found)]
    if found[1] not in ("List", "ResourceList") and peek(data, "metadata", "name"):
        return [((), found)]  # a custom kind such as IPAllowList, since a real list has no name
    # The API server leaves the type off the items of a PodList and its like.
    item_type = (found[0], found[1].removesuffix("List"))
    return [
        (("items", index, *path), inner)
        for index, item in enumerate(data["items"] or ())
        for path, inner in members(item, item_type if item_type[1] else ("", ""))
    ]


def resources_in(documents: Sequence[Any], site: Site | None = None) -> list[Resource]:
    """The resources among parsed documents, for objects that are read but are no part of the stream."""
    return [Resource(*found, peek(data, *path), site) for data in documents for path, found in members(data) if found]
