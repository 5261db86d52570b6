"""Whether a Cilium operator taints the nodes on which its agent is not ready."""

from collections.abc import Iterator

from postrender.checks.context import CheckContext
from postrender.checks.manifest import Manifest
from postrender.data.access import Map, get_maps, get_text, get_text_map, get_texts
from postrender.kube.image_references import try_image
from postrender.kube.resource import Resource
from postrender.kube.taints import TaintPattern
from postrender.kube.versions import is_below

_CONFIG_MAP = "cilium-config"
_DEFAULT_KEY = "node.cilium.io/agent-not-ready"
_FIRST_THAT_TAINTS = "1.14"
_TRUE = ("true", "t", "1")


def is_cilium_config(resource: Resource) -> bool:
    """A rule that calls `cilium_taints` declares this, and workloads, among its kinds."""
    return resource.kind == "ConfigMap" and resource.name == _CONFIG_MAP


def cilium_taints(context: CheckContext) -> Iterator[tuple[TaintPattern, Manifest]]:
    """Each taint, with the operator that sets it."""
    # A cluster has one operator, so one in the stream replaces the saved one, with its ReplicaSets and pods.
    operators = _operators(context, context.stream) or _operators(context, context.saved)
    for manifest, container in operators:
        image = try_image(get_text(container, "image"))
        if image and is_below(image.tag, _FIRST_THAT_TAINTS):
            continue
        config_maps = context.find("ConfigMap", _CONFIG_MAP, manifest.namespace)
        possible_defaults = [get_text_map(config_map.data, "data") for config_map in config_maps]
        for defaults in possible_defaults or [{}]:
            # Flags outrank the environment, and both outrank the ConfigMap.
            settings = defaults | _environment_settings(container) | _flag_settings(container)
            if settings.get("set-cilium-node-taints", "").lower() in _TRUE:
                key = settings.get("agent-not-ready-taint-key") or _DEFAULT_KEY
                yield TaintPattern(key, "", "NoSchedule"), manifest


def _operators(context: CheckContext, manifests: list[Manifest]) -> list[tuple[Manifest, Map]]:
    """Each container of an operator, with its workload."""
    found = []
    for manifest in context.each(manifests):
        for pod in manifest.pods():
            for container in pod.containers(["cilium-operator"]):
                found.append((manifest, container))
    return found


def _environment_settings(container: Map) -> dict[str, str]:
    settings = {}
    for variable in get_maps(container, "env"):
        name = get_text(variable, "name")
        if name.startswith("CILIUM_") and "value" in variable:
            setting = name.removeprefix("CILIUM_").lower().replace("_", "-")
            settings[setting] = get_text(variable, "value")
    return settings


def _flag_settings(container: Map) -> dict[str, str]:
    settings = {}
    words = [*get_texts(container, "command"), *get_texts(container, "args")]
    for word, next_word in zip(words, [*words[1:], ""], strict=False):
        if not word.startswith("--"):
            continue
        name, equals, value = word.removeprefix("--").partition("=")
        if equals:
            settings[name] = value
        elif name.endswith("-key"):
            settings[name] = next_word
        else:
            settings[name] = "true"
    return settings
