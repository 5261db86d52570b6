"""What a run knows about a resource beyond the resource's own text."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from postrender.data.paths import FieldPath
    from postrender.kube.resource import Resource


class CustomKinds(Protocol):
    """Answers from the CRDs of a stream. In a run it is the stream index."""

    def is_cluster_scoped(self, group: str, kind: str) -> bool:
        """False also for a kind that the stream does not define."""


class RunContext(NamedTuple):
    default_namespace: str = ""  # from -n
    pod_paths: Sequence[tuple[str, "FieldPath"]] = ()  # a glob on kinds, and where those keep their pod templates
    is_hosted: bool = False  # whether Helm 4 or kustomize tracks the resources by annotations
    is_exempt: Callable[["Resource"], bool] | None = None  # tells the resources that the host keeps from the steps
    custom_kinds: CustomKinds | None = None
    find: Callable[[str, str, str | None, bool], Any] | None = None  # Finder.find, in a pass whose first step calls it
