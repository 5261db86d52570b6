"""What the `check` step makes of the findings."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from postrender.checks.formats.text_report import as_text, full_text
from postrender.checks.stream_check import check_stream, is_failure, saved_objects
from postrender.config.options import File
from postrender.engine.document import read_documents
from postrender.engine.transform import Stream
from postrender.errors import Error, StepError, counted
from postrender.kube.taints import TaintPattern, parse_taint

__all__ = ["TaintPattern", "parse_taint", "refuse_lock_outs"]  # all that the transform needs


def refuse_lock_outs(
    stream: Stream, contexts: Sequence[File], taints: Sequence[TaintPattern], strict: bool
) -> dict[Hashable, list[str]]:
    """Raises StepError for the findings that fail the run. Returns the others, by their resources' serials.

    The whole stream is read, but only the resources that the step selects are reported on.
    """
    selected = {resource.serial: resource.context for resource in stream if stream.selects(resource)}
    if not selected:
        return {}
    first_serial, run_context = next(iter(selected.items()))
    saved = (
        entry
        for file in contexts
        for entry in saved_objects(read_documents([file.content], file.name), file.name, run_context, allow_empty=False)
    )
    warnings: dict[Hashable, list[str]] = defaultdict(list)
    try:
        _, findings = check_stream(stream, saved, taints, warnings[first_serial].append)
    except Error as error:
        # The engine puts the step's place where the error had its own.
        raise Error(error.message, error.where and f"in {error.where}", *error.hints) from None
    findings = [finding for finding in findings if finding.manifest.serial in selected]

    if failures := [finding for finding in findings if is_failure(finding, strict)]:
        advice = "put each fix before this step, or annotate a resource with 'postrender.dev/ignore: RULE'"
        details = as_text(failures).replace("\n", "\n  ")
        raise StepError(f"refused, for {counted(len(failures), 'finding')}", details + advice)

    for finding in findings:
        warnings[finding.manifest.serial].append(f"{finding.rule}: {full_text(finding)}".replace("\n", "\n  "))
    return warnings
