"""What a step has met so far. It is plain data, so that a second process can send its share back."""

from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from postrender.engine.body_text import read_tree
from postrender.errors import StepError
from postrender.kube.resource import Resource
from postrender.yamltext.limits import TextError

# Enough to explain a miss, without letting memory grow with the stream.
MAX_REMEMBERED = 5000
MAX_EXAMPLES = 5

Description = tuple[str, str, str]  # a resource's title, kind and name


def describe(resource: Resource) -> Description:
    return str(resource), resource.kind, resource.name


def _describe_head(text: bytes) -> Description:
    head = read_tree(text).value
    return describe(Resource(head["apiVersion"], head["kind"], head))


class MatchStats:
    def __init__(self) -> None:
        self.count = 0  # the resources that the step applied to
        self.skipped = 0  # those that only `when` kept from it
        self.failures: list[str] = []  # of a transform that reports all
        self.examples: list[str] = []  # the titles of the first few that counted
        # For each sort and name of thing that a transform recorded: the title of the first resource that had it.
        self.found: dict[tuple[str, str], str] = {}
        # Each resource that did not count, described or as the text of its head, and why the filter rejected it. There
        # is no reason if the filter admitted it, and the transform found nothing to edit.
        self.uncounted: list[tuple[Description | bytes, list[str]]] = []
        # The serials of the resources for which the step's options were computed from the values of a Secret.
        self.with_secret_options: set[Hashable] = set()

    def describe_uncounted(self) -> list[tuple[Description, list[str]]]:
        described = []
        for resource, reasons in self.uncounted:
            with suppress(StepError, TextError):  # malformed metadata is an error only for a step that needs it
                described.append((_describe_head(resource) if isinstance(resource, bytes) else resource, reasons))
        return described

    def add(self, later: dict[str, Any]) -> None:
        """Adds the `vars` of the statistics for a later part of the stream."""
        self.count += later["count"]
        self.skipped += later["skipped"]
        self.failures += later["failures"]
        self.examples = (self.examples + later["examples"])[:MAX_EXAMPLES]
        self.with_secret_options |= later["with_secret_options"]
        for thing, title in later["found"].items():
            self.found.setdefault(thing, title)
        self.uncounted += later["uncounted"][: MAX_REMEMBERED - len(self.uncounted)]
