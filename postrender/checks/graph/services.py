"""What is behind a Service."""

from typing import NamedTuple

from postrender.checks.context import CheckContext
from postrender.checks.graph.workloads import Workload, Workloads
from postrender.checks.manifest import Manifest
from postrender.data.access import get_map, get_maps
from postrender.kube.selectors import read_selector


class Backend(NamedTuple):
    namespace: str | None
    name: str
    services: list[Manifest]  # empty if it is not in sight
    workloads: list[Workload]
    is_external: bool  # it has no selector, so its endpoints may be anywhere

    def target_ports(self) -> dict[str, object]:
        """For each port of the Service, the number or name of the pods' port."""
        entries = [entry for service in self.services for entry in get_maps(get_map(service.data, "spec"), "ports")]
        return {str(entry.get("port")): entry.get("targetPort") or entry.get("port") for entry in entries}

    def __str__(self) -> str:
        return f"Service {self.namespace}/{self.name}" if self.namespace else f"Service {self.name}"


def find_backend(context: CheckContext, namespace: str | None, name: str) -> Backend:
    services = context.find("Service", name, namespace)
    workloads: list[Workload] = []
    is_external = False
    for service in context.each(services):
        terms = read_selector(get_map(service.data, "spec"), "selector")
        is_external = is_external or not terms
        workloads += context.once(Workloads).selected(terms, namespace or service.namespace)
    return Backend(namespace, name, services, workloads, is_external)
