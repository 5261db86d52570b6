"""The resources that ask a controller to install a Helm chart, and where they keep its values."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from postrender.data import globs
from postrender.data.access import Map, ensure_map, get_map, get_maps, get_text, peek
from postrender.data.paths import format_path
from postrender.data.values import Path, copy, describe
from postrender.errors import StepError
from postrender.kube.resource import Resource
from postrender.yamltext.embedded import Embedded

_ARCHIVE = r"(?P<name>.*?)(?:[-:](?P<version>v?[0-9]+\.[0-9]+\.[0-9].*?))?(?:\.tgz)?"
_DEEPEST_OVERRIDE = 30  # Helm refuses more


class Override(NamedTuple):
    """A single value that outranks all others, as with Helm's --set."""

    place: str  # its path in the resource
    name: str
    value: str | None  # None if it comes from elsewhere

    @property
    def keys(self) -> Path:
        """Up to its first list, since a list is replaced as a whole."""
        return tuple(key.replace("\\", "") for key in re.split(r"(?<!\\)\.", self.name.partition("[")[0]))


class Release(NamedTuple):
    """One chart to install. Its values are under the keys `layers` of the map at `path`."""

    resource: Resource
    path: Path
    names: Sequence[str]  # the chart's, or where that is not stated, those that are likely to be the same
    version: str  # or a range, or ""
    layers: Sequence[str]  # weakest first
    overrides: Sequence[Override]
    external_values: str  # the key that refers to more values, if it is there

    def is_named(self, patterns: Sequence[str]) -> bool:
        return any(globs.matches(patterns, name) for name in self.names)

    def values(self) -> Map:
        """A copy of all layers' values together, under the single values that are at hand and in no list."""
        merged: Map = {}
        for layer in self.layers:
            merge_values(merged, self.read(layer))
        for override in self.overrides:
            if override.value is not None and "[" not in override.name:
                nested: Any = override.value
                for key in reversed(override.keys[:_DEEPEST_OVERRIDE]):
                    nested = {key: nested}
                merge_values(merged, nested)
        return merged

    def read(self, layer: str) -> Map:
        """A copy of one layer's values."""
        embedded = self._embedded(layer)
        values: Map = embedded.data if embedded else copy(get_map(self._holder, layer))
        return values

    @contextmanager
    def editing(self, layer: str) -> Iterator[Map]:
        """One layer's values, which are written back if they were changed."""
        embedded = self._embedded(layer)
        values = embedded.data if embedded else self.read(layer)
        yield values
        if values or self.read(layer):
            holder = ensure_map(peek(self.resource.data, *self.path[:-1]), str(self.path[-1]))
            holder[layer] = embedded.text() if embedded else values

    @property
    def _holder(self) -> Map:
        return get_map(peek(self.resource.data, *self.path[:-1]), str(self.path[-1]))

    def _embedded(self, layer: str) -> Embedded | None:
        if (layer, self.resource.kind) != ("values", "Application") and layer != "valuesContent":
            return None
        what = format_path((*self.path, layer))
        embedded = Embedded(get_text(self._holder, layer), what)
        if embedded.data is None:
            embedded.data = {}
        if not isinstance(embedded.data, dict):
            raise StepError(f"{what} holds {describe(embedded.data)}, but Helm values are a map")
        return embedded


def releases_in(resource: Resource) -> list[Release]:
    kind = (resource.group, resource.kind)
    if kind in (("helm.cattle.io", "HelmChart"), ("helm.cattle.io", "HelmChartConfig")):
        return [_k3s(resource, get_map(resource.data, "spec"))]
    if kind == ("helm.toolkit.fluxcd.io", "HelmRelease"):
        return [_flux(resource, get_map(resource.data, "spec"))]
    if kind != ("argoproj.io", "Application"):
        return []
    spec = get_map(resource.data, "spec")
    # Argo CD ignores `source` beside `sources`.
    sources: list[tuple[Path, Map]] = [(("spec", "sources", n), s) for n, s in enumerate(get_maps(spec, "sources"))]
    sources = sources or [(("spec", "source"), get_map(spec, "source"))]
    # `helm` on a source of plain manifests would change how Argo CD renders it.
    return [_argo(resource, *entry) for entry in sources if entry[1].get("chart") or entry[1].get("helm") is not None]


def merge_values(values: Map, more: Mapping[str, Any]) -> None:
    """As Helm merges value files: lists are replaced, and a null stays, since it deletes the chart's default."""
    for key, value in more.items():
        if isinstance(value, dict) and isinstance(values.get(key), dict):
            merge_values(values[key], value)
        else:
            values[key] = copy(value)


def _k3s(resource: Resource, spec: Map) -> Release:
    # RKE2 embeds its charts, and notes where each came from.
    name, version = _chart(get_text(spec, "chart") or resource.annotations.get("helm.cattle.io/chart-url", ""))
    layers = ["valuesContent", "values"] if spec.get("values") else ["valuesContent"]
    entries = get_map(spec, "set")
    overrides = [Override(format_path(("spec", "set", key)), key, get_text(entries, key)) for key in entries]
    version = version or get_text(spec, "version")
    external_values = _stated(spec, "valuesSecrets")
    return Release(resource, ("spec",), [name or resource.name], version, layers, overrides, external_values)


def _flux(resource: Resource, spec: Map) -> Release:
    chart = get_map(spec, "chart", "spec")
    name, version = _chart(get_text(chart, "chart"))
    names = [name] if name else [get_text(get_map(spec, "chartRef"), "name") or resource.name, resource.name]
    overrides = _listed(spec, ("spec",), "valuesFrom", "targetPath")
    version = version or get_text(chart, "version")
    return Release(resource, ("spec",), names, version, ["values"], overrides, _stated(spec, "valuesFrom"))


def _argo(resource: Resource, path: Path, source: Map) -> Release:
    helm, path, url = get_map(source, "helm"), (*path, "helm"), get_text(source, "repoURL")
    chart, directory = get_text(source, "chart"), get_text(source, "path").strip("./")
    # In a Git repository, the revision says nothing about the chart's version.
    version = get_text(source, "targetRevision") if chart or url.startswith("oci://") else ""
    # The two do not merge: with valuesObject, values is ignored.
    layer = "values" if helm.get("valuesObject") is None and helm.get("values") is not None else "valuesObject"
    overrides = [*_listed(helm, path, "parameters", "name"), *_listed(helm, path, "fileParameters", "name")]
    name = _chart(chart or directory or url.removesuffix(".git"))[0]
    return Release(resource, path, [name or resource.name], version, [layer], overrides, _stated(helm, "valueFiles"))


def _chart(reference: str) -> tuple[str, str]:
    """The name and any version in `repo/name`, `oci://host/name:1.2.3` or `https://host/name-1.2.3.tgz`."""
    found: Any = re.fullmatch(_ARCHIVE, reference.partition("?")[0].rstrip("/").rpartition("/")[2][:300], re.DOTALL)
    return found["name"], found["version"] or ""


def _listed(parent: Map, path: Path, key: str, name: str) -> list[Override]:
    return [
        Override(
            f"{format_path((*path, key))}[{name}={get_text(entry, name)!r}]",
            get_text(entry, name),
            get_text(entry, "value") if "value" in entry else None,
        )
        for entry in get_maps(parent, key)
        if entry.get(name)
    ]


def _stated(parent: Map, key: str) -> str:
    return key if parent.get(key) else ""
