"""Checks that a profile's keys stand at the right level, and says where a misplaced one belongs."""

from postrender.config.match import Match
from postrender.config.nodes import ConfigNode
from postrender.config.options import declared
from postrender.config.profile_keys import KIND, ProfileKeys, StepKeys
from postrender.engine import registry
from postrender.engine.transform import Transform
from postrender.errors import UsageError, nearest, suggest

_BESIDE_TRANSFORM = "indent it to stand beside the step's transform, without a '- ' of its own"
_OTHER_TOOLS = {"target": "match", "selector": "match", "select": "match", "if": "when"}
_VERBS = ("add", "append", "delete", "merge", "remove", "replace", "set", "unset")
# Fields that people take for transforms, and the transform that sets them.
_FIELDS = {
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
    """The entries of a profile."""
    if not isinstance(node.value, dict):
        hint = "start it with 'steps:', and list the steps below"
        raise node.error("a profile must be a map with the key 'steps'", hint)
    top: dict[str, ConfigNode] = node.value
    if "steps" not in top and "kind" in top and top["kind"].value != KIND:
        raise node.error(
            "this is a manifest, not a profile", "a profile lists 'steps:'; give manifests on stdin or with -f"
        )
    for key in [key for key in top if key not in declared(ProfileKeys)]:
        if key in registry.built_in_transforms() or key == "profile":
            raise top[key].error(f"{key} stands outside 'steps'", f"write 'steps:' and below it '- {key}: ...'")
        if key in declared(StepKeys):
            raise top[key].error(f"{key} belongs to a step", _BESIDE_TRANSFORM)
    return {key: inner for key, inner in top.items() if inner.value is not None or key not in ("vars", "metadata")}


def transform_name(node: ConfigNode, number: int) -> str:
    """The one key of a step that says what it does."""
    if not isinstance(node.value, dict):
        raise node.error(f"step {number} must be a map with one transform", _step_hint(node))
    step: dict[str, ConfigNode] = node.value
    transforms = registry.built_in_transforms()
    names = [key for key in step if key not in declared(StepKeys) or key == "profile"]
    known = [key for key in names if key in transforms or key == "profile" or registry.is_prefixed(key)]
    for key in names if len(names) > 1 else ():
        _refuse_outdented(key, step)
    if unknown := [key for key in names if key not in known]:
        raise _unknown_key(unknown[0], step[unknown[0]], number, has_transform=bool(known))
    if not known:
        moved = f"if it belongs to the step before, {_BESIDE_TRANSFORM}" * (number > 1)
        raise node.error(f"step {number} has no transform", f"add one of: {', '.join(transforms)}, profile", moved)
    if len(known) > 1:
        raise step[known[1]].error(f"step {number} has both {known[0]} and {known[1]}", "give each its own step")
    if "vars" in step and known != ["profile"]:
        raise step["vars"].error("vars belongs to a 'profile' step", "declare variables at the top of the profile")
    _refuse_option_in_match(step, known[0])
    return known[0]


def check_options(node: ConfigNode, cls: type[Transform], name: str) -> None:
    """Refuses a transform's value if it is no map of that transform's options."""
    options, explain = declared(cls), explain_hint(name)
    actions = cls.needs_any or cls.needs_one
    under = f"put it under one of: {', '.join(actions)}" if actions else suggest("", options) or "it takes no options"
    if isinstance(node.value, list) or (isinstance(node.value, str) and "${{" not in node.value):
        raise node.error(f"{name} must be a map of its options", under, explain)
    for key, inner in node.value.items() if isinstance(node.value, dict) else ():
        if key in options or "${{" in key:
            continue
        if key in declared(StepKeys) and (key != "name" or not nearest(key, options)):
            inside = f"; to select by name, write match: {{name: ...}} beside {name}" * (key == "name")
            raise inner.error(f"{key} is a key of the step, not an option of {name}", f"put it beside {name}{inside}")
        hint = f"did you mean {close!r}?" if (close := nearest(key, options)) else under
        if not close and key in _VERBS and actions:
            hint = f"write one of these in its place: {', '.join(actions)}"
        if not close and key in ("kind", "namespace", "apiVersion", "where") and name != "add":
            hint = f"to select resources, write match: {{{key}: ...}} beside {name}"
        raise inner.error(f"{name} has no option {key!r}", hint, explain)


def explain_hint(name: str) -> str:
    return f"see 'postrender explain {name}'"


def _step_hint(node: ConfigNode) -> str:
    if isinstance(node.value, list):
        return "leave out the '- ' before it"
    text = node.value if isinstance(node.value, str) else ""
    if text in registry.built_in_profiles() or text.endswith((".yaml", ".yml", ".json")):
        return f"to run that profile, write 'profile: {text}' as the step, or pass it with -p"
    return "write it like 'tolerations: {add: [gpu]}', with a space after each colon"


def _refuse_outdented(key: str, step: dict[str, ConfigNode]) -> None:
    for parent, node in step.items():
        cls = registry.find_transform(parent) if parent in registry.built_in_transforms() else None
        if parent != key and cls and key in declared(cls) and (node.value is None or not registry.find_transform(key)):
            raise step[key].error(f"{key} stands beside {parent}, but is its option", "indent it further")
        if parent in ("match", "exclude") and key in declared(Match) and not registry.find_transform(key):
            raise step[key].error(f"{key} stands beside {parent}, but is its key", "indent it further")


def _refuse_option_in_match(step: dict[str, ConfigNode], name: str) -> None:
    match = step["match"].value if "match" in step else None
    if isinstance(match, dict) and "container" in match and name in registry.built_in_transforms():
        cls = registry.find_transform(name)
        if cls and "container" in declared(cls):
            raise match["container"].error(
                f"container is an option of {name}, not a key of match", f"put it under {name}"
            )


def _unknown_key(key: str, node: ConfigNode, number: int, has_transform: bool) -> UsageError:
    choices = list(declared(StepKeys)) if has_transform else [*registry.built_in_transforms(), "profile"]
    hint = suggest(_OTHER_TOOLS.get(key, key), choices)
    if has_transform and key in declared(Match):
        hint = f"to select resources, write match: {{{key}: ...}}"
    elif form := next((form for form, fields in _FIELDS.items() if key in fields), None):
        hint = f"to set that field, write {form % key}" + " as a step of its own" * has_transform
    elif key in registry.built_in_profiles():
        hint = f"to run that profile, write 'profile: {key}'"
    return node.error(f"step {number} has the unknown {'key' if has_transform else 'transform'} {key!r}", hint)
