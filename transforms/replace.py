from collections.abc import Sequence
from functools import cached_property

from postrender.api import PathOption, Resource, StepError, Target, Transform
from postrender.edits.string_edits import replace_in_strings
from postrender.edits.text_replacement import PatternReplacement, TextReplacement


class Replace(Transform):
    r"""Replace text in string values: in a Corefile, TOML, a script, a host name.

    It works on all strings but the resource's own kind, name and namespace, labels, selectors, Helm's and kustomize's
    annotations, and CRDs. A Secret's data is decoded and encoded again. Text that is found nowhere is a miss. A match
    that lies inside an occurrence of `to` counts as found, and stays. The step fails if its result would match again,
    since each run would then change it.

    Options:
        from: The text to find.
        to: What replaces it. It may be empty.
        in: Paths of strings, or of maps and lists that hold strings, to work on alone. There, a `to` that is not
            empty counts as found by itself, so the step still passes once the chart has the new text.
        regex: `from` is a regular expression in Python's syntax, in which `^` and `$` match at each line. `to` may
            use `\1`, `\g<name>`, `\n`, `\t` and `\\`. A pattern that runs away fails the step: it gets processor time
            in proportion to the text, and 2 seconds more.

    Example:
        replace: {from: cache 30, to: cache 300, in: data.Corefile}
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: coredns}
        data:
          Corefile: |
            .:53 {
                cache 30
            }
    """

    miss_reason = "no such text"

    from_: str
    to: str
    in_: Sequence[PathOption] | None = None
    regex: bool = False

    def validate(self) -> None:
        if self.in_ is not None and not self.in_:
            raise StepError("'in' is empty", "list paths, or leave it out to work on all strings")
        _ = self._replacement  # building it checks the options

    def targets(self) -> Sequence[Target]:
        return [Target("text", self.from_, required=False)]

    def apply(self, resource: Resource) -> bool:
        return replace_in_strings(resource, self._replacement, self.in_)

    @cached_property
    def _replacement(self) -> TextReplacement:
        kind = PatternReplacement if self.regex else TextReplacement
        return kind(self.from_, self.to)
