from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from postrender.api import Parsed, PathOption, Resource, StepError, Target, Transform, targets_for
from postrender.edits.flags.flag_spelling import Flag, parse_flag, refuse_repeats


class HelmValues(Transform):
    """Edit the Helm values in a k3s or RKE2 HelmChart or HelmChartConfig, a Flux HelmRelease or an Argo CD Application.

    The values may be an object, or YAML in a string, which keeps its comments and layout. Where a resource has both,
    the edit goes where it takes effect. The step fails if a single value would outrank the edit: an entry of `set` or
    `parameters`, or a `targetPath`. Values in other files and resources are not seen, so a list that is new in a
    HelmChartConfig replaces its HelmChart's. An Argo CD source with `plugin`, `kustomize` or `directory` can have no
    Helm values.

    Options:
        merge: Values to merge in, as a later values file would be. A list replaces the old one, and a null is written
            out, so that Helm deletes the chart's default. In an object, only server-side apply keeps it: that warns.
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
        # Imported late, since a profile often has this step for streams that have no such resource.
        from postrender.edits.helm.helm_releases import releases_in
        from postrender.edits.helm.release_values import edit_values

        releases = releases_in(resource)
        if self.chart is None and len(releases) > 1:
            names = ", ".join(release.names[0] for release in releases)
            raise StepError(f"it has several charts: {names}", "name one with 'chart', or all with '*'")
        found = False
        for release in releases:
            for name in release.names:
                resource.record_found("chart", name)
        for release in releases:
            if self.chart is None or release.is_named(self.chart):
                edit_values(release, self.merge, self.args)
                found = True
        return found
