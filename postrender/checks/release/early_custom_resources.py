"""Finds the custom resources that Helm must look up before it has created their CRD."""

from collections.abc import Iterator

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.manifest import Manifest
from postrender.checks.release.hook_order import later_step
from postrender.checks.release.membership import may_share_release
from postrender.kube.helm_order import read_hook
from postrender.kube.webhooks.requests import plural_of


def find_early_custom_resources(context: CheckContext) -> Iterator[Finding]:
    """Helm looks up the kinds of all ordinary objects before it creates any. Only a chart's crds/ come earlier."""
    reported = set()
    for manifest in context.each(context.stream):
        definition = context.definitions.get(f"{plural_of(manifest.kind)}.{manifest.group}")
        if definition is None or definition.is_saved or definition.resource.name in reported:
            continue
        template = definition.location.template
        is_early_hook = "pre-install" in read_hook(manifest).events
        # Without a sign of Helm, the stream may be for a tool that retries.
        is_early = is_early_hook or (not manifest.is_hook and "/templates/" in template)
        if not is_early or ("/crds/" in template and "/templates/" not in template):
            continue
        crd = Manifest(definition.resource, manifest.context, definition.location, is_saved=False)
        if crd.is_hook or not may_share_release(crd, manifest):
            continue
        message = (
            f"the install fails: Helm needs the kind {manifest.kind} before it has created {crd};"
            " this assumes that the CRD is new, and among the chart's templates"
        )
        if is_early_hook:
            yield Finding(manifest, message, later_step(context, manifest, "pre-install"), is_proven=False)
        else:
            reported.add(crd.name)
            yield Finding(manifest, f"{message}; move it to crds/, or to an earlier release", is_proven=False)
