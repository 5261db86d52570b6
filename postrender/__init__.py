"""Lossless, ordered edits to rendered Kubernetes manifests."""

from __future__ import annotations

from postrender.errors import Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from os import PathLike
    from typing import Any

__version__ = "0.1.0"
__all__ = ["Error", "render"]


def render(
    text: str,
    profile: str | PathLike[str] | Mapping[str, Any],
    vars: Mapping[str, Any] | None = None,
    *,
    namespace: str | None = None,
) -> str:
    """Applies a profile to the manifests in `text`, and raises `Error` where the command would fail.

    `profile` is a file's path, a built-in's name, or the profile itself as YAML text or as data.
    A string in `vars` is read as `--var` reads it. `namespace` is that of the resources which state none, as with
    `-n`. Warnings go through the `warnings` module.
    """
    from postrender.hosts.library import render_text

    return render_text(text, profile, vars or {}, namespace)
