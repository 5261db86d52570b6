"""Finds the pods that Helm waits for while it holds back, or has deleted, what they need."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.fixes import step_for
from postrender.checks.manifest import Manifest
from postrender.checks.release.hook_needs import AWAITED_WORKLOADS, NEVER_HOOKS, RUNNING_KINDS, Needs
from postrender.checks.release.membership import may_share_release
from postrender.data.access import Map
from postrender.kube.helm_order import HOOK, HOOK_DELETE_POLICY, HOOK_WEIGHT, RESOURCE_POLICY, is_kept, read_hook

_ORDINARY = "install"  # when Helm creates the objects that are no hooks
_INSTALL = ("pre-install", _ORDINARY, "post-install")
# For each moment, those that have surely come before it.
_EARLIER = {
    "pre-install": (),
    _ORDINARY: _INSTALL[:1],
    "post-install": _INSTALL[:2],
    "pre-upgrade": _INSTALL,
    "post-upgrade": (*_INSTALL, "pre-upgrade"),
    "pre-rollback": (*_INSTALL, "pre-upgrade"),
    "post-rollback": (*_INSTALL, "pre-upgrade", "pre-rollback"),
    "pre-delete": _INSTALL,
    "post-delete": (*_INSTALL, "pre-delete"),
}
_WAITING = "that Helm waits for the workloads, as with --wait and under Flux"
_AWAITED_HOOKS = ("Job", "Pod")


class _Wait(NamedTuple):
    waiter: Manifest
    moment: str
    provider: Manifest
    assumption: str


def find_hook_waits(context: CheckContext) -> Iterator[Finding]:
    if not any(manifest.is_hook for manifest in context.each(context.stream)):
        return
    needs = context.once(Needs)
    waits_for: dict[Manifest, list[_Wait]] = defaultdict(list)
    for waiter in context.each(context.stream):
        for wait in _waits(needs, waiter):
            waits_for[wait.provider].append(wait)

    for waits in waits_for.values():
        shared_fix = _provider_step(context, waits)
        for wait in waits:
            fix = shared_fix
            if wait.provider.kind in RUNNING_KINDS:
                fix = None if wait.provider.is_hook else later_step(context, wait.waiter, wait.moment)
            yield Finding(wait.waiter, _message(wait, has_fix=bool(fix)), fix, is_proven=not wait.assumption)


def _waits(needs: Needs, waiter: Manifest) -> Iterator[_Wait]:
    if waiter.kind not in (_AWAITED_HOOKS if waiter.is_hook else AWAITED_WORKLOADS):
        return
    moments = [moment for moment in read_hook(waiter).events or [_ORDINARY] if moment in _EARLIER]
    for pod in waiter.pods() if moments else ():
        for providers, assumption, is_lasting in needs.of_hook(waiter, pod) if waiter.is_hook else needs.of(pod):
            if not providers or any(one.is_saved or not may_share_release(one, waiter) for one in providers):
                continue
            provider = max(providers, key=lambda one: one.is_hook)  # moving a hook disturbs less
            for moment in moments:
                if any(_is_there(one, waiter, moment, is_lasting) for one in providers):
                    continue
                if moment == _ORDINARY and "post-install" in read_hook(provider).events:
                    assumption = " and ".join(filter(None, [assumption, _WAITING]))
                yield _Wait(waiter, moment, provider, assumption)


def _is_there(provider: Manifest, waiter: Manifest, moment: str, is_lasting: bool) -> bool:
    hook = read_hook(provider)
    if not hook.events:
        return is_lasting or is_kept(provider) if moment == "post-delete" else moment != "pre-install"
    if moment in hook.events and hook.order < read_hook(waiter).order:
        return True
    is_left = is_lasting or not hook.is_deleted_on_success
    return is_left and any(event in _EARLIER[moment] for event in hook.events)


def _is_deleted_before(provider: Manifest, moment: str) -> bool:
    return any(event in _EARLIER[moment] for event in read_hook(provider).events or [_ORDINARY])


def _message(wait: _Wait, has_fix: bool) -> str:
    waiter, moment, provider, assumption = wait
    hook = read_hook(provider)
    if moment in hook.events:
        when = "creates only after it: hooks go by weight, and then by name"
    elif _is_deleted_before(provider, moment):
        when = "has deleted by then" + (", by its hook-delete-policy" if hook.events else "")
    elif hook.events:
        when = f"creates only as a {' or '.join(hook.events)} hook"
    else:
        when = "creates only after such hooks have ended"
    who = f"this {moment} hook" if waiter.is_hook else "it"
    action = moment.rpartition("-")[2].replace("delete", "uninstall")
    message = f"the {action} stalls: {who} needs {provider}, which Helm {when}"
    if assumption:
        message += f"; this assumes {assumption}"
    return message if has_fix else f"{message}; create that outside the release, or run the hook at another time"


def _provider_step(context: CheckContext, waits: Sequence[_Wait]) -> Map | None:
    """One edit of the provider that serves all that wait for it."""
    provider = waits[0].provider
    hook = read_hook(provider)
    moments = list(dict.fromkeys(wait.moment for wait in waits))
    if not hook.events and moments == ["post-delete"]:
        return _annotations_step(context, provider, {"set": {RESOURCE_POLICY: "keep"}})
    if moments == [_ORDINARY] and "pre-install" not in hook.events:
        return _annotations_step(context, provider, {"remove": [HOOK, HOOK_WEIGHT, HOOK_DELETE_POLICY]})
    if provider.kind in NEVER_HOOKS:
        return None

    events = [*hook.events, *("pre-install" if moment == _ORDINARY else moment for moment in moments)]
    if not hook.events and provider.kind != "ServiceAccount":  # a new account would void its pods' tokens
        events.append("pre-upgrade")  # or upgrades would no longer reach it
    annotations = {HOOK: ",".join(dict.fromkeys(events))}
    if weights := [read_hook(wait.waiter).order[0] - 1 for wait in waits if wait.waiter.is_hook]:
        annotations[HOOK_WEIGHT] = str(min(hook.order[0], *weights))
    if _ORDINARY in moments:
        annotations[HOOK_DELETE_POLICY] = "before-hook-creation"
    return _annotations_step(context, provider, {"set": annotations})


def later_step(context: CheckContext, hook: Manifest, moment: str) -> Map | None:
    """Moves the hook to a time when the release's ordinary objects are there."""
    other = {"pre-install": "post-install", "post-delete": "pre-delete"}.get(moment)
    if other is None:
        return None
    events = [other if event == moment else event for event in read_hook(hook).events]
    return _annotations_step(context, hook, {"set": {HOOK: ",".join(dict.fromkeys(events))}})


def _annotations_step(context: CheckContext, manifest: Manifest, options: Map) -> Map:
    step = step_for(context, manifest, "annotations", options)
    if context.has_duplicate(manifest):  # an ordinary object may have a hook of its name
        step["match"]["hook"] = manifest.is_hook
    return step
