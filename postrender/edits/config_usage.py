"""Finds the ConfigMaps and Secrets that a pod reads."""

from postrender.data.access import get_map, get_maps, get_text, get_texts
from postrender.kube.pod_templates import PROMETHEUS_GROUP, Pod


def used_configs(pod: Pod) -> list[tuple[str, str]]:
    """The kind and name of each, sorted and without duplicates."""
    spec = pod.template["spec"]
    used = set()
    sources = []  # maps that may name one under a key such as configMap, secretRef or secretKeyRef
    for volume in get_maps(spec, "volumes"):
        used.add(("Secret", get_text(get_map(volume, "secret"), "secretName")))
        sources.append(volume)
        sources += get_maps(get_map(volume, "projected"), "sources")
    for container in (*get_maps(spec, "initContainers"), *get_maps(spec, "containers")):
        sources += get_maps(container, "envFrom")
        sources += [get_map(entry, "valueFrom") for entry in get_maps(container, "env")]

    for kind, key in (("ConfigMap", "configMap"), ("Secret", "secret")):
        for source in sources:
            for suffix in ("", "Ref", "KeyRef"):
                used.add((kind, get_text(get_map(source, key + suffix), "name")))
        if pod.resource.group == PROMETHEUS_GROUP:
            used.update((kind, name) for name in get_texts(spec, f"{key}s"))
    return sorted((kind, name) for kind, name in used if name)
