"""`--format kustomize`: the `patches` of a kustomization."""

from collections.abc import Iterator

from postrender.diff.compare import Comparison
from postrender.diff.export import export_patches, export_text
from postrender.diff.output_formats import OutputOptions


def render(comparison: Comparison, options: OutputOptions) -> Iterator[str]:
    yield export_text({"patches": [patch.item for patch in export_patches(comparison, options.report)]})
