"""`--format flux`: the `postRenderers` of a HelmRelease."""

from collections.abc import Iterator

from postrender.diff.compare import Comparison
from postrender.diff.export import export_patches, export_text
from postrender.diff.output_formats import OutputOptions
from postrender.kube.identity import ResourceId


def render(comparison: Comparison, options: OutputOptions) -> Iterator[str]:
    def warn_if_hook(identity: ResourceId) -> None:
        if identity.is_hook:
            options.warn(f"{identity} is a Helm hook, which Flux patches only if its postRenderStrategy includes hooks")

    patches = export_patches(comparison, options.warn, check_resource=warn_if_hook)
    post_renderers = [{"kustomize": {"patches": patches}}] if patches else []
    yield export_text({"postRenderers": post_renderers})
