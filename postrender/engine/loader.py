"""Reads profiles and flattens them, with all that they include, into one list of steps."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from postrender.config.decode import Decoder, ValueName, resolve_path
from postrender.config.expressions import Condition
from postrender.config.match import GLOB_HINT, Matches
from postrender.config.named_files import read_file
from postrender.config.nodes import ConfigNode, from_data, located
from postrender.config.options import declared
from postrender.config.profile_keys import ProfileKeys, StepKeys
from postrender.config.reader import read_config
from postrender.config.templates import UNRESOLVED, bind
from postrender.config.variables import CallerVariables, VariableScope
from postrender.data import globs
from postrender.engine import misplaced_keys, registry
from postrender.engine.scope import NamedKind, StepScope
from postrender.engine.step import TRANSFORM_FAILURES, Step
from postrender.engine.transform import Transform, TransformType
from postrender.errors import Error, UsageError, describe_crash, suggest
from postrender.kube.resource import Resource

if TYPE_CHECKING:
    from postrender.data.paths import FieldPath

_MAX_STEPS = 10_000
_MAX_INCLUDE_DEPTH = 50
_MAX_NESTING = 100
# The keys in which `${{ }}` may read variables, though not the resource.
_TEMPLATED_PROFILE_KEYS = ("podPaths", "expect", "warningsAsErrors")
_TEMPLATED_STEP_KEYS = ("name", "match", "exclude", "expect", "onError", "ignoreWarnings", "profile")


class _OpenProfile:
    """A profile that is being loaded."""

    def __init__(self, real_path: str, is_built_in: bool) -> None:
        self.real_path = real_path
        self.is_built_in = is_built_in


class _LoadContext:
    """What surrounds the step that is being loaded."""

    def __init__(self, decoder: Decoder, scopes: Sequence[StepScope], active: bool) -> None:
        self.decoder = decoder  # has the variables and the directory of the step's profile
        self.scopes = scopes  # the outermost first
        self.active = active  # false if a `when` skips the step, which is then only checked
        self.has_match = False  # true inside a group that has a `match`

    def decode_keys(self, cls: Any, node: ConfigNode, heading: str, templated: Sequence[str]) -> Any:
        """Decodes the keys of a profile or a step. Those in `templated` may read variables, but not the resource."""
        entries = dict(node.value)
        expect = entries.get("expect")
        if expect is not None and type(expect.scalar) is int:
            entries["expect"] = expect.with_value(str(expect.scalar))  # a count needs no spelling

        for key in templated:
            if key not in entries:
                continue
            entries[key] = bind(entries[key], self.decoder.scope, self.active, skip=("where",))
            if self.decoder.decode(declared(cls)[key].type, entries[key], ValueName(key)) is UNRESOLVED:
                if self.active:
                    raise entries[key].error(
                        f"{key} cannot read 'resource' or 'pod', nor call find", "use 'where' in a match"
                    )
                del entries[key]
        return self.decoder.decode(cls, node.with_value(entries), ValueName(heading, is_heading=True))


class Profile:
    """All that one run does. Add its parts in order, then `close` it. Every method raises UsageError."""

    def __init__(
        self, variables: Mapping[str, Any] | None = None, from_files: Mapping[str, ConfigNode] | None = None
    ) -> None:
        self.steps: list[Step] = []
        self.scopes: list[StepScope] = []  # each after those inside it, which is the order in which they are checked
        self.pod_paths: list[tuple[str, FieldPath]] = []
        self.files: list[str] = []  # the profiles that were read
        self.warnings: list[tuple[str, str]] = []  # of loading: each code and message
        self.warnings_as_errors = False
        self.named_kinds: list[NamedKind] = []  # whether one is misspelt depends on the stream
        self._caller_variables = CallerVariables(variables or {}, from_files or {})
        # Steps from the command line see the variables of the profiles before them.
        self._command_line_variables = VariableScope()
        self._command_line_steps = 0
        self._include_stack: list[_OpenProfile] = []
        self._scope_count = 0

    def add_named(self, name: str, only_check: bool = False) -> None:
        """Adds a built-in profile or a file. With `only_check` it adds no steps, and needs no variables."""
        self._add_top_level(name, lambda context: self._include(name, context, {}), active=not only_check)

    def add_node(self, node: ConfigNode, name: str, directory: str = "") -> None:
        """Adds a profile that is already read. Its relative paths start at `directory`."""
        self._add_top_level(name, lambda context: self._add_profile(node, directory, context, {}))

    def add_step(self, text: str) -> None:
        """Adds one step, written as YAML."""
        variables = self._command_line_variables
        self._command_line_steps += 1
        node = read_config(text.encode(errors="surrogateescape"), "-e", with_lines=False)
        context = _LoadContext(Decoder(variables), scopes=(), active=True)
        self._add_step(node, str(self._command_line_steps), context)

    def close(self) -> "Profile":
        """Makes the checks that need all parts, and returns the profile."""
        self._caller_variables.refuse_undeclared()
        self.warnings += self._caller_variables.find_unused()
        return self

    def _new_scope(self, label: str, title: str, where: str, keys: StepKeys) -> StepScope:
        number = self._scope_count
        if number > _MAX_STEPS:
            raise UsageError(f"the profiles have more than the limit of {_MAX_STEPS} steps", where=where)
        self._scope_count += 1
        return StepScope(number, label, title, where, keys)

    def _add_top_level(
        self, name: str, add: Callable[[_LoadContext], tuple[ProfileKeys, VariableScope]], active: bool = True
    ) -> None:
        """Calls `add` inside a scope of its own, which checks the profile's `expect`."""
        scope = self._new_scope("the profile", "", name, StepKeys())
        keys, variables = add(_LoadContext(Decoder(VariableScope()), scopes=(scope,), active=active))
        scope.expectation.count = keys.expect or scope.expectation.count
        self.scopes.append(scope)
        self._command_line_variables.variables.update(variables.variables)

    def _include(
        self, name: str, outer: _LoadContext, step_vars: Mapping[str, ConfigNode], named_at: str = ""
    ) -> tuple[ProfileKeys, VariableScope]:
        """Reads a profile and adds its steps. `named_at` is the place of the step that includes it, if one does."""
        directory = outer.decoder.scope.directory
        path = _find_profile(name, directory, named_at)
        real_path = path if "\0" in path else os.path.realpath(path)  # read_file reports a NUL
        opened = _OpenProfile(real_path, is_built_in=name in registry.built_in_profiles())
        is_open = any(profile.real_path == real_path for profile in self._include_stack)
        if is_open or len(self._include_stack) > _MAX_INCLUDE_DEPTH:
            raise UsageError(f"the profile {name} includes itself, or is included too deeply", where=named_at)
        shown_name = name if opened.is_built_in else path
        node = read_config(read_file(path, named_at, directory), shown_name)
        self.files.append(path)
        self._include_stack.append(opened)
        try:
            return self._add_profile(node, os.path.dirname(path), outer, step_vars)
        finally:
            self._include_stack.pop()

    def _add_profile(
        self, node: ConfigNode, directory: str, outer: _LoadContext, step_vars: Mapping[str, ConfigNode]
    ) -> tuple[ProfileKeys, VariableScope]:
        """Adds a profile's steps, and returns its keys and its variables."""
        variables = VariableScope(directory, outer.decoder.scope, outer.scopes[-1].ignored_warnings)
        context = _LoadContext(Decoder(variables), outer.scopes, outer.active)
        entries = misplaced_keys.top_level(node)

        defaults = {}
        if "vars" in entries:
            defaults = context.decoder.decode(Mapping[str, ConfigNode], entries["vars"], ValueName("vars"))
        self._caller_variables.declare(variables, defaults, step_vars, context.active)

        keys: ProfileKeys = context.decode_keys(
            ProfileKeys, node.with_value(entries), "the profile", _TEMPLATED_PROFILE_KEYS
        )
        if context.active:
            self.warnings_as_errors |= keys.warnings_as_errors
            for pod_path in keys.pod_paths:
                self.pod_paths += [(kind, pod_path.path) for kind in pod_path.kind]
        self._take_warnings(context)
        for number, step in enumerate(keys.steps, 1):
            self._add_step(step, str(number), context)
        return keys, variables

    def _add_step(self, node: ConfigNode, number: str, outer: _LoadContext) -> None:
        """Adds a step, whose number is such as "2", or "2.1" in a group."""
        if len(outer.scopes) > _MAX_NESTING:
            raise node.error(f"groups and profiles are nested deeper than the limit of {_MAX_NESTING} levels")
        name = misplaced_keys.transform_name(node, number)
        entries = dict(node.value)
        options = None if name in misplaced_keys.NESTING_KEYS else entries.pop(name)

        context = _LoadContext(outer.decoder, outer.scopes, outer.active)
        when = None
        if "when" in entries:
            when = _read_when(entries["when"], context)
        keys: StepKeys = context.decode_keys(StepKeys, node.with_value(entries), f"step {number}", _TEMPLATED_STEP_KEYS)

        title = keys.name or {"profile": f"profile {keys.profile}", "steps": "group"}.get(name, name)
        scope = self._new_scope(f"step {number} ({title})", title, node.where, keys)
        if when and when.reads_resource:
            scope.filter.when = when
        else:
            scope.precondition = when
        scope.has_match |= outer.has_match
        if any(enclosing.catches_errors for enclosing in outer.scopes):
            scope.miss_only_warns = True
        if outer.scopes:
            scope.ignored_warnings |= outer.scopes[-1].ignored_warnings
        context.scopes = (*outer.scopes, scope)
        if not (self._include_stack and self._include_stack[-1].is_built_in):
            self._check_patterns(scope, context)

        if options is not None:
            try:
                self._add_transform(name, options, keys, context)
            except (Error, MemoryError):
                raise
            except TRANSFORM_FAILURES as error:  # from a plugin's validate(), targets() or parsers
                crash = describe_crash(error)
                raise Error(f"{scope.label}: {crash.message}", *crash.hints, where=scope.where) from None
        elif keys.profile is not None:
            included, _ = self._include(keys.profile, context, keys.vars, node.where)
            if keys.expect is None:
                scope.expectation.set_default(scope.filter.match, ())
                scope.expectation.count = included.expect or scope.expectation.count
        elif keys.steps is not None:
            self._add_group(number, keys, context)
        self._take_warnings(context)
        if context.active:
            self.scopes.append(scope)

    def _check_patterns(self, scope: StepScope, context: _LoadContext) -> None:
        """A pattern that can match nothing is no miss in `exclude`, in a list or under `expect: any`."""
        for key, matches in (("match", scope.filter.match), ("exclude", scope.filter.exclude)):
            for match in matches:
                self.named_kinds += [NamedKind(kind, key, scope) for kind in match.kind or () if globs.is_literal(kind)]
                for field, pattern in match.regular_expressions():
                    message = f"{scope.where}: {scope.label}: the {field} {pattern!r} in {key} can match nothing"
                    context.decoder.scope.warnings.append(("not-a-glob", f"{message}\n  {GLOB_HINT}"))

    def _add_group(self, number: str, keys: StepKeys, context: _LoadContext) -> None:
        scope = context.scopes[-1]
        context.has_match = scope.has_match
        self._take_warnings(context)  # the group's own, which no step inside may accept
        for position, step in enumerate(keys.steps or (), 1):
            self._add_step(step, f"{number}.{position}", context)
        if keys.expect is None:
            scope.expectation.set_default(scope.filter.match, ())

    def _take_warnings(self, context: _LoadContext) -> None:
        """Keeps the warnings about what has just been read, but for those that its step accepts."""
        found = context.decoder.scope.warnings
        ignored = context.scopes[-1].ignored_warnings
        self.warnings += [(code, message) for code, message in found if code not in ignored]
        found.clear()

    def _add_transform(self, name: str, node: ConfigNode, keys: StepKeys, context: _LoadContext) -> None:
        """Adds the step that runs the transform `name` with the options in `node`."""
        scope = context.scopes[-1]
        decoder = Decoder(context.decoder.scope)  # of its own, to tell what these options read
        value_name = ValueName(name)
        cls = _find_transform(name, node)
        transform_type = TransformType(cls)
        misplaced_keys.check_options(node, cls, name)
        options = _bind_options(node, cls, context)
        try:
            transform = decoder.decode(cls, options, value_name)
        except UsageError as error:
            error.hints.append(misplaced_keys.explain_hint(name))
            raise
        if not context.active:
            return

        def derive_defaults(transform: Transform) -> None:
            """Gives the scope the `match` and the `expect` that the options imply."""
            if keys.match is None:
                with located(node, f"{name}: "):
                    implied = transform.implied_match()
                scope.filter.match = (
                    decoder.decode(Matches, from_data(implied, node.where), value_name) if implied else ()
                )
            if cls.needs_match and not (scope.filter.match or scope.has_match):
                raise node.error(f"{name} needs a 'match'", "add one beside it, such as match: {kind: Namespace}")
            if keys.expect is None:
                scope.expectation.set_default(scope.filter.match, transform_type.targets_of(transform))

        computed = None
        if transform is UNRESOLVED:
            from postrender.engine.computed_options import ComputedOptions

            computed = ComputedOptions(options, partial(decoder.decode, cls, name=value_name), scope, derive_defaults)
            transform = decoder.decode_partly(cls, options, value_name)
        make = computed.transform_for if computed else _always(transform)
        if repeater := transform._once_for_each(make):
            transform_type, make = TransformType(type(repeater)), _always(repeater)
            derive_defaults(repeater)
        elif not (computed and transform_type.has_state):
            derive_defaults(transform)
        elif computed.reads_resource:
            hint = "write 'each: true' to add once for each matched resource" if name == "add" else ""
            raise node.error(f"{name} works on the whole stream, so its options cannot read 'resource' or 'pod'", hint)
        scope.expectation.miss_reason = transform_type.miss_reason

        earlier_scopes = self.steps[-1].scopes if self.steps else ()
        step = Step(
            transform_type,
            make,
            context.scopes,
            entered_scopes=[entered for entered in context.scopes if entered not in earlier_scopes],
            computed_options=computed,
            conditions_read_stream=decoder.reads_stream,
            counts_additions=repeater is None,
        )
        self.steps.append(step)


def _always(transform: Transform) -> Callable[[Resource], Transform]:
    return lambda resource: transform


def _read_when(node: ConfigNode, context: _LoadContext) -> Condition | None:
    """The condition to test in the run. One that reads only variables is decided now, in `context.active`."""
    context.decoder.decode(str, node, ValueName("when"))  # refuses a map, a list and null
    condition = Condition(node, context.decoder.scope, lenient=False)
    if condition.reads_resource or condition.reads_stream:
        return condition
    if context.active:
        with located(node):
            context.active = condition.holds(None)
    return None


def _find_profile(name: str, directory: str, named_at: str) -> str:
    """The path of a built-in profile, or of a file relative to `directory`."""
    built_in = registry.built_in_profiles()
    path = built_in.get(name) or resolve_path(directory, name)
    if not os.path.exists(path):
        if ": " in name and not named_at:
            raise UsageError("-p takes a profile's file or name", "give a step with -e")
        if "/" not in name and "." not in name:
            raise UsageError(f"there is no built-in profile or file {name!r}", suggest(name, built_in), where=named_at)
    return path


def _find_transform(name: str, node: ConfigNode) -> type[Transform]:
    with located(node):
        cls = registry.find_transform(name)
    if cls is None:
        hint = suggest(name, registry.installed_transforms()) or "install its package beside postrender"
        raise node.error(f"no installed package provides the transform {name!r}", hint)
    return cls


def _bind_options(node: ConfigNode, cls: type[Transform], context: _LoadContext) -> ConfigNode:
    """A transform's options, with the expressions evaluated that need no input."""
    if node.value is None:
        return node.with_value({})
    # Conditions are bare expressions, so `${{ }}` has no meaning in them.
    conditions = [key for key, option in declared(cls).items() if option.type in (Condition, Condition | None)]
    return bind(node, context.decoder.scope, context.active, skip=conditions)
