"""What the `check` step makes of the findings."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from postrender.checks.formats.text_report import as_text, full_text
from postrender.checks.stream_check import check_stream, is_failure, saved_objects
from postrender.config.options import File
from postrender.engine.document import read_documents
from postrender.engine.transform import Stream
from postrender.errors import StepError
from postrender.kube.resource import Resource
from postrender.kube.taints import TaintPattern, parse_taint

__all__ = ["TaintPattern", "parse_taint", "refuse_lock_outs"]  # all that the transform needs


def refuse_lock_outs(
    stream: Stream, contexts: Sequence[File], taints: Sequence[TaintPattern], strict: bool
) -> dict[Hashable, list[str]]:
    """Raises StepError for the findings that fail the run. Returns the others, by their resources' serials.

    The whole stream is read, but only the resources that the step selects are reported on.
    """
    selected: dict[Hashable, None] = {}  # a set that keeps its order

    def resources() -> Iterator[Resource]:
        for resource in stream:
            if stream.selects(resource):
                selected[resource.serial] = None
            yield resource

    first = next(iter(stream), None)
    if first is None:
        return {}
    saved = (
        entry
        for file in contexts
        for entry in saved_objects(read_documents([file.content], file.name), file.name, first.context, False)
    )
    remarks: list[str] = []
    _, findings = check_stream(resources(), saved, taints, remarks.append)
    findings = [finding for finding in findings if finding.manifest.serial in selected]

    if failures := [finding for finding in findings if is_failure(finding, strict)]:
        count = "1 finding" if len(failures) == 1 else f"{len(failures)} findings"
        advice = "put each fix before this step, or annotate a resource with 'postrender.dev/ignore: RULE'"
        details = as_text(failures).replace("\n", "\n  ")
        raise StepError(f"refused, for {count}", details + advice)

    warnings = defaultdict(list)
    for finding in findings:
        warnings[finding.manifest.serial].append(f"{finding.rule}: {full_text(finding)}".replace("\n", "\n  "))
    if remarks and selected:
        warnings[next(iter(selected))] += remarks
    return warnings
