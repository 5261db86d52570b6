"""The values of `diff --format`. A new format is one module with a `render` function, and one row in FORMATS."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from postrender.diff.compare import Comparison


class OutputOptions(NamedTuple):
    """What the command line tells a format."""

    colour: bool
    warn: Callable[[str], None]


class OutputFormat(NamedTuple):
    module: str  # in this package; it is imported only when it is used, since every --help reads the table
    description: str  # for --help

    def render(self, comparison: Comparison, options: OutputOptions) -> Iterable[str]:
        """Returns the output in parts. A format must read `comparison` to its end, because that drives the run."""
        parts: Iterable[str] = import_module(f"postrender.diff.{self.module}").render(comparison, options)
        return parts


FORMATS = {
    "text": OutputFormat("text_format", "a unified diff"),
    "json": OutputFormat("json_format", "RFC 6902 patches"),
    "kustomize": OutputFormat("kustomize_format", "patches for a kustomization"),
    "flux": OutputFormat("flux_format", "patches for a Flux HelmRelease"),
}
DEFAULT_FORMAT = "text"
