"""How a rule declares the kinds that it reads. Resources that no rule asks for are never parsed."""

from collections.abc import Callable, Iterable

from postrender.kube.resource import Resource
from postrender.kube.webhooks.admission import is_configuration

# The name of a kind, or a test where a name will not do. A test runs on every resource, so it should not read `data`.
KindTest = str | Callable[[Resource], bool]


def is_workload(resource: Resource) -> bool:
    """Whether it has pod templates, be it of a built-in or a custom kind."""
    # Only a parse could rule out a ConfigMap that mentions containers, and dashboards are large.
    return resource.kind != "ConfigMap" and bool(resource.pods())


# What a rule declares in order to use CheckContext's `fail_closed_webhooks` and `namespaces`.
WEBHOOK_KINDS: tuple[KindTest, ...] = (is_configuration, "Namespace")
# What a rule declares in order to use CheckContext's `pod_selectors`.
POD_SELECTOR_KINDS: tuple[KindTest, ...] = (
    is_workload,
    "Service",
    "NetworkPolicy",
    "PodDisruptionBudget",
    "PodMonitor",
)


class KindFilter:
    """Accepts the resources that any of the declarations asks for."""

    def __init__(self, kinds: Iterable[KindTest]) -> None:
        distinct = dict.fromkeys(kinds)
        self._names = {kind for kind in distinct if isinstance(kind, str)}
        self._tests = [kind for kind in distinct if not isinstance(kind, str)]

    def accepts(self, resource: Resource) -> bool:
        return resource.kind in self._names or any(test(resource) for test in self._tests)
