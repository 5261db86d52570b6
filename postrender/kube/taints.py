"""Taints and tolerations: their short form, and what tolerates what."""

from collections.abc import Sequence
from typing import NamedTuple

from postrender.data.access import Map, get_maps, get_text
from postrender.errors import StepError, suggest
from postrender.kube.names import label_value, qualified_name

EFFECTS = ("NoSchedule", "PreferNoSchedule", "NoExecute")
ANY_TAINT = "any-taint"


class TaintPattern(NamedTuple):
    """The taints that a toleration tolerates. None stands for any. A single taint is a pattern without None."""

    key: str | None
    value: str | None
    effect: str | None

    def covers(self, other: "TaintPattern") -> bool:
        return all(mine is None or mine == theirs for mine, theirs in zip(self, other, strict=True))

    def overlaps(self, other: "TaintPattern") -> bool:
        return all(None in (mine, theirs) or mine == theirs for mine, theirs in zip(self, other, strict=True))


def tolerated_taints(toleration: Map) -> TaintPattern:
    """What a toleration means, however it is written."""
    operator = get_text(toleration, "operator") or "Equal"
    value: str | None = get_text(toleration, "value")
    if operator == "Exists":
        value = None
    elif operator != "Equal":
        # An operator from a later Kubernetes, such as Gt, equals only itself.
        value = f"{operator} {value}"
    return TaintPattern(get_text(toleration, "key") or None, value, get_text(toleration, "effect") or None)


def parse_short(text: str) -> Map:
    """The fields that `key[=value][:Effect]` states."""
    rest, colon, effect = text.partition(":")
    key, equals, value = rest.partition("=")
    if not key:
        raise StepError(f"{text!r} has no key", f"write key[=value][:Effect], with the key {ANY_TAINT} for every taint")
    if colon and effect not in EFFECTS:
        raise StepError(f"{effect!r} is not a taint effect", suggest(effect, EFFECTS))
    fields = {"key": key}
    if equals:
        fields["value"] = value
    if colon:
        fields["effect"] = effect
    return fields


def stated_key(fields: Map) -> str:
    """The key among the stated fields of a toleration. Empty for every taint."""
    key: str = fields.get("key", "")
    return "" if key == ANY_TAINT else key


def toleration(fields: Map) -> Map:
    """A whole toleration from the stated fields. Refuses what the API server would."""
    key = stated_key(fields)
    default_operator = "Equal" if "value" in fields else "Exists"
    operator = fields.get("operator") or default_operator
    if not key and operator != "Exists":
        raise StepError("a toleration without a key cannot have a value or the operator Equal", "give it a key")
    if operator == "Exists" and fields.get("value"):
        raise StepError("a toleration with the operator Exists cannot have a value", "use Equal, or drop the value")
    if "tolerationSeconds" in fields and fields.get("effect") != "NoExecute":
        raise StepError("tolerationSeconds needs the effect NoExecute", "add 'effect: NoExecute'")
    label_value(fields.get("value", ""))

    result: Map = {}
    if key:
        result["key"] = qualified_name(key)
    result["operator"] = operator
    for name in ("value", "effect", "tolerationSeconds"):
        if name in fields:
            result[name] = fields[name]
    return result


def parse_taint(text: str) -> TaintPattern:
    """`key[=value][:Effect]`. Without an effect, the taint may have any."""
    if not text or text.startswith((":", "=", ANY_TAINT)):
        raise StepError(f"{text!r} is not a taint", "write key[=value][:Effect], with the key that the node has")
    fields = parse_short(text)
    return TaintPattern(qualified_name(fields["key"]), label_value(fields.get("value", "")), fields.get("effect"))


def node_taints(node_spec: Map, key: str = "taints") -> list[TaintPattern]:
    return [
        TaintPattern(get_text(taint, "key"), get_text(taint, "value"), get_text(taint, "effect") or None)
        for taint in get_maps(node_spec, key)
    ]


def format_taint(taint: TaintPattern) -> str:
    text = str(taint.key)
    if taint.value:
        text += f"={taint.value}"
    if taint.effect:
        text += f":{taint.effect}"
    return text


def effective_tolerations(kind: str, pod_spec: Map) -> list[Map]:
    """A template's tolerations, with those that its controller and the API server add to the pod."""
    stated = get_maps(pod_spec, "tolerations")
    for_lost_nodes = [_automatic(name, "NoExecute") for name in ("not-ready", "unreachable")]
    if kind != "DaemonSet":
        time_limited = [{**entry, "tolerationSeconds": 300} for entry in for_lost_nodes]
        return [*stated, *time_limited]
    conditions = ["disk-pressure", "memory-pressure", "pid-pressure", "unschedulable"]
    if pod_spec.get("hostNetwork") is True:
        conditions.append("network-unavailable")
    for_conditions = [_automatic(name, "NoSchedule") for name in conditions]
    return [*for_lost_nodes, *stated, *for_conditions]


def keeps_off(taint: TaintPattern, tolerations: Sequence[Map]) -> bool:
    """Whether the scheduler would refuse the pod a node with this taint."""
    if taint.effect == "PreferNoSchedule":
        return False
    effects = ("NoSchedule", "NoExecute") if taint.effect is None else (taint.effect,)
    return any(_first_match(taint._replace(effect=effect), tolerations) is None for effect in effects)


def evicts(taint: TaintPattern, tolerations: Sequence[Map]) -> bool:
    """Whether a running pod would have to leave a node that gets this taint, at once or after a time."""
    match = _first_match(taint, tolerations)
    return taint.effect == "NoExecute" and (match is None or match.get("tolerationSeconds") is not None)


def _first_match(taint: TaintPattern, tolerations: Sequence[Map]) -> Map | None:
    return next((entry for entry in tolerations if tolerated_taints(entry).covers(taint)), None)


def _automatic(name: str, effect: str) -> Map:
    return {"key": f"node.kubernetes.io/{name}", "operator": "Exists", "effect": effect}
