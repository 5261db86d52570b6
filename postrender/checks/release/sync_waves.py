"""Finds the pods that Argo CD waits for while it holds back what they need for a later phase or wave."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.fixes import step_for
from postrender.checks.manifest import Manifest
from postrender.checks.release.hook_needs import AWAITED_WORKLOADS, NEVER_HOOKS, RUNNING_KINDS, Need, Needs
from postrender.checks.release.membership import may_share_release
from postrender.data.access import Map
from postrender.kube.annotation_values import listed_words, order_number

_HOOK = "argocd.argoproj.io/hook"
_WAVE = "argocd.argoproj.io/sync-wave"
_PHASES = ("PreSync", "Sync", "PostSync")
_SYNC = _PHASES.index("Sync")
_FIRST_SYNC = "a first sync, with both in one Application"


class _Turn(NamedTuple):
    phase: int
    wave: int

    def __str__(self) -> str:
        return f"wave {self.wave} of {_PHASES[self.phase]}"


def find_wave_waits(context: CheckContext) -> Iterator[Finding]:
    turns = {manifest: turn for manifest in context.each(context.stream) if (turn := _first_turn(manifest))}
    if len(set(turns.values())) < 2:
        return
    waiters_of: dict[Manifest, dict[Manifest, str]] = defaultdict(dict)  # each with what is assumed
    for waiter in context.each(turns):
        for providers, assumption, _ in _needs(context, waiter):
            is_late = (one in turns and turns[one] > turns[waiter] and _is_new(context, one) for one in providers)
            if providers and all(is_late) and may_share_release(providers[0], waiter):
                waiters_of[providers[0]][waiter] = assumption

    for provider, waiters in waiters_of.items():
        fix = _earlier_step(context, provider, turns[provider], min(turns[waiter] for waiter in waiters))
        for waiter, assumption in waiters.items():
            message = (
                f"the sync stalls: Argo CD waits for it in {turns[waiter]}, but it needs {provider}, which comes in"
                f" {turns[provider]}; this assumes {' and '.join(filter(None, [_FIRST_SYNC, assumption]))}"
            )
            yield Finding(waiter, message if fix else f"{message}; run it later", fix, is_proven=False)


def _first_turn(manifest: Manifest) -> _Turn | None:
    """None for what takes no part in a sync, and for Helm's hooks, which are judged as such."""
    events = listed_words(manifest.annotations, _HOOK, default="Sync")
    phases = [_PHASES.index(event) for event in events if event in _PHASES]
    if not phases or (manifest.is_hook and _HOOK not in manifest.annotations):
        return None
    return _Turn(min(phases), order_number(manifest.annotations, _WAVE))


def _needs(context: CheckContext, waiter: Manifest) -> Iterator[Need]:
    needs = context.once(Needs)
    for pod in waiter.pods() if waiter.kind in AWAITED_WORKLOADS else ():
        yield from needs.of_hook(waiter, pod) if waiter.kind == "Job" else needs.of(pod)


def _is_new(context: CheckContext, manifest: Manifest) -> bool:
    return not context.previous_versions(manifest)


def _earlier_step(context: CheckContext, provider: Manifest, turn: _Turn, needed: _Turn) -> Map | None:
    changes_phase = turn.phase != needed.phase
    if provider.kind in RUNNING_KINDS or (changes_phase and provider.kind in NEVER_HOOKS):
        return None
    options: Map = {"set": {_WAVE: str(needed.wave - 1)}}
    if changes_phase and needed.phase == _SYNC:
        options["remove"] = [_HOOK]
    elif changes_phase:
        options["set"][_HOOK] = _PHASES[needed.phase]
    return step_for(context, provider, "annotations", options)
