"""One reason for which the API server would refuse a resource."""

from typing import NamedTuple

from postrender.data.values import Path


class Problem(NamedTuple):
    path: Path
    message: str  # it names the path
    fix: str = ""
    code: str = "invalid-field"  # of its warning

    def __str__(self) -> str:
        return f"{self.message}; {self.fix}" if self.fix else self.message
