"""Runs all rules on a stream, for the command and for the step."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.manifest import Location
from postrender.checks.runner import RULES, needed_kinds, run_rules
from postrender.engine.document import STDIN, Document
from postrender.engine.entry import Entry
from postrender.errors import Error
from postrender.kube.resource import Resource
from postrender.kube.run_context import RunContext
from postrender.kube.taints import TaintPattern


def check_stream(
    stream: Iterable[Resource], saved: Iterable[Resource], taints: Sequence[TaintPattern], warn: Callable[[str], None]
) -> tuple[CheckContext, list[Finding]]:
    context = CheckContext(stream, saved, kinds=needed_kinds(RULES.values()), taints=taints, locate=_locate)
    return context, run_rules(RULES.values(), context, warn)


def is_failure(finding: Finding, strict: bool) -> bool:
    return strict or finding.severity == "error"


def saved_objects(documents: Iterable[Document], name: str, context: RunContext, allow_empty: bool) -> Iterator[Entry]:
    """The resources of one context. An empty one is an error: a failed `kubectl get` leaves one."""
    is_empty = True
    for document in documents:
        if non_resources := document.open(context):
            raise Error(non_resources[0], "a context contains manifests, such as the output of 'kubectl get -o yaml'")
        if document.entries or document.tree.value is not None:  # a List without items is a valid answer
            is_empty = False
        yield from document.entries
    if is_empty and not allow_empty:
        raise Error(
            f"the context {name} contains no resources",
            "check that the command which saved it succeeded, or pass --allow-empty to 'postrender check'",
        )


def _locate(resource: Resource) -> Location:
    assert isinstance(resource, Entry)
    document, line = resource.document, resource.line
    has_file = document.original is not None and document.file != STDIN
    return Location(document.place(line), line, document.file if has_file else "", document.template or "")
