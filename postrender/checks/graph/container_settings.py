"""A container's settings, wherever it is given them: in a ConfigMap, its environment or its flags."""

from postrender.checks.context import CheckContext
from postrender.data.access import Map, get_maps, get_text, get_text_map, get_texts, peek

API_HOST = "KUBERNETES_SERVICE_HOST"
UNKNOWN = "$(unknown)"
CILIUM_CONFIG = "cilium-config"


def read_settings(context: CheckContext, namespace: str | None, container: Map, config_name: str) -> dict[str, str]:
    """By the names of flags and of variables. Flags outrank the environment, and both outrank the ConfigMap."""
    settings = _config_data(context, namespace, config_name) or {}
    for name, value in _environment(context, namespace, container).items():
        settings[name] = value
        if name.startswith("CILIUM_"):
            settings[name.removeprefix("CILIUM_").lower().replace("_", "-")] = value
    return settings | _flags(container)


def _config_data(context: CheckContext, namespace: str | None, name: object) -> dict[str, str] | None:
    found = context.find("ConfigMap", str(name or ""), namespace)
    if not found:
        return None
    return {key: value for config_map in found for key, value in get_text_map(config_map.data, "data").items()}


def _environment(context: CheckContext, namespace: str | None, container: Map) -> dict[str, str]:
    variables: dict[str, str] = {}
    for source in get_maps(container, "envFrom"):
        data = _config_data(context, namespace, peek(source, "configMapRef", "name"))
        variables |= {API_HOST: UNKNOWN} if data is None else data
    for variable in get_maps(container, "env"):
        value = get_text(variable, "value")
        if variable.get("valueFrom"):
            source = peek(variable, "valueFrom", "configMapKeyRef")
            data = _config_data(context, namespace, peek(source, "name")) or {}
            value = data.get(str(peek(source, "key")), UNKNOWN)
        variables[get_text(variable, "name")] = value
    return {name: value for name, value in variables.items() if value != UNKNOWN or name == API_HOST}


def _flags(container: Map) -> dict[str, str]:
    flags = {}
    words = [*get_texts(container, "command"), *get_texts(container, "args")]
    for word, next_word in zip(words, [*words[1:], "-"], strict=False):
        if word.startswith("--"):
            name, equals, value = word.removeprefix("--").partition("=")
            if not equals:
                value = "true" if next_word.startswith("-") else next_word
            flags[name] = value
    return flags
