from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from postrender.api import Parsed, PathOption, Resource, StepError, Target, Transform, get_text, targets_for
from postrender.data.access import peek
from postrender.data.paths import FieldPath
from postrender.data.values import Path
from postrender.edits.flags import CommandLine, Flag, parse_flag, refuse_repeats
from postrender.edits.helm_releases import Release, merge_values, releases_in


class HelmValues(Transform):
    """Edit the Helm values in a k3s or RKE2 HelmChart or HelmChartConfig, a Flux HelmRelease or an Argo CD Application.

    The values may be an object, or YAML in a string, which keeps its comments and layout. Where a resource has both,
    the edit goes where it takes effect. The step fails if a single value would outrank the edit: an entry of `set` or
    `parameters`, or a `targetPath`. Values in other files and resources are not seen, so a list that is new in a
    HelmChartConfig replaces its HelmChart's.

    Options:
        merge: Values to merge in, as a later values file would be. A list replaces the old one, and a null is written
            out, so that Helm deletes the chart's default.
        args: The path of a list, such as operator.extraArgs, to the flags that are set in it by name. Runs after merge.
        chart: Globs on the chart's name, or on the resource's where it names no chart. Needed where an Application
            has several charts.

    Example:
        helmValues: {merge: {operator: {replicas: 2}}, args: {operator.extraArgs: [--debug=false]}}
        ---
        apiVersion: helm.cattle.io/v1
        kind: HelmChartConfig
        metadata: {name: rke2-cilium}
        spec:
          valuesContent: |
            operator:
              replicas: 1  # as many as there are zones
    """

    needs_any = ("merge", "args")
    miss_reason = "no values for such a chart"

    merge: Mapping[str, Any] = {}
    args: Mapping[PathOption, Sequence[Annotated[Flag, Parsed(str, parse_flag)]]] = {}
    chart: Sequence[str] | None = None

    def validate(self) -> None:
        for flags in self.args.values():
            refuse_repeats(flags)

    def targets(self) -> Sequence[Target]:
        return targets_for("chart", self.chart)

    def apply(self, resource: Resource) -> bool:
        releases = releases_in(resource)
        if self.chart is None and len(releases) > 1:
            names = ", ".join(release.names[0] for release in releases)
            raise StepError(f"it has several charts: {names}", "name one with 'chart', or all with '*'")
        for name in (name for release in releases for name in release.names):
            resource.record_found("chart", name)
        releases = [release for release in releases if self.chart is None or release.is_named(self.chart)]
        for release in releases:
            self._refuse_overrides(release)
            with release.editing(release.layers[-1]) as values:
                merge_values(values, self.merge)
            for path in sorted(self.args, key=str):
                _set_flags(release, path, self.args[path])
        return bool(releases)

    def _refuse_overrides(self, release: Release) -> None:
        edits: list[tuple[Path, Any]] = [*_leaves(self.merge, ()), *((_keys(path), []) for path in self.args)]
        for override in release.overrides:
            for keys, value in edits:
                overlaps = all(mine == theirs for mine, theirs in zip(keys, override.keys, strict=False))
                is_scalar = keys == override.keys and not isinstance(value, list)
                if overlaps and not (is_scalar and override.value == get_text([value], 0)):
                    raise StepError(
                        f"{override.place} outranks the values that the step sets",
                        "change or remove that entry first, with a 'fields' step",
                    )


def _set_flags(release: Release, path: FieldPath, flags: Sequence[Flag]) -> None:
    # Helm takes a list from the strongest layer that has it.
    holding = [layer for layer in release.layers if path.places(release.read(layer))]
    if not holding and release.unseen:
        release.resource.warn(
            f"{path} is new here; Helm does not join it with any list of that name in {release.unseen}"
        )
    with release.editing((holding or release.layers)[-1]) as values:
        places = path.places(values, create=True)
        if not places:
            raise StepError(f"its values have no {path}", "list entries are not created; add that one with 'merge'")
        for parent, key in places:
            old = [] if peek(parent, key) is None else parent[key]
            if not isinstance(old, list) or any(isinstance(word, (dict, list)) for word in old):
                raise StepError(f"{path} in its values is not a list of words", "set it with 'merge'")
            words = [get_text(old, index) for index in range(len(old))]
            line = CommandLine([words])
            line.edit(set=flags)
            originals = dict(zip(words, old, strict=True))  # an unquoted number keeps its spelling
            parent[key] = [originals.get(word, word) for word in line.parts[0]]


def _keys(path: FieldPath) -> Path:
    """Up to its first list."""
    count = next((n for n, segment in enumerate(path.segments) if not isinstance(segment, str)), len(path.segments))
    return tuple(map(str, path.segments[:count]))


def _leaves(values: Mapping[str, Any], path: Path) -> Iterator[tuple[Path, Any]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*path, key))
        else:
            yield (*path, key), value
