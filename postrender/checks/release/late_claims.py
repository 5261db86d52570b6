"""Finds the claims that Helm waits for, and that no pod binds until it has stopped waiting."""

from collections import defaultdict
from collections.abc import Iterator

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.manifest import Manifest
from postrender.checks.phrases import listing
from postrender.checks.storage_classes import is_default_class, stated_class
from postrender.data.access import get_map, get_maps, get_text
from postrender.kube.helm_order import read_hook


def find_unbound_claims(context: CheckContext) -> Iterator[Finding]:
    late_classes: set[str | None] = set()  # None stands for the default one
    for manifest in context.each(context.cluster):
        if manifest.kind == "StorageClass" and manifest.data.get("volumeBindingMode") == "WaitForFirstConsumer":
            late_classes.add(manifest.name)
            if is_default_class(manifest):
                late_classes.add(None)
    if not late_classes:
        return

    for claim, users in _users_of_claims(context).items():
        spec = get_map(claim.data, "spec")
        if claim.is_saved or claim.is_hook or spec.get("volumeName") or context.previous_versions(claim):
            continue
        if stated_class(spec) in late_classes and all(_starts_after_install(user) for user in users):
            message = (
                f"the install stalls: its class binds it only for a first pod, and {listing(users)} starts none until"
                " the install has ended; this assumes that Helm waits, as with --wait and under Flux; give it a class"
                " that binds at once, or mount it in an ordinary Job"
            )
            yield Finding(claim, message, is_proven=False)


def _users_of_claims(context: CheckContext) -> dict[Manifest, list[Manifest]]:
    users = defaultdict(list)
    for workload in context.each(context.cluster):
        for pod in workload.pods():
            for volume in get_maps(pod.template["spec"], "volumes"):
                name = get_text(get_map(volume, "persistentVolumeClaim"), "claimName")
                for claim in context.find("PersistentVolumeClaim", name, workload.namespace):
                    users[claim].append(workload)
    return users


def _starts_after_install(workload: Manifest) -> bool:
    return workload.kind == "CronJob" or (workload.is_hook and "pre-install" not in read_hook(workload).events)
