"""The profile while it is being made."""

from collections.abc import Callable
from typing import Any, NamedTuple

from postrender.data.access import Map
from postrender.importer.flux_variables import FluxVariables


class DraftStep(NamedTuple):
    """A step. Its strings are the user's text, with a mark for each of Flux's variables."""

    transform: str
    options: Map
    match: Map | None = None
    expect: Any = None
    where: str = ""  # the place of what it was made from
    title: str = ""  # a name that the source suggests

    def doing(self, transform: str, options: Map) -> "DraftStep":
        """Another edit of the same resources."""
        return self._replace(transform=transform, options=options)


class Draft:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self.description = ""
        self.steps: list[DraftStep] = []
        self.variables = FluxVariables()
        self._warn = warn

    def note(self, where: str, message: str) -> None:
        self._warn(self.variables.original(f"{where}: {message}"))
