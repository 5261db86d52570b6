"""The references that no field spells out, since Kubernetes finds the object by a convention on its name."""

from collections.abc import Iterator

from postrender.data.access import get_map, get_maps, path_of, peek
from postrender.data.values import Path
from postrender.kube.leftovers.identity_history import IdentityHistory, Loss, Referrer, of_kind
from postrender.kube.resource import Resource

_CLAIM = "PersistentVolumeClaim"


def find_implied_losses(
    resource: Resource, referrer: Referrer, history: IdentityHistory
) -> Iterator[tuple[Path, Loss]]:
    """Yields those that have come to dangle, each with the field that stands for it."""
    for pod in resource.pods():
        spec = pod.template["spec"]
        if not (spec.get("serviceAccountName") or spec.get("serviceAccount")):
            # The cluster makes a bare account, without the roles and pull secrets that went with the other.
            loss = history.lost_beside("default", referrer, of_kind("ServiceAccount"))
            if loss and loss.now:
                yield (*(path_of(spec, resource.data) or ()), "serviceAccountName"), loss

    kind = (resource.group, resource.kind)
    if kind == ("", "Service") and not peek(resource.data, "spec", "selector"):
        if loss := history.lost_beside(resource.name, referrer, of_kind("Endpoints")):
            yield ("metadata", "name"), loss
    elif kind == ("apps", "StatefulSet"):
        for index, template in enumerate(get_maps(get_map(resource.data, "spec"), "volumeClaimTemplates")):
            if loss := _lost_claim(str(peek(template, "metadata", "name")), resource, referrer, history):
                yield ("spec", "volumeClaimTemplates", index), loss


def _lost_claim(template: str, resource: Resource, referrer: Referrer, history: IdentityHistory) -> Loss | None:
    """A StatefulSet takes over a claim that has the name of a template, its own name and an ordinal."""
    name, is_claim = f"{template}-{resource.name}-0", of_kind(_CLAIM)
    if not referrer.former or history.exists(name, resource.namespace, is_claim):
        return history.lost_in(name, resource.namespace, is_claim)
    step, old, _ = referrer.former[0]
    claim = old._replace(group="", kind=_CLAIM, name=f"{template}-{old.name}-0")
    if history.exists(claim.name, claim.namespace, is_claim):
        return Loss(step, claim, claim)
    return history.lost_in(claim.name, claim.namespace, is_claim)
