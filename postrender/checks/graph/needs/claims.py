"""A pod needs the CSI drivers of its volumes: on the node to mount them, and the controller to attach them."""

from collections.abc import Iterator

from postrender.checks.context import CheckContext
from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.items import Cost, Need, Remedy
from postrender.checks.graph.needs.admitted_writes import Write, needs_of
from postrender.checks.graph.workloads import Workload
from postrender.checks.storage_classes import is_default_class, stated_class
from postrender.data.access import Map, get_map, get_maps, get_text
from postrender.kube.webhooks.requests import Request, controller

KINDS = ["PersistentVolumeClaim", "PersistentVolume", "StorageClass"]
_ATTACHMENT = Write(
    "its VolumeAttachments",
    Request("storage.k8s.io/v1", "volumeattachments", ["CREATE"], "", {}, user=controller("attachdetach")),
    doubts=["that its volume must be attached to the node"],
)


def find_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    if not workload.manifest:
        return
    advice = "keep its data on storage that does not depend on it, such as a cloud disk or a local volume"
    remedy = Remedy(workload.manifest, Cost.BY_HAND, advice=advice)
    drivers = list(filter(None, dict.fromkeys(_drivers(graph.context, workload))))
    if drivers:
        yield from needs_of(graph, _ATTACHMENT)
    for driver in drivers:
        serving = graph.workloads.serving(driver)
        only_provisions = any(driver in component.provisions for one in serving for component in one.components)
        doubts = ["that its claim is not bound yet"] if only_provisions else []
        for providers in graph.agents_and_controllers(serving):
            yield Need(f"needs a volume of {driver} from", providers, remedy, doubts=doubts)


def _drivers(context: CheckContext, workload: Workload) -> Iterator[str]:
    assert workload.manifest
    claims = list(get_maps(get_map(workload.manifest.data, "spec"), "volumeClaimTemplates"))
    for volume in get_maps(workload.spec, "volumes"):
        yield get_text(get_map(volume, "csi"), "driver")
        if template := get_map(volume, "ephemeral", "volumeClaimTemplate"):
            claims.append(template)
        name = get_text(get_map(volume, "persistentVolumeClaim"), "claimName")
        claims += [claim.data for claim in context.find("PersistentVolumeClaim", name, workload.namespace)]
    for claim in claims:
        yield from _drivers_of_claim(context, get_map(claim, "spec"))


def _drivers_of_claim(context: CheckContext, spec: Map) -> list[str]:
    if volumes := context.find("PersistentVolume", get_text(spec, "volumeName"), ""):
        return [get_text(get_map(volume.data, "spec", "csi"), "driver") for volume in volumes]
    name = stated_class(spec)
    if name is None:
        return context.once(_default_provisioners)
    classes = context.find("StorageClass", name, "", "storage.k8s.io")
    # A driver may create its class at run time, and then the catalogue lists that name.
    return [get_text(storage_class.data, "provisioner") for storage_class in classes] or [name]


def _default_provisioners(context: CheckContext) -> list[str]:
    """Of several default classes the newest counts, and we do not know which that is."""
    classes = [manifest for manifest in context.cluster if manifest.kind == "StorageClass"]
    defaults = {get_text(one.data, "provisioner") for one in classes if is_default_class(one)}
    return list(defaults) if len(defaults) == 1 else []
