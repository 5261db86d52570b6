"""The keys that stand around a transform, or around the steps of a profile."""

from postrender.config.expressions import Condition
from postrender.config.profile_keys import StepKeys
from postrender.engine.expectations import Expectation
from postrender.engine.resource_filter import ResourceFilter


class StepScope:
    """Names a step, a group or a profile, and says what it applies to, what it must find and what a failure does.

    Scopes nest: a step runs inside its own, and inside that of each group and profile around it.
    """

    def __init__(self, number: int, label: str, title: str, where: str, keys: StepKeys) -> None:
        self.number = number  # unique in the run; entries refer to scopes by it
        self.label = label  # such as "step 2 (args)"
        self.title = title  # such as "args"
        self.where = where  # file:line
        self.is_group = keys.steps is not None
        self.filter = ResourceFilter(keys.match, keys.exclude)
        self.has_match = keys.match is not None  # the loader adds that of the groups around it, in its own profile
        # A `when` that calls `find` and reads no resource. It is decided as the scope's first step starts.
        self.precondition: Condition | None = None
        self.is_skipped = False
        self.expectation = Expectation(keys.expect)
        self.catches_errors = keys.on_error == "warn"
        self.miss_only_warns = self.catches_errors  # also where a scope around this one catches errors
        self.ignored_warnings = set(keys.ignore_warnings)  # the loader adds those of the scopes around this one


class NamedKind:
    """A kind that is written out in a scope's filter."""

    def __init__(self, kind: str, key: str, scope: StepScope) -> None:
        self.kind = kind
        self.key = key  # match or exclude
        self.scope = scope
