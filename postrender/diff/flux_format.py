"""`--format flux`: the `postRenderers` of a HelmRelease."""

import re
from collections.abc import Iterator

from postrender.data.access import Map, peek
from postrender.diff.compare import Comparison
from postrender.diff.export import ExportedPatch, export_patches, export_text
from postrender.diff.output_formats import OutputOptions
from postrender.engine.warning_log import Report
from postrender.kube.flux_substitution import SUBSTITUTE, disables_substitution

_ESCAPED_VARIABLE = "$${"
# postBuild replaces ${NAME}, and turns $$ into $. Whoever writes $${NAME} wants just that.
_DOLLARS = re.compile(r"\$\$\{|\$\{|\$\$")


def render(comparison: Comparison, options: OutputOptions) -> Iterator[str]:
    patches = flux_patches(comparison, options.report)
    post_renderers = [{"kustomize": {"patches": patches}}] if patches else []
    yield export_text({"postRenderers": post_renderers})


def flux_patches(comparison: Comparison, report: Report, release: Map | None = None, old_text: str = "") -> list[Map]:
    """Returns the patches, and warns of what Flux does to them unless `release`, their HelmRelease, rules that out.

    `old_text` is that of the patches which they replace. If the user has escaped those, these are escaped too.
    """
    patches = export_patches(comparison, report, is_for_helm=True)
    if peek(release, "spec", "postRenderStrategy") not in ("combined", "separate"):
        for patch in patches:
            _warn_if_hook(patch, report)

    items = [patch.item for patch in patches]
    if disables_substitution(release):
        return items
    changed_by_flux = [patch for patch in patches if _is_substituted(patch.item["patch"])]
    if changed_by_flux and _is_escaped(old_text):
        return [item | {"patch": _escape(item["patch"])} for item in items]
    for patch in changed_by_flux:
        patch.warn(
            report,
            "flux-substitution",
            f"the patch for {patch.identity} contains ${{...}} or $$, which Flux's postBuild substitution would change"
            f"\n  either annotate the HelmRelease with '{SUBSTITUTE}: disabled',"
            "\n  or double each $ of those in the patch, as in $${HOME}",
        )
    return items


def _warn_if_hook(patch: ExportedPatch, report: Report) -> None:
    if patch.identity.is_hook:
        patch.warn(
            report,
            "export-differs",
            f"{patch.identity} is a Helm hook, which not every Flux patches"
            "\n  Flux 2.8.8 (helm-controller 1.5) does not, and has no setting for it: render with --no-hooks"
            "\n  helm-controller 1.6 and later do, unless they are told not to",
        )


def _is_substituted(text: str) -> bool:
    return any(found != _ESCAPED_VARIABLE for found in _DOLLARS.findall(text))


def _is_escaped(text: str) -> bool:
    found = _DOLLARS.findall(text)
    return (_ESCAPED_VARIABLE in found or _escape("$$") in text) and "${" not in found


def _escape(text: str) -> str:
    return re.sub(r"\$+\{|\$\$+", lambda found: found[0].replace("$", "$$"), text)
