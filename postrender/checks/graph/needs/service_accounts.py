"""A pod needs its ServiceAccount to exist. Running pods hide that it does not."""

from collections.abc import Iterator

from postrender.checks.context import CheckContext
from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.items import Cost, Need, Remedy
from postrender.checks.graph.workloads import Workload
from postrender.data.access import get_text


def find_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    context, manifest = graph.context, workload.manifest
    name = get_text(workload.spec, "serviceAccountName")
    if not manifest or manifest.is_saved or name in ("", "default"):
        return
    if workload.namespace in context.once(_shown) and not context.find("ServiceAccount", name, workload.namespace):
        remedy = Remedy(manifest, Cost.BY_HAND, advice="create the account, or name one that exists")
        doubt = "that all of that namespace's accounts are in sight"
        yield Need(f"gets no pods: its ServiceAccount {name} does not exist", [], remedy, doubts=[doubt])


def _shown(context: CheckContext) -> set[str | None]:
    """The namespaces that the stream creates, with accounts in them. Elsewhere, one may come from another hand."""
    created = {manifest.name for manifest in context.stream if manifest.kind == "Namespace"}
    return {manifest.namespace for manifest in context.stream if manifest.kind == "ServiceAccount"} & created
