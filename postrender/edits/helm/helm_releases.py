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
        """The keys in its name up to the first list, since a list is replaced as a whole."""
        before_list = self.name.partition("[")[0]
        escaped_keys = re.split(r"(?<!\\)\.", before_list)
        return tuple(key.replace("\\", "") for key in escaped_keys)


class Release(NamedTuple):
    """One chart to install. Its values are under the keys `layers` of the map at `path`."""

    resource: Resource
    path: Path
    names: Sequence[str]  # the chart's, or where that is not stated, those that are likely to be the same
    version: str  # or a range, or ""
    layers: Sequence[str]  # weakest first
    overrides: Sequence[Override]
    external_values: str  # the key that refers to values in other files or resources, or ""
    other_renderer: str = ""  # the key with which an Argo CD source asks for something else than Helm

    def is_named(self, patterns: Sequence[str]) -> bool:
        return any(globs.matches(patterns, name) for name in self.names)

    def is_text(self, layer: str) -> bool:
        """Whether the layer is YAML in a string, and not an object."""
        return layer == "valuesContent" or (layer == "values" and self.resource.kind == "Application")

    def values(self) -> Map:
        """A copy of all layers' values together, and the overrides that state a value and are in no list."""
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
        values: Map = embedded.data if embedded else copy(get_map(self._parent, layer))
        return values

    @contextmanager
    def editing(self, layer: str) -> Iterator[Map]:
        """One layer's values, which are written back if they were changed."""
        embedded = self._embedded(layer)
        values = embedded.data if embedded else self.read(layer)
        yield values
        if values or self.read(layer):
            parent = ensure_map(peek(self.resource.data, *self.path[:-1]), str(self.path[-1]))
            parent[layer] = embedded.text() if embedded else values

    @property
    def _parent(self) -> Map:
        return get_map(peek(self.resource.data, *self.path[:-1]), str(self.path[-1]))

    def _embedded(self, layer: str) -> Embedded | None:
        """The layer's YAML if it is kept in a string, or None if it is kept as an object."""
        if not self.is_text(layer):
            return None
        what = format_path((*self.path, layer))
        embedded = Embedded(get_text(self._parent, layer), what)
        if embedded.data is None:
            embedded.data = {}
        if not isinstance(embedded.data, dict):
            raise StepError(f"{what} contains {describe(embedded.data)}, but Helm values are a map")
        return embedded


def releases_in(resource: Resource) -> list[Release]:
    kind = (resource.group, resource.kind)
    if kind in (("helm.cattle.io", "HelmChart"), ("helm.cattle.io", "HelmChartConfig")):
        return [_k3s_release(resource, get_map(resource.data, "spec"))]
    if kind == ("helm.toolkit.fluxcd.io", "HelmRelease"):
        return [_flux_release(resource, get_map(resource.data, "spec"))]
    if kind == ("argoproj.io", "Application"):
        return _argo_releases(resource, get_map(resource.data, "spec"))
    return []


def merge_values(values: Map, more: Mapping[str, Any]) -> None:
    """As Helm merges value files: lists are replaced, and a null stays, since it deletes the chart's default."""
    for key, value in more.items():
        if isinstance(value, dict) and isinstance(values.get(key), dict):
            merge_values(values[key], value)
        else:
            values[key] = copy(value)


def _k3s_release(resource: Resource, spec: Map) -> Release:
    # RKE2 embeds its charts, and notes where each came from.
    name, version = _parse_chart(get_text(spec, "chart") or resource.annotations.get("helm.cattle.io/chart-url", ""))
    entries = get_map(spec, "set")
    return Release(
        resource,
        path=("spec",),
        names=[name or resource.name],
        version=version or get_text(spec, "version"),
        layers=["valuesContent", "values"] if spec.get("values") else ["valuesContent"],
        overrides=[Override(format_path(("spec", "set", key)), key, get_text(entries, key)) for key in entries],
        external_values=_key_if_set(spec, "valuesSecrets"),
    )


def _flux_release(resource: Resource, spec: Map) -> Release:
    chart = get_map(spec, "chart", "spec")
    name, version = _parse_chart(get_text(chart, "chart"))
    if name:
        names = [name]
    else:
        reference = get_text(get_map(spec, "chartRef"), "name")
        names = [reference or resource.name, resource.name]
    return Release(
        resource,
        path=("spec",),
        names=names,
        version=version or get_text(chart, "version"),
        layers=["values"],
        overrides=_read_overrides(spec, ("spec",), "valuesFrom", "targetPath"),
        external_values=_key_if_set(spec, "valuesFrom"),
    )


def _argo_releases(resource: Resource, spec: Map) -> list[Release]:
    sources: dict[Path, Map] = {}
    for index, source in enumerate(get_maps(spec, "sources")):
        sources["spec", "sources", index] = source
    if not sources:  # Argo CD ignores `source` beside `sources`
        sources["spec", "source"] = get_map(spec, "source")
    releases = []
    for path, source in sources.items():
        # Adding `helm` to a source of plain manifests would change how Argo CD renders it.
        if source.get("chart") or source.get("helm") is not None:
            releases.append(_argo_release(resource, (*path, "helm"), source))
    return releases


def _argo_release(resource: Resource, path: Path, source: Map) -> Release:
    helm = get_map(source, "helm")
    url = get_text(source, "repoURL")
    chart = get_text(source, "chart")
    directory = get_text(source, "path").strip("./")
    name, _ = _parse_chart(chart or directory or url.removesuffix(".git"))
    # In a Git repository, the revision says nothing about the chart's version.
    version = get_text(source, "targetRevision") if chart or url.startswith("oci://") else ""
    # The two do not merge: with valuesObject, values is ignored.
    uses_string = helm.get("valuesObject") is None and helm.get("values") is not None
    overrides = _read_overrides(helm, path, "parameters", "name")
    overrides += _read_overrides(helm, path, "fileParameters", "name")
    return Release(
        resource,
        path=path,
        names=[name or resource.name],
        version=version,
        layers=["values" if uses_string else "valuesObject"],
        overrides=overrides,
        external_values=_key_if_set(helm, "valueFiles"),
        other_renderer=next((key for key in ("plugin", "kustomize", "directory") if source.get(key) is not None), ""),
    )


def _parse_chart(reference: str) -> tuple[str, str]:
    """The name and any version in `repo/name`, `oci://host/name:1.2.3` or `https://host/name-1.2.3.tgz`."""
    without_query = reference.partition("?")[0]
    last_part = without_query.rstrip("/").rpartition("/")[2]
    found = re.fullmatch(_ARCHIVE, last_part[:300], re.DOTALL)
    assert found  # any text matches, as a name alone
    return found["name"], found["version"] or ""


def _read_overrides(parent: Map, path: Path, list_key: str, name_key: str) -> list[Override]:
    """The entries under `list_key` that name a single value with `name_key`."""
    overrides = []
    for entry in get_maps(parent, list_key):
        if entry.get(name_key):
            name = get_text(entry, name_key)
            value = get_text(entry, "value") if "value" in entry else None
            overrides.append(Override(f"{format_path((*path, list_key))}[{name_key}={name!r}]", name, value))
    return overrides


def _key_if_set(parent: Map, key: str) -> str:
    return key if parent.get(key) else ""
