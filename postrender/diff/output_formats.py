"""The values of `diff --format`. A new format is one module with a `render` function, and one row in FORMATS."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from postrender.diff.compare import Comparison


class OutputOptions(NamedTuple):
    """What the command line tells a format."""

    colour: bool = False
    stat: bool = False
    report: Callable[[str, str], None] = lambda code, message: None  # takes a warning


class OutputFormat(NamedTuple):
    module: str  # in this package; it is imported only when it is used, since every --help reads the table
    description: str  # for --help
    has_stat: bool = False  # whether it obeys --stat
    is_export: bool = False  # whether it is made to be applied

    def render(self, comparison: "Comparison", options: OutputOptions) -> Iterable[str]:
        """Returns the output in parts. A format must read `comparison` to its end, because that drives the run."""
        parts: Iterable[str] = import_module(f"postrender.diff.{self.module}").render(comparison, options)
        return parts


FORMATS = {
    "text": OutputFormat("text_format", "a unified diff", has_stat=True),
    "json": OutputFormat("json_format", "RFC 6902 patches"),
    "markdown": OutputFormat("markdown_format", "a pull request's comment", has_stat=True),
    "kustomize": OutputFormat("kustomize_format", "patches for a kustomization", is_export=True),
    "flux": OutputFormat("flux_format", "patches for a Flux HelmRelease", is_export=True),
}
DEFAULT_FORMAT = "text"
