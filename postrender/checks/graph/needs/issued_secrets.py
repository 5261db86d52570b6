"""A pod needs whatever makes the Secrets that it uses, as cert-manager does for a Certificate."""

from collections.abc import Iterator

from postrender.checks.context import CheckContext
from postrender.checks.graph.components import catalogue
from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.items import Need
from postrender.checks.graph.workloads import Workload
from postrender.checks.manifest import Manifest
from postrender.kube.references.reference_search import Reference, find_references, pod_references
from postrender.kube.resource import Resource

_NEEDED_KINDS = ("Secret", "ConfigMap", "ServiceAccount")


def _is_issuer(resource: Resource) -> bool:
    return resource.kind in catalogue().issuing_kinds


KINDS = [_is_issuer]


def find_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    all_issuers = graph.context.once(issuers)
    for reference in needed_objects(workload) if all_issuers else ():
        issuer = all_issuers.get((reference.kind, reference.namespace, reference.name))
        if issuer and (makers := graph.workloads.serving(issuer.kind)):
            # A restart leaves the Secret where it is.
            doubt = f"that the Secret {reference.name} is missing or has expired"
            yield Need(f"needs the Secret of {issuer} from", graph.any_of(makers), doubts=[doubt])


def needed_objects(workload: Workload) -> list[Reference]:
    """The Secrets, ConfigMaps and ServiceAccount without which its pods do not start."""
    references = pod_references(workload.manifest, workload.spec) if workload.manifest else []
    return [reference for reference in references if reference.kind in _NEEDED_KINDS and not reference.is_optional]


def issuers(context: CheckContext) -> dict[tuple[str, str | None, str], Manifest]:
    """The custom resources for which an object is made, by that object's kind, namespace and name."""
    found: dict[tuple[str, str | None, str], Manifest] = {}
    for manifest in context.each(context.cluster):
        if _is_issuer(manifest):
            made = [(one.kind, one.namespace, one.name) for one in find_references(manifest) if one.creates]
            found |= dict.fromkeys(made or [("Secret", manifest.namespace, manifest.name)], manifest)
    return found
