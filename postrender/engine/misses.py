"""Explains a step that did not apply to what it expected, and names the nearest miss."""

from difflib import SequenceMatcher

from postrender.config.match import GLOB_HINT, is_regular_expression
from postrender.engine.expectations import RESOURCE
from postrender.engine.match_stats import Description
from postrender.engine.scope import StepScope
from postrender.engine.transform import EMPTY_LIST, Target
from postrender.errors import Error, nearest

# Charts give many objects one name, and a step is most often about the one with pods.
_WORKLOADS = ("Deployment", "DaemonSet", "StatefulSet", "Job", "CronJob")
_NAMED_BY_GLOBS = ("container", "webhook")
_MAX_HINTS = 3


def explain_miss(scope: StepScope) -> Error:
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
    return Error(message, *_nearest_hints(scope)[:_MAX_HINTS], _glob_hint(scope), advice, where=scope.where)


def _glob_hint(scope: StepScope) -> str:
    names = [name for match in scope.filter.match for name in (*(match.name or ()), *(match.namespace or ()))]
    names += [target.name for target in scope.expectation.targets if target.what in _NAMED_BY_GLOBS]
    return GLOB_HINT if any(".*" in name or is_regular_expression(name) for name in names) else ""


def _resources(count: int) -> str:
    return f"{count} resources" if count > 1 else f"{count or 'no'} resource"


def _nearest_hints(scope: StepScope) -> list[str]:
    expectation = scope.expectation
    wanted = expectation.missing or expectation.targets
    names = [target.name for target in wanted if target.what == RESOURCE]
    hints = [_nearest_part(scope, target) for target in wanted if target.what != RESOURCE]
    if not any(hints):
        parts = [target for target in wanted if target.what != RESOURCE and target.name not in (EMPTY_LIST, "*")]
        hints = [f"it looked for the {part.what} {part.name!r}" for part in parts[: _MAX_HINTS - 1]]
        hints.append(_nearest_resource(scope, names))
    elif names and not expectation.has_too_few:
        hints.append(_nearest_resource(scope, names))
    return hints


def _nearest_part(scope: StepScope, wanted: Target) -> str:
    """The hint for a thing inside resources, such as a container."""
    owners = {name: title for (what, name), title in scope.expectation.stats.found.items() if what == wanted.what}
    name = nearest(wanted.name, owners, cutoff=0)
    if name is None:
        return ""
    return f"nearest: {wanted.what} {name!r} in {owners[name]} ({wanted.what} is not {wanted.name!r})"


def _nearest_resource(scope: StepScope, names: list[str]) -> str:
    matches, uncounted = scope.filter.match, scope.expectation.stats.describe_uncounted()
    names = names or [name for match in matches for name in match.name or ()]
    # Charts name a resource much as they label it.
    names = names or [value for match in matches for term in match.labels or () for value in term.values]
    kinds = [kind.lower() for match in matches for kind in match.kind or ()]

    def rank(candidate: tuple[Description, list[str]]) -> float:
        (_, kind, name), rejections = candidate
        penalty = 0.3 * len(rejections) if rejections else 0.2
        bonus = 0.05 if kind in _WORKLOADS else 0
        return 2 * _likeness(names, name) + _likeness(kinds, kind.lower()) + bonus - penalty

    if not uncounted:
        return ""
    (title, _, _), rejections = max(uncounted, key=rank)
    reasons = "; ".join(rejections) or f"it has {scope.expectation.miss_reason}"
    return f"nearest: {title} ({reasons})"


def _likeness(patterns: list[str], text: str) -> float:
    return max((SequenceMatcher(None, pattern, text).ratio() for pattern in patterns), default=0)
