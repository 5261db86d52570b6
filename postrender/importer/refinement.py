"""Makes a draft plainer with the manifests at hand: of the candidates for a step, the first with its result stays."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from postrender.data.access import peek
from postrender.data.paths import maps_in
from postrender.errors import Error
from postrender.importer.candidates import plainer_edits, plainer_selections
from postrender.importer.draft import Draft, DraftStep
from postrender.importer.list_order import order_patch
from postrender.importer.patch_parts import joined, parts_of
from postrender.importer.patch_steps import changes_identity
from postrender.importer.trial import Manifests, Trial, have_same_data, resources_of
from postrender.kube.kinds import is_secret
from postrender.kube.secrets import VALUE_FIELDS, revealing_texts

_FOLLOW = DraftStep("followRenames", {})
_SHORTEST_SECRET = 4  # a shorter value is part of ordinary words


def check_steps(draft: Draft, trial: Trial) -> None:
    """Raises Error if a step is one that no profile may have, as with a label that the API server refuses."""
    for step in draft.steps:
        try:
            trial.load([step])
        except Error as error:
            raise _blame(step, error) from None


def refine(draft: Draft, trial: Trial, manifests: Manifests) -> None:
    """Replaces the draft's steps. Raises Error if they fail on the manifests."""
    manifests = trial.opened(manifests)
    refiner = _Refiner(draft, trial, manifests)
    steps = refiner.plainer_steps()

    # Each step was tried by itself. Only a run of all shows what becomes of references.
    def whole_profiles() -> Iterator[list[DraftStep]]:
        yield [step for step in steps if step != _FOLLOW]
        yield steps
        yield refiner.plainer_steps(keep_renames=True)

    expected = trial.run(draft.steps, manifests)
    draft.steps = refiner.first_that_gives(expected, manifests, whole_profiles()) or draft.steps


def _blame(step: DraftStep, error: Error) -> Error:
    """The error of a step that was tried by itself, at the place that the step was made from."""
    return Error("its step fails", *str(error).split("\n"), where=step.where)


class _Refiner:
    def __init__(self, draft: Draft, trial: Trial, manifests: Manifests) -> None:
        self._draft = draft
        self._trial = trial
        self._manifests = manifests
        with_secrets = [document for document in manifests if b"secret" in document.body.lower()]
        self._secrets = set(revealing_texts(_secret_values(resources_of(with_secrets))))

    def plainer_steps(self, keep_renames: bool = False) -> list[DraftStep]:
        steps: list[DraftStep] = []
        manifests = before_last = self._manifests
        for step in self._draft.steps:
            try:
                selected = self._trial.selected(step, manifests)
                result = self._trial.run([step], manifests)
            except Error as error:
                raise _blame(step, error) from None
            # commonAnnotations came as two steps, for objects and for templates. Mostly the second will do for all.
            for_all = step._replace(match=None, expect=None)
            if step.options.get("at") == "all" and self._trial.gives([for_all], before_last, result):
                steps[-1] = for_all
            elif not selected:
                self._draft.note(step.where, "its target matches nothing in the manifests, so it stays as it is")
                steps.append(step)
            elif keep_renames and changes_identity(step):
                steps.append(step)
            else:
                steps += self._plainer_step(step, selected, manifests)
            before_last, manifests = manifests, result
        return steps

    def first_that_gives(
        self, expected: Manifests, manifests: Manifests, candidates: Iterable[list[DraftStep]]
    ) -> list[DraftStep] | None:
        return next((steps for steps in candidates if self._trial.gives(steps, manifests, expected)), None)

    def _plainer_step(self, step: DraftStep, selected: Manifests, manifests: Manifests) -> list[DraftStep]:
        step = self._with_plainer_match(step, selected, manifests)
        expectations = _expectations(step, selected)
        if changes_identity(step):
            selected = manifests  # references are in other resources
        expected = self._result([step], selected)
        for expect in expectations:
            for steps in self._rewritings(step._replace(expect=expect), selected):
                with suppress(Error):
                    if have_same_data(self._result(steps, selected), expected):
                        return steps
        return [step]

    def _rewritings(self, step: DraftStep, manifests: Manifests) -> Iterator[list[DraftStep]]:
        """What may take the step's place, the plainest first. Parts may fail apart, as when one changes the kind."""
        parts = parts_of(step, self._resources(step, manifests))
        if step.transform == "asKustomize" and "patch" in step.options:
            with suppress(Error):
                steps = self._plainer_parts(parts, manifests, as_kubectl=True)
                ours, wanted = (resources_of(self._trial.run(each, manifests)) for each in (steps, [step]))
                order = step.doing("patch", {"strategic": order_patch(ours, wanted)})
                yield [*steps, order] if order.options["strategic"] and not self._reveals(order, step) else steps
        with suppress(Error):
            yield _without_name_tests(self._plainer_parts(parts, manifests))
        yield [step]

    def _plainer_parts(self, parts: list[DraftStep], manifests: Manifests, as_kubectl: bool = False) -> list[DraftStep]:
        """With `as_kubectl`, a part whose result only kustomize gives gets kubectl's instead."""
        steps: list[DraftStep] = []
        start = manifests
        for part in parts:
            best = self._plainest(part, manifests)
            if as_kubectl and best.transform == "asKustomize":
                best = self._plainest(part.doing("patch", {"strategic": part.options["patch"]}), manifests)
            if "images" in part.options and best.expect == "any":
                name = part.options["images"][0]["name"]
                self._draft.note(part.where, f"the image {name} is not in the manifests, or only in hooks")
            manifests = self._result([best], manifests)
            steps = self.first_that_gives(manifests, start, joined(steps, best)) or [*steps, best]
        return steps

    def _plainest(self, part: DraftStep, manifests: Manifests) -> DraftStep:
        expected = self._result([part], manifests)
        others = plainer_edits(part, self._resources(part, manifests))
        if "images" in part.options:  # under Helm 3 the step must also do without the images of hooks
            rest = [document for document in manifests if not any(entry.is_hook for entry in document.entries)]
            others = (other for other in others if self._trial.gives([other], rest, self._trial.run([part], rest)))
        candidates = ([other] for other in others if not self._reveals(other, part))
        return (self.first_that_gives(expected, manifests, candidates) or [part])[0]

    def _with_plainer_match(self, step: DraftStep, selected: Manifests, manifests: Manifests) -> DraftStep:
        for match in plainer_selections(step, resources_of(selected) if step.match else []):
            other = step._replace(match=match)
            try:
                if self._trial.selected(other, manifests) == selected:
                    return self._with_plainer_match(other, selected, manifests)
            except Error:
                continue
        return step

    def _resources(self, step: DraftStep, manifests: Manifests) -> list[Any]:
        """Those that the step's match selects. A step without one is no patch, and needs none."""
        return resources_of(self._trial.selected(step, manifests)) if step.match else []

    def _result(self, steps: Sequence[DraftStep], manifests: Manifests) -> Manifests:
        """What the steps give once references have followed."""
        follows = any(map(changes_identity, steps))
        return self._trial.run([*steps, _FOLLOW] if follows else steps, manifests)

    def _reveals(self, candidate: DraftStep, part: DraftStep) -> bool:
        """Whether a name that the candidate took from the manifests is also a Secret's value."""
        new, old = repr(candidate.options), repr((part.options, part.match))
        return any(len(text) >= _SHORTEST_SECRET and text in new and text not in old for text in self._secrets)


def _expectations(step: DraftStep, selected: Manifests) -> list[Any]:
    """The strictest first: the step finds something, so a later miss should be an error.

    Hooks are no such proof, since `helm template` prints them but Helm 3 keeps them from a post-renderer.
    """
    hooks = [entry.is_hook for document in selected for entry in document.entries]
    if step.expect == "any" and any(hooks):
        return ["any"] if all(hooks) else ["1+", "any"]
    return list(dict.fromkeys((None, "1+", step.expect)))


def _without_name_tests(steps: list[DraftStep]) -> list[DraftStep]:
    """A test of an entry's name guards an index, and is of no use once no step has one."""
    operations = [operation for step in steps for operation in step.options.get("json", [])]
    only_guards = all(each["op"] == "test" and re.search("/[0-9]+/name$", each["path"]) for each in operations)
    others = [step for step in steps if "json" not in step.options]
    has_index = any(re.search(r"\[[0-9]+\]", repr(step.options)) for step in others)
    return others if only_guards and others and not has_index else steps


def _secret_values(resources: list[Any]) -> Iterator[Any]:
    for _, found in maps_in(resources):
        for field in VALUE_FIELDS if is_secret(found.get("kind")) else ():
            if isinstance(peek(found, field), dict):
                yield from found[field].values()
