"""Explains a step that did not apply to what it expected, and names the nearest miss."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from postrender.config.match import GLOB_HINT, Match, is_regular_expression
from postrender.engine.expectations import RESOURCE
from postrender.engine.scope import StepScope
from postrender.engine.transform import EMPTY_LIST, Target
from postrender.errors import Error, counted, nearest

# Charts give many objects one name, and a step is most often about the one with pods.
_WORKLOADS = ("Deployment", "DaemonSet", "StatefulSet", "Job", "CronJob")
_NAMED_BY_GLOBS = ("container", "webhook")
_MAX_HINTS = 3
_MAX_COMPARED = 5  # of the names and kinds that a step gives, since each is compared with every resource


class _Candidate(NamedTuple):
    """A resource that a step did not apply to."""

    title: str
    kind: str
    name: str
    rejections: list[str]  # none if the step selected it, and found nothing to edit
    scope: StepScope  # the step's own, or the one around it that rejected the resource


def explain_miss(scope: StepScope, enclosing: Sequence[StepScope]) -> Error:
    """`enclosing` are the groups and profiles around the step, whose filters may be the cause."""
    expectation, stats = scope.expectation, scope.expectation.stats
    wrong_count = f"{scope.label} matched {_resources(stats.count)}; expected {expectation.count}"
    if expectation.has_too_many:
        examples = stats.examples if stats.count == len(stats.examples) else [*stats.examples, "..."]
        advice = "narrow the step with 'match' or 'exclude', or change 'expect'"
        return Error(wrong_count, f"matched: {', '.join(examples)}", advice, where=scope.where)

    if not expectation.has_too_few:
        missing = ", no ".join(f"{target.what} {target.name!r}" for target in expectation.missing)
        message = f"{scope.label} found no {missing}"
        advice = "write 'expect: 1+' if not every name must be found"
    elif stats.count:
        message, advice = wrong_count, "change 'expect' if that is right"
    else:
        message, advice = wrong_count, "write 'expect: any' if this step may find nothing"
    hints = _nearest_hints(scope, enclosing)[:_MAX_HINTS]
    return Error(message, *hints, _glob_hint(scope, enclosing), advice, where=scope.where)


def _matches(scope: StepScope, enclosing: Sequence[StepScope]) -> list[Match]:
    return [match for each in (scope, *enclosing) for match in each.filter.match]


def _glob_hint(scope: StepScope, enclosing: Sequence[StepScope]) -> str:
    names = [name for match in _matches(scope, enclosing) for name in (*(match.name or ()), *(match.namespace or ()))]
    names += [target.name for target in scope.expectation.targets if target.what in _NAMED_BY_GLOBS]
    return GLOB_HINT if any(".*" in name or is_regular_expression(name) for name in names) else ""


def _resources(count: int) -> str:
    return counted(count, "resource") if count else "no resource"


def _nearest_hints(scope: StepScope, enclosing: Sequence[StepScope]) -> list[str]:
    expectation = scope.expectation
    wanted = expectation.missing or expectation.targets
    names = [target.name for target in wanted if target.what == RESOURCE]
    parts = [target for target in wanted if target.what != RESOURCE]
    hints = [_nearest_part(scope, part) for part in parts[:_MAX_HINTS]]
    if any(hints) and (expectation.has_too_few or not names):
        return hints

    candidates = _candidates(scope, enclosing)
    # A step that selected nothing has looked for nothing, and what it names may well be there.
    has_looked = expectation.stats.count or any(not candidate.rejections for candidate in candidates)
    if has_looked and not any(hints):
        parts = [part for part in parts if part.name not in (EMPTY_LIST, "*")]
        hints = [f"it looked for the {part.what} {part.name!r}" for part in parts[: _MAX_HINTS - 1]]
    if candidates:
        hints.append(_describe(_nearest_candidate(candidates, _matches(scope, enclosing), names), scope))
    return [hint for hint in hints if hint]


def _nearest_part(scope: StepScope, wanted: Target) -> str:
    """The hint for a thing inside resources, such as a container."""
    owners = {name: title for (what, name), title in scope.expectation.stats.found.items() if what == wanted.what}
    name = nearest(wanted.name, owners, cutoff=0)
    if name is None:
        return ""
    return f"nearest: {wanted.what} {name!r} in {owners[name]} ({wanted.what} is not {wanted.name!r})"


def _candidates(scope: StepScope, enclosing: Sequence[StepScope]) -> list[_Candidate]:
    return [
        _Candidate(*description, rejections, each)
        for each in (scope, *enclosing)
        for description, rejections in each.expectation.stats.describe_uncounted()
        if rejections or each is scope
    ]


def _nearest_candidate(candidates: list[_Candidate], matches: list[Match], names: list[str]) -> _Candidate:
    names = names or [name for match in matches for name in match.name or ()]
    # Charts name a resource much as they label it.
    names = names or [value for match in matches for term in match.labels or () for value in term.values]
    kinds = [kind.lower() for match in matches for kind in match.kind or ()]

    def rank(candidate: _Candidate) -> float:
        penalty = 0.3 * len(candidate.rejections) if candidate.rejections else 0.2
        bonus = 0.05 if candidate.kind in _WORKLOADS else 0
        return 2 * _likeness(names, candidate.name) + _likeness(kinds, candidate.kind.lower()) + bonus - penalty

    return max(candidates, key=rank)


def _describe(candidate: _Candidate, scope: StepScope) -> str:
    reasons = "; ".join(candidate.rejections) or f"it has {scope.expectation.miss_reason}"
    hint = f"nearest: {candidate.title} ({reasons})"
    if candidate.scope is not scope:
        hint += f", which {candidate.scope.label} at {candidate.scope.where} leaves out"
    return hint


def _likeness(patterns: list[str], text: str) -> float:
    return max((SequenceMatcher(None, pattern, text).ratio() for pattern in patterns[:_MAX_COMPARED]), default=0)
