"""A resource as the rules see it."""

from typing import NamedTuple

from postrender.kube.annotation_values import listed_words
from postrender.kube.resource import Resource
from postrender.kube.run_context import RunContext

IGNORE_ANNOTATION = "postrender.dev/ignore"


class Location(NamedTuple):
    """Where a resource was read."""

    place: str  # as a message names it, such as "chart.yaml:12"
    line: int
    file: str = ""  # empty for stdin, and for a resource that a step added
    template: str = ""  # from Helm's `# Source:` comment


class Manifest(Resource):
    """A resource's data and location. It does not refer to the resource, so that one's text can be freed."""

    def __init__(self, resource: Resource, context: RunContext, location: Location, is_saved: bool) -> None:
        super().__init__(resource.api_version, resource.kind, resource.data, context)
        self.serial = resource.serial
        self.location = location
        self.place = location.place
        self.line = location.line
        self.is_saved = is_saved  # whether it comes from --context

    @property
    def ignored_rules(self) -> list[str]:
        """The names of the rules that it opts out of."""
        return listed_words(self.annotations, IGNORE_ANNOTATION)
