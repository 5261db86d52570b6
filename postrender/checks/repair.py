"""Applies the fixes to a copy of the stream and checks again, until no new fix turns up."""

import json
from collections.abc import Sequence

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.fix_profile import as_profile
from postrender.checks.manifest import Location, Manifest
from postrender.checks.runner import Rule, needed_kinds, run_rules
from postrender.config.reader import read_config
from postrender.engine.document import read_documents
from postrender.engine.loader import Profile
from postrender.engine.run import Run
from postrender.errors import Error
from postrender.kube.resource import Resource

_NAME = "<fixes>"


def findings_until_clean(rules: Sequence[Rule], context: CheckContext, findings: Sequence[Finding]) -> list[Finding]:
    """The findings, followed by those that show only once the earlier ones are fixed. This is what --fix prints."""
    result = list(findings)
    latest = result
    while any(finding.fix for finding in latest):
        try:
            context = _after_fixes(rules, context, latest)
        except Error:
            break  # a step refuses a malformed object, and will say so when the user runs it
        known = {_identity(finding) for finding in result}
        latest = [finding for finding in run_rules(rules, context, _ignore) if _identity(finding) not in known]
        result += latest
    return result


def _identity(finding: Finding) -> tuple[str, ...]:
    return finding.rule, finding.manifest.place, str(finding.manifest), repr(finding.fix)


def _after_fixes(rules: Sequence[Rule], context: CheckContext, findings: Sequence[Finding]) -> CheckContext:
    """The engine runs the very profile that is printed, so the result is what the user will get."""
    run_context = context.stream[0].context
    profile = Profile()
    profile.add_node(read_config(as_profile(findings, in_json=True).encode(), _NAME), _NAME)
    run = Run(profile.close(), _ignore, default_namespace=run_context.default_namespace)
    run.context = run_context

    text = "".join(f"---\n{json.dumps(_with_type(manifest))}\n" for manifest in context.stream)
    documents = run.documents(read_documents([text.encode()], _NAME))
    edited: list[Resource] = [entry for document in documents for entry in document.entries]
    originals = dict(zip(edited, context.stream, strict=False))  # what a step adds comes last

    def locate(resource: Resource) -> Location:
        original = originals.get(resource, resource)
        return original.location if isinstance(original, Manifest) else Location(_NAME, 0)

    return CheckContext(edited, context.saved, kinds=needed_kinds(rules), taints=context.taints, locate=locate)


def _with_type(manifest: Manifest) -> dict[str, object]:
    """An item of a PodList and its like states no type of its own."""
    return {**manifest.data, "apiVersion": manifest.api_version, "kind": manifest.kind}


def _ignore(*warning: object) -> None:
    pass
