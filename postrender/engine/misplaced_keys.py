"""Checks that a profile's keys stand at the right level, and says where a misplaced one belongs."""

import re
from collections.abc import Container, Sequence

from postrender.config.match import Match
from postrender.config.nodes import ConfigNode
from postrender.config.options import declared
from postrender.config.profile_keys import KIND, ProfileKeys, StepKeys
from postrender.engine import registry
from postrender.engine.transform import Transform
from postrender.errors import UsageError, nearest

NESTING_KEYS = ("profile", "steps")  # each stands in place of a transform
_BESIDE_TRANSFORM = "indent it to stand beside the step's transform, without a '- ' of its own"
# Keys that other tools have, and ours for the same purpose.
_KEYS_OF_OTHER_TOOLS = {"target": "match", "selector": "match", "select": "match", "if": "when"}
_TRANSFORMS_OF_OTHER_TOOLS = {
    "annotate": "annotations",
    "command": "args",
    "delete": "drop",
    "mirror": "images",
    "namePrefix": "rename",
    "nameSuffix": "rename",
    "sidecar": "pod",
}
_KUSTOMIZATION_KEYS = ("patches", "patchesJson6902", "patchesStrategicMerge", "resources", "bases", "helmCharts")
_VERBS = ("add", "append", "delete", "merge", "remove", "replace", "set", "unset")
# Each step that sets a field, and the fields that people mistake for transforms.
_STEPS_FOR_FIELDS = {
    "pod: {merge: {%s: ...}}": (
        "affinity",
        "imagePullSecrets",
        "initContainers",
        "nodeSelector",
        "priorityClassName",
        "topologySpreadConstraints",
        "volumes",
    ),
    "containers: {merge: {%s: ...}}": ("imagePullPolicy", "resources", "securityContext", "volumeMounts"),
    "fields: {set: {spec.%s: ...}}": ("replicas",),
}


def top_level(node: ConfigNode) -> dict[str, ConfigNode]:
    """The entries of a profile, without an empty `vars` or `metadata`. Refuses keys that belong further in."""
    if not isinstance(node.value, dict):
        hint = "start it with 'steps:', and list the steps below"
        raise node.error("a profile must be a map with the key 'steps'", hint)
    top: dict[str, ConfigNode] = node.value
    if "steps" not in top and "cases" in top:
        raise node.error("this is a test file, not a profile", "end its name in .test.yaml, and run 'postrender test'")
    if "steps" not in top and _has_patches_to_import(top):
        raise node.error(
            "this is a kustomization or a HelmRelease, not a profile",
            "'postrender import FILE' prints a profile that does the same",
        )
    if "steps" not in top and "kind" in top and top["kind"].value != KIND:
        raise node.error(
            "this is a manifest, not a profile", "a profile lists 'steps:'; give manifests on stdin or with -f"
        )
    for key, entry in top.items():
        if key in declared(ProfileKeys):
            continue
        if key in registry.built_in_transforms() or key == "profile":
            raise entry.error(f"{key} stands outside 'steps'", f"write 'steps:' and below it '- {key}: ...'")
        if key in declared(StepKeys):
            raise entry.error(f"{key} belongs to a step", _BESIDE_TRANSFORM)

    entries = dict(top)
    for key in ("vars", "metadata"):
        if key in entries and entries[key].value is None:
            del entries[key]
    return entries


def transform_name(node: ConfigNode, number: str) -> str:
    """The one key of a step that says what it does: a transform's name, `profile` or `steps`."""
    if not isinstance(node.value, dict):
        raise node.error(f"step {number} must be a map with one transform", _step_hint(node))
    step: dict[str, ConfigNode] = node.value
    candidates = [key for key in step if key in NESTING_KEYS or key not in declared(StepKeys)]
    if len(candidates) > 1:
        for key in candidates:
            _refuse_outdented(key, step)

    names = [key for key in candidates if _names_transform(key)]
    for key in candidates:
        if not _names_transform(key):
            raise _unknown_step_key(key, step[key], number, has_transform=bool(names))
    if not names:
        hints = [f"add one of: {', '.join(registry.built_in_transforms())}, profile, steps"]
        if number.rpartition(".")[2] != "1":
            hints.append(f"if it belongs to the step before, {_BESIDE_TRANSFORM}")
        raise node.error(f"step {number} has no transform", *hints)
    if len(names) > 1:
        first, second, *_ = names
        raise step[second].error(f"step {number} has both {first} and {second}", "give each its own step")

    (name,) = names
    if "vars" in step and name != "profile":
        raise step["vars"].error("vars belongs to a 'profile' step", "declare variables at the top of the profile")
    _refuse_option_in_match(step, name)
    return name


def check_options(node: ConfigNode, cls: type[Transform], name: str) -> None:
    """Refuses a transform's value unless it is a map of that transform's options, or may become one."""
    is_plain_text = isinstance(node.value, str) and "${{" not in node.value
    if is_plain_text or isinstance(node.value, list):
        raise node.error(f"{name} must be a map of its options", _options_hint(cls), explain_hint(name))
    if not isinstance(node.value, dict):
        return
    for key, entry in node.value.items():
        if key not in declared(cls) and "${{" not in key:
            raise _unknown_option(key, entry, cls, name)


def explain_hint(name: str) -> str:
    return f"see 'postrender explain {name}'"


def _has_patches_to_import(top: dict[str, ConfigNode]) -> bool:
    if "kind" in top:
        return top["kind"].value in ("Kustomization", "Component", "HelmRelease")
    return any(key in top for key in _KUSTOMIZATION_KEYS)  # a kustomization need not state its kind


def _names_transform(key: str) -> bool:
    return key in NESTING_KEYS or key in registry.built_in_transforms() or registry.is_prefixed(key)


def _built_in_options(name: str) -> Container[str]:
    """The option keys of a built-in transform, or none for any other name."""
    if name not in registry.built_in_transforms():
        return ()
    cls = registry.find_transform(name)
    return declared(cls) if cls else ()


def _options_hint(cls: type[Transform]) -> str:
    if actions := cls.needs_any or cls.needs_one:
        return f"put it under one of: {', '.join(actions)}"
    if options := declared(cls):
        return f"choose from: {', '.join(options)}"
    return "it takes no options"


def _unknown_option(key: str, entry: ConfigNode, cls: type[Transform], name: str) -> UsageError:
    similar = nearest(key, declared(cls))
    is_misspelt_option = key == "name" and similar is not None
    if key in declared(StepKeys) and not is_misspelt_option:
        hint = f"put it beside {name}"
        if key == "name":
            hint += f"; to select by name, write match: {{name: ...}} beside {name}"
        return entry.error(f"{key} is a key of the step, not an option of {name}", hint)

    actions = cls.needs_any or cls.needs_one
    if similar:
        hint = f"did you mean {similar!r}?"
    elif key in _VERBS and actions:
        hint = f"write one of these in its place: {', '.join(actions)}"
    elif key in ("kind", "namespace", "apiVersion", "where") and name != "add":
        hint = f"to select resources, write match: {{{key}: ...}} beside {name}"
    else:
        hint = _options_hint(cls)
    return entry.error(f"{name} has no option {key!r}", hint, explain_hint(name))


def _step_hint(node: ConfigNode) -> str:
    if isinstance(node.value, list):
        return "leave out the '- ' before it"
    text = node.value if isinstance(node.value, str) else ""
    if text in registry.built_in_profiles() or text.endswith((".yaml", ".yml", ".json")):
        return f"to run that profile, write 'profile: {text}' as the step, or pass it with -p"
    return "write it like 'tolerations: {add: [gpu]}', with a space after each colon"


def _refuse_outdented(key: str, step: dict[str, ConfigNode]) -> None:
    """Refuses a key of a step that belongs under one of the step's other keys."""
    for parent, node in step.items():
        if parent != key and key in _built_in_options(parent):
            # A key that is also a transform is taken for an option only if the parent has nothing else.
            if node.value is None or not registry.find_transform(key):
                raise step[key].error(f"{key} stands beside {parent}, but is its option", "indent it further")
        elif parent in ("match", "exclude") and key in declared(Match) and not registry.find_transform(key):
            raise step[key].error(f"{key} stands beside {parent}, but is its key", "indent it further")


def _refuse_option_in_match(step: dict[str, ConfigNode], name: str) -> None:
    match = step["match"].value if "match" in step else None
    if isinstance(match, dict) and "container" in match and "container" in _built_in_options(name):
        raise match["container"].error(f"container is an option of {name}, not a key of match", f"put it under {name}")


def _unknown_step_key(key: str, node: ConfigNode, number: str, has_transform: bool) -> UsageError:
    if has_transform:
        message = f"step {number} has the unknown key {key!r}"
        choices, equivalents = list(declared(StepKeys)), _KEYS_OF_OTHER_TOOLS
    else:
        message = f"step {number} has the unknown transform {key!r}"
        choices, equivalents = [*registry.built_in_transforms(), *NESTING_KEYS], _TRANSFORMS_OF_OTHER_TOOLS

    if has_transform and key in declared(Match):
        hint = f"to select resources, write match: {{{key}: ...}}"
    elif step := _step_that_sets(key):
        hint = f"to set that field, write {step}"
        if has_transform:
            hint += " as a step of its own"
    elif key in registry.built_in_profiles():
        hint = f"to run that profile, write 'profile: {key}'"
    elif similar := equivalents.get(key) or _similar_name(key, choices):
        hint = f"did you mean {similar!r}?"
    else:
        hint = f"choose from: {', '.join(choices)}"
    return node.error(message, hint)


def _similar_name(key: str, choices: Sequence[str]) -> str | None:
    """The name that `key` misspells, shortens or has as a word, as in `setImage`. Some shared letters are too few."""
    if similar := nearest(key, choices, cutoff=0.8):
        return similar
    for name in choices:
        if sorted(key) == sorted(name) or (len(key) >= 3 and name.startswith(key)):
            return name
    # The last word says what is edited: podLabels are labels.
    for word in reversed(re.findall(r"[A-Z]?[a-z]+", key)):
        for name in choices:
            if word.lower() in (name, name.removesuffix("s"), name + "s"):
                return name
    return None


def _step_that_sets(field: str) -> str | None:
    for step, fields in _STEPS_FOR_FIELDS.items():
        if field in fields:
            return step % field
    return None
