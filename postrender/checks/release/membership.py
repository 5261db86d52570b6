"""Tells the releases of a stream apart, since Helm orders objects only within one."""

from postrender.checks.manifest import Manifest


def may_share_release(one: Manifest, other: Manifest) -> bool:
    """False where both show their release or their chart, and it is not the same."""
    return not any(mine and theirs and mine != theirs for mine, theirs in zip(_marks(one), _marks(other), strict=True))


def shows_same_release(one: Manifest, other: Manifest) -> bool:
    return any(mine and mine == theirs for mine, theirs in zip(_marks(one), _marks(other), strict=True))


def _marks(manifest: Manifest) -> tuple[str, str, str]:
    return (
        manifest.annotations.get("meta.helm.sh/release-name", ""),
        manifest.labels.get("app.kubernetes.io/instance", ""),
        manifest.location.template.partition("/")[0],
    )
