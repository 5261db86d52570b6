"""Taints and tolerations: their short form, what tolerates what, and where a new toleration belongs."""

from collections.abc import Sequence
from typing import NamedTuple

from postrender.data.access import Map, get_maps, get_text
from postrender.errors import StepError, suggest
from postrender.kube.names import label_value, qualified_name

EFFECTS = ("NoSchedule", "PreferNoSchedule", "NoExecute")
ANY_TAINT = "any-taint"


class TaintPattern(NamedTuple):
    """The taints that a toleration tolerates. None stands for any. A taint is a reach without None."""

    key: str | None
    value: str | None
    effect: str | None

    def covers(self, other: "TaintPattern") -> bool:
        return all(mine is None or mine == theirs for mine, theirs in zip(self, other, strict=True))

    def overlaps(self, other: "TaintPattern") -> bool:
        return all(None in (mine, theirs) or mine == theirs for mine, theirs in zip(self, other, strict=True))


def reach(toleration: Map) -> TaintPattern:
    operator, value = get_text(toleration, "operator") or "Equal", get_text(toleration, "value")
    # An operator from a later Kubernetes, such as Gt, equals only itself.
    values = {"Exists": None, "Equal": value}.get(operator, f"{operator} {value}")
    return TaintPattern(get_text(toleration, "key") or None, values, get_text(toleration, "effect") or None)


def parse_short(text: str) -> Map:
    """The fields that `key[=value][:Effect]` states."""
    rest, colon, effect = text.partition(":")
    key, equals, value = rest.partition("=")
    if not key:
        raise StepError(f"{text!r} has no key", f"write key[=value][:Effect], with the key {ANY_TAINT} for every taint")
    if colon and effect not in EFFECTS:
        raise StepError(f"{effect!r} is not a taint effect", suggest(effect, EFFECTS))
    return {"key": key, **({"value": value} if equals else {}), **({"effect": effect} if colon else {})}


def toleration(fields: Map) -> Map:
    """A whole toleration from the stated fields. Refuses what the API server would."""
    key = "" if fields.get("key") == ANY_TAINT else fields.get("key", "")
    operator = fields.get("operator") or ("Equal" if "value" in fields else "Exists")
    if not key and operator != "Exists":
        raise StepError("a toleration without a key cannot have a value or the operator Equal", "give it a key")
    if operator == "Exists" and fields.get("value"):
        raise StepError("a toleration with the operator Exists cannot have a value", "use Equal, or drop the value")
    if "tolerationSeconds" in fields and fields.get("effect") != "NoExecute":
        raise StepError("tolerationSeconds needs the effect NoExecute", "add 'effect: NoExecute'")
    label_value(fields.get("value", ""))
    rest: Map = {name: fields[name] for name in ("value", "effect", "tolerationSeconds") if name in fields}
    return {**({"key": qualified_name(key)} if key else {}), "operator": operator, **rest}


def add_tolerations(tolerations: Sequence[Map], wanted: Sequence[Map]) -> list[Map]:
    """`tolerations`, made to hold each wanted one in effect."""
    result = [dict(entry) for entry in tolerations]
    by_reach = {reach(entry): entry for entry in wanted}
    for entry in result:
        new = by_reach.get(reach(entry), entry)
        if "tolerationSeconds" in new:
            entry["tolerationSeconds"] = new["tolerationSeconds"]
        elif entry.get("tolerationSeconds") is not None:
            del entry["tolerationSeconds"]
    for _ in by_reach:  # a later one may go ahead of the entry that covered an earlier one
        before = list(result)
        for new in by_reach.values():
            _add(result, new, list(by_reach))
        if result == before:
            break
    return result


def _add(tolerations: list[Map], new: Map, own: list[TaintPattern]) -> None:
    wanted, seconds = reach(new), new.get("tolerationSeconds")
    twins = [entry for entry in tolerations if reach(entry) == wanted]
    # Eviction obeys the first toleration that matches, so one behind another time limit has no effect.
    for place, entry in enumerate(tolerations):
        existing, limit = reach(entry), entry.get("tolerationSeconds")
        if existing.covers(wanted) and limit in (None, seconds):
            return
        # Among the step's own, the narrower goes first, since each is meant to have an effect.
        yields = existing not in own or existing.covers(wanted) or (seconds is None and not wanted.covers(existing))
        if limit not in (None, seconds) and existing.overlaps(wanted) and yields:
            later = [entry for entry in tolerations[place:] if reach(entry) != wanted]
            tolerations[place:] = [twins[0] if twins else dict(new), *later]
            return
    tolerations.append(dict(new))


def parse_taint(text: str) -> TaintPattern:
    """`key[=value][:Effect]`. Without an effect, the taint may have any."""
    if not text.partition(":")[0].partition("=")[0] or text.startswith(ANY_TAINT):
        raise StepError(f"{text!r} is not a taint", "write key[=value][:Effect], with the key that the node has")
    fields = parse_short(text)
    return TaintPattern(qualified_name(fields["key"]), label_value(fields.get("value", "")), fields.get("effect"))


def node_taints(node_spec: Map) -> list[TaintPattern]:
    return [
        TaintPattern(get_text(taint, "key"), get_text(taint, "value"), get_text(taint, "effect") or None)
        for taint in get_maps(node_spec, "taints")
    ]


def format_taint(taint: TaintPattern) -> str:
    return f"{taint.key}{f'={taint.value}' if taint.value else ''}{f':{taint.effect}' if taint.effect else ''}"


def effective_tolerations(kind: str, pod_spec: Map) -> list[Map]:
    """A template's tolerations, with those that its controller and the API server add to the pod."""
    stated = get_maps(pod_spec, "tolerations")
    added = [_automatic(name, "NoExecute") for name in ("not-ready", "unreachable")]
    if kind != "DaemonSet":
        return [*stated, *({**entry, "tolerationSeconds": 300} for entry in added)]
    names = ["disk-pressure", "memory-pressure", "pid-pressure", "unschedulable"]
    names += ["network-unavailable"] if pod_spec.get("hostNetwork") is True else []
    return [*added, *stated, *(_automatic(name, "NoSchedule") for name in names)]


def keeps_off(taint: TaintPattern, tolerations: Sequence[Map]) -> bool:
    """Whether the scheduler would refuse the pod a node with this taint."""
    effects = ("NoSchedule", "NoExecute") if taint.effect is None else (taint.effect,)
    return any(
        effect != "PreferNoSchedule" and _first_match(taint._replace(effect=effect), tolerations) is None
        for effect in effects
    )


def evicts(taint: TaintPattern, tolerations: Sequence[Map]) -> bool:
    """Whether a running pod would have to leave a node that gets this taint, at once or after a time."""
    match = _first_match(taint, tolerations)
    return taint.effect == "NoExecute" and (match is None or match.get("tolerationSeconds") is not None)


def _first_match(taint: TaintPattern, tolerations: Sequence[Map]) -> Map | None:
    return next((entry for entry in tolerations if reach(entry).covers(taint)), None)


def _automatic(name: str, effect: str) -> Map:
    return {"key": f"node.kubernetes.io/{name}", "operator": "Exists", "effect": effect}
