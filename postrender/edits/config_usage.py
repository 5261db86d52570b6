"""Finds the ConfigMaps and Secrets that a pod reads."""

from postrender.kube.pod_templates import Pod
from postrender.kube.references.reference_search import pod_references


def used_configs(pod: Pod) -> list[tuple[str, str]]:
    """The kind and name of each, sorted and without duplicates."""
    references = pod_references(pod.resource, pod.template["spec"])
    used = {(reference.kind, reference.name) for reference in references if reference.is_read_by_pod}
    return sorted(used)
