"""The keys of a profile and of a step."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

from postrender.config.match import Matches
from postrender.config.nodes import ConfigNode
from postrender.config.options import Options, Parsed
from postrender.errors import StepError, suggest

if TYPE_CHECKING:
    from postrender.data.paths import FieldPath
else:
    FieldPath = Any

API_VERSION = "postrender.dev/v1"
KIND = "Profile"
EXPECT_PATTERN = r"any|[0-9]{1,9}\+?"


class Expect:
    """How many resources a step must apply to. `most` is None if there is no upper limit."""

    def __init__(self, least: int, most: int | None) -> None:
        self.least = least
        self.most = most

    def __str__(self) -> str:
        return f"{self.least}+" if self.most is None else str(self.least)


def _expect(text: str) -> Expect:
    if text == "any":
        return Expect(least=0, most=None)
    if not re.fullmatch(EXPECT_PATTERN, text):
        raise StepError(f"{text!r} is not a count", "write any, a number such as 2, or a minimum such as 1+")
    if text.endswith("+"):
        return Expect(least=int(text.removesuffix("+")), most=None)
    return Expect(least=int(text), most=int(text))


def _path(text: str) -> FieldPath:
    from postrender.data import paths

    return paths.FieldPath(text)


def _warning_code(code: str) -> str:
    from postrender.warning_codes import CODES

    if code not in CODES and "/" not in code:  # a plugin's own codes have its prefix
        raise StepError(f"there is no warning {code!r}", suggest(code, CODES))
    return code


WarningCode = Annotated[str, Parsed(str, _warning_code)]
Count = Annotated[Expect, Parsed(str, _expect)]
# As an option's type: a path such as spec.ports[name=http].port.
PathOption = Annotated[FieldPath, Parsed(str, _path)]


class StepKeys(Options):
    """One transform, another profile or a group of steps, with the keys that say where and when it applies.

    Options:
        name: Shown in messages and diffs.
        match: The resources to work on. A list means any of its entries.
        exclude: The resources to leave alone. A list means any of its entries.
        expect: How many resources the step must apply to, changed or not: any, N or N+.
        when: An expression. The step is skipped where it is false.
        onError: With warn, a resource on which the step fails stays as it was, and a missed expect only warns.
        ignoreWarnings: The codes of warnings that this step accepts, such as unknown-field.
        profile: In place of a transform: a built-in profile's name, or a path relative to this file.
        vars: With profile: values for that profile's variables.
        steps: In place of a transform: a group of steps, for all of which this step's other keys hold.
    """

    name: str = ""
    match: Matches | None = None
    exclude: Matches | None = None
    expect: Count | None = None
    when: ConfigNode | None = None
    on_error: Literal["fail", "warn"] = "fail"
    ignore_warnings: Sequence[WarningCode] = ()
    profile: str | None = None
    vars: Mapping[str, ConfigNode] = {}
    steps: Sequence[ConfigNode] | None = None


class PodPath(Options):
    """Where a custom kind keeps its pods.

    Options:
        kind: Globs on the kind.
        path: The path of its pod template, such as spec.jobTargetRef.template.
    """

    kind: Sequence[str]
    path: PathOption


class ProfileKeys(Options):
    """Ordered steps that edit rendered Kubernetes manifests.

    Options:
        apiVersion: Needed only where kustomize reads the file.
        kind: Needed only where kustomize reads the file.
        metadata: For kustomize. postrender ignores it.
        description: What the profile is for, and its limits.
        vars: The variables, each with its default. Null makes a variable required.
        podPaths: Where custom kinds keep their pods. It applies to the whole run.
        expect: How many distinct resources the steps must apply to: any, N or N+.
        warningsAsErrors: Whether any warning fails the whole run. Helm 3 and kustomize hide warnings.
        steps: The steps, in order. Each sees what those before it did.
    """

    api_version: Literal["postrender.dev/v1"] = "postrender.dev/v1"
    kind: Literal["Profile"] = "Profile"
    metadata: Mapping[str, ConfigNode] = {}
    description: str = ""
    vars: Mapping[str, ConfigNode] = {}
    pod_paths: Sequence[PodPath] = ()
    expect: Count | None = None
    warnings_as_errors: bool = False
    steps: Sequence[ConfigNode]
