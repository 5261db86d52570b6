"""Whether a Cilium operator taints the nodes on which its agent is not ready."""

from collections.abc import Iterator

from postrender.checks.manifests import CILIUM_CONFIG, Manifest, Manifests
from postrender.data.access import Map, get_maps, get_text, get_text_map, get_texts
from postrender.kube.image_references import try_image
from postrender.kube.taints import TaintPattern
from postrender.kube.versions import is_below

_DEFAULT_KEY = "node.cilium.io/agent-not-ready"
_FIRST_THAT_TAINTS = "1.14"
_TRUE = ("true", "t", "1")


def cilium_taints(manifests: Manifests) -> Iterator[tuple[TaintPattern, Manifest]]:
    """Each taint, with the operator that sets it."""
    # A cluster has one operator, so one in the stream replaces the context's, with its ReplicaSets and pods.
    operators = _operators(manifests, manifests.stream) or _operators(manifests, manifests.context)
    for manifest, container in operators:
        image = try_image(get_text(container, "image"))
        if image and is_below(image.tag, _FIRST_THAT_TAINTS):
            continue
        configs = manifests.find("ConfigMap", CILIUM_CONFIG, manifest.namespace)
        for defaults in [get_text_map(config.data, "data") for config in configs] or [{}]:
            settings = defaults | _own_settings(container)
            if settings.get("set-cilium-node-taints", "").lower() in _TRUE:
                yield (
                    TaintPattern(settings.get("agent-not-ready-taint-key") or _DEFAULT_KEY, "", "NoSchedule"),
                    manifest,
                )


def _operators(manifests: Manifests, among: list[Manifest]) -> list[tuple[Manifest, Map]]:
    pods = ((manifest, pod) for manifest in manifests.each(among) for pod in manifest.pods())
    return [(manifest, container) for manifest, pod in pods for container in pod.containers(["cilium-operator"])]


def _own_settings(container: Map) -> dict[str, str]:
    """Flags outrank the environment, and both outrank the ConfigMap."""
    settings = {
        name.removeprefix("CILIUM_").lower().replace("_", "-"): get_text(variable, "value")
        for variable in get_maps(container, "env")
        if (name := get_text(variable, "name")).startswith("CILIUM_") and "value" in variable
    }
    words = [*get_texts(container, "command"), *get_texts(container, "args")]
    for word, following in zip(words, [*words[1:], ""], strict=False):
        name, equals, value = word.removeprefix("--").partition("=")
        if word.startswith("--"):
            settings[name] = value if equals else following if name.endswith("-key") else "true"
    return settings
