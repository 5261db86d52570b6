"""Reads profiles and flattens them, with all that they include, into one list of steps."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from postrender.config.decode import OPEN, Decoder, read_file
from postrender.config.expressions import Condition, VariableScope, bind, fill, located
from postrender.config.match import Matches
from postrender.config.nodes import ConfigNode, from_data, read_config
from postrender.config.options import declared
from postrender.config.profile_keys import ProfileKeys, StepKeys
from postrender.config.variables import Overrides
from postrender.engine import misplaced_keys, registry
from postrender.engine.scope import StepScope
from postrender.engine.step import TRANSFORM_FAILURES, Step
from postrender.engine.transform import Transform, TransformType
from postrender.errors import Error, UsageError, describe_crash, suggest
from postrender.kube.resource import Resource

if TYPE_CHECKING:
    from postrender.data.paths import FieldPath

_MOST_STEPS = 10_000
_DEEPEST_INCLUDE = 50


class Profile:
    """All that one run does. Add its parts in order, then `close` it. Every method raises UsageError."""

    def __init__(self, variables: Mapping[str, Any] | None = None) -> None:
        self.steps: list[Step] = []
        self.scopes: list[StepScope] = []  # each after those inside it, which is the order in which they are checked
        self.pod_paths: list[tuple[str, FieldPath]] = []
        self.files: list[str] = []  # the profiles that were read
        self.warnings: list[str] = []
        self._overrides = Overrides(variables or {})
        self._shared = VariableScope()  # steps from the command line see the variables of the profiles before them
        self._including: list[str] = []
        self._scope_count = self._loose_steps = 0

    def add_named(self, name: str) -> None:
        """Adds a built-in profile or a file."""
        self._add_top(name, lambda frame: self._include(name, frame, {}))

    def add_node(self, item: ConfigNode, name: str, directory: str = "") -> None:
        """Adds a profile that is already read. Its relative paths start at `directory`."""
        self._add_top(name, lambda frame: self._add_steps(item, frame.inside(directory), {}))

    def add_step(self, text: str) -> None:
        """Adds one step, written as YAML."""
        self._loose_steps += 1
        item = read_config(text.encode(errors="surrogateescape"), "-e", with_lines=False)
        self._add_step(item, self._loose_steps, _Frame(Decoder(self._shared, ""), (), True))
        self.warnings += self._shared.warnings
        self._shared.warnings.clear()

    def close(self) -> Profile:
        self._overrides.refuse_unused()
        return self

    def _new_scope(self, label: str, title: str, where: str, keys: StepKeys) -> StepScope:
        if self._scope_count > _MOST_STEPS:
            raise UsageError(f"the profiles have more than the limit of {_MOST_STEPS} steps", where=where)
        self._scope_count += 1
        return StepScope(self._scope_count - 1, label, title, where, keys)

    def _add_top(self, name: str, add: Callable[[_Frame], tuple[ProfileKeys, VariableScope]]) -> None:
        scope = self._new_scope("the profile", "", name, StepKeys())
        keys, variables = add(_Frame(Decoder(VariableScope(), ""), (scope,), True))
        scope.expectation.count = keys.expect or scope.expectation.count
        self.scopes.append(scope)
        self._shared.variables.update(variables.variables)

    def _include(
        self, name: str, frame: _Frame, given: Mapping[str, ConfigNode], where: str = ""
    ) -> tuple[ProfileKeys, VariableScope]:
        built_in = registry.built_in_profiles()
        path = built_in.get(name) or os.path.join(frame.decoder.directory, name.removeprefix("./"))
        if not os.path.exists(path) and ": " in name and not where:
            raise UsageError("-p takes a profile's file or name", "give a step with -e")
        if not os.path.exists(path) and not {"/", "."} & set(name):
            raise UsageError(f"there is no built-in profile or file {name!r}", suggest(name, built_in), where=where)
        real = os.path.realpath(path) if "\0" not in path else path
        if real in self._including or len(self._including) > _DEEPEST_INCLUDE:
            raise UsageError(f"the profile {name} includes itself, or is included too deeply", where=where)
        item = read_config(read_file(path, where, any_sort=not where), name if name in built_in else path)
        self.files.append(path)
        self._including.append(real)
        try:
            return self._add_steps(item, frame.inside(os.path.dirname(path)), given, frame.decoder.scope)
        finally:
            self._including.pop()

    def _add_steps(
        self, item: ConfigNode, frame: _Frame, given: Mapping[str, ConfigNode], outer: VariableScope | None = None
    ) -> tuple[ProfileKeys, VariableScope]:
        variables = frame.decoder.scope
        top = misplaced_keys.top_level(item)
        defaults = frame.decoder.decode(Mapping[str, ConfigNode], top["vars"], "vars") if "vars" in top else {}
        self._overrides.declare(variables, defaults, given, outer, required=frame.active)
        keys: ProfileKeys = frame.fixed(ProfileKeys, item.replaced(top), "the profile", ("podPaths", "expect"))
        self.pod_paths += [(kind, entry.path) for entry in keys.pod_paths for kind in entry.kind if frame.active]
        for number, step in enumerate(keys.steps, 1):
            self._add_step(step, number, frame)
        self.warnings += variables.warnings
        return keys, variables

    def _add_step(self, item: ConfigNode, number: int, frame: _Frame) -> None:
        name = misplaced_keys.transform_name(item, number)
        own = item.replaced({key: inner for key, inner in item.value.items() if key != name or name == "profile"})
        when = None
        if "when" in own.value:
            frame.decoder.decode(str, own.value["when"], "when")
            when = Condition(own.value["when"], frame.decoder.scope, lenient=False)
        if when and not when.reads_resource:
            with located(own.value["when"]):
                frame, when = _Frame(frame.decoder, frame.scopes, frame.active and when.holds(None)), None
        keys: StepKeys = frame.fixed(
            StepKeys, own, f"step {number}", ("name", "match", "exclude", "expect", "onError", "profile")
        )
        title = keys.name or (f"profile {keys.profile}" if name == "profile" else name)
        scope = self._new_scope(f"step {number} ({title})", title, item.where, keys)
        scope.filter.when = when
        scope.miss_only_warns |= any(outer.catches_errors for outer in frame.scopes)
        frame = _Frame(frame.decoder, (*frame.scopes, scope), frame.active)
        if name != "profile":
            try:
                self._add_transform(name, item.value[name], keys, frame)
            except (Error, MemoryError):
                raise
            except TRANSFORM_FAILURES as error:  # from a plugin's validate(), targets() or parsers
                crash = describe_crash(error)
                raise Error(f"{scope.label}: {crash.message}", *crash.hints, where=scope.where) from None
        elif keys.profile is not None:
            inner, _ = self._include(keys.profile, frame, keys.vars, item.where)
            if keys.expect is None:
                scope.expectation.set_default(scope.filter.match, ())
                scope.expectation.count = inner.expect or scope.expectation.count
        if frame.active:
            self.scopes.append(scope)

    def _add_transform(self, name: str, item: ConfigNode, keys: StepKeys, frame: _Frame) -> None:
        scope, decoder = frame.scopes[-1], frame.decoder
        with located(item):
            cls = registry.find_transform(name)
        if cls is None:
            hint = suggest(name, registry.installed_transforms()) or "install its package beside postrender"
            raise item.error(f"no installed package provides the transform {name!r}", hint)
        transform_type = TransformType(cls)
        misplaced_keys.check_options(item, cls, name)
        options = _bind_options(item.replaced({}) if item.value is None else item, cls, frame)
        try:
            transform = decoder.decode(cls, options, name)
        except UsageError as error:
            error.hints.append(misplaced_keys.explain_hint(name))
            raise
        if not frame.active:
            return
        if transform is OPEN and transform_type.has_state:
            raise item.error(f"{name} works on the whole stream, so its options cannot read 'resource' or 'pod'")
        known: Transform = transform if transform is not OPEN else decoder.outline(cls, options, name)
        with located(item, f"{name}: "):
            implied = None if scope.filter.match else known.implied_match()
        if implied:
            scope.filter.match = decoder.decode(Matches, from_data(implied, item.where), name)
        if cls.needs_match and not scope.filter.match:
            raise item.error(f"{name} needs a 'match'", "add one beside it, such as match: {kind: Namespace}")
        scope.expectation.miss_reason = transform_type.miss_reason
        if keys.expect is None:
            scope.expectation.set_default(scope.filter.match, transform_type.targets_of(known))

        def make(resource: Resource | None) -> Transform:
            made: Transform = transform if transform is not OPEN else decoder.decode(cls, fill(options, resource), name)
            return made

        self.steps.append(Step(transform_type, make, frame.scopes))


class _Frame:
    """Where a step stands: its profile's variables and directory, its scopes, and whether `when` lets it run."""

    def __init__(self, decoder: Decoder, scopes: Sequence[StepScope], active: bool) -> None:
        self.decoder = decoder
        self.scopes = scopes
        self.active = active

    def inside(self, directory: str) -> _Frame:
        return _Frame(Decoder(VariableScope(), directory), self.scopes, self.active)

    def fixed(self, cls: Any, item: ConfigNode, name: str, templated: Sequence[str]) -> Any:
        """Decodes keys that may read variables but not the resource."""
        given = dict(item.value)
        if "expect" in given and type(given["expect"].value) is int:
            given["expect"] = given["expect"].replaced(str(given["expect"].value))  # a count needs no spelling
        for key in [key for key in templated if key in given]:
            given[key] = bind(given[key], self.decoder.scope, self.active, skip=("where",))
            if self.decoder.decode(declared(cls)[key].type, given[key], key) is OPEN:
                if self.active:
                    raise given[key].error(f"{key} cannot read 'resource' or 'pod'", "use 'where' in a match")
                del given[key]
        return self.decoder.decode(cls, item.replaced(given), name)


def _bind_options(item: ConfigNode, cls: type[Transform], frame: _Frame) -> ConfigNode:
    """Conditions are bare expressions, so `${{ }}` has no meaning in them."""
    if not isinstance(item.value, dict):
        return bind(item, frame.decoder.scope, frame.active)
    conditions = [key for key, option in declared(cls).items() if option.type in (Condition, Condition | None)]
    return bind(item, frame.decoder.scope, frame.active, skip=conditions)
