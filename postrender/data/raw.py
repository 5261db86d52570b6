"""Data in which numbers and booleans keep their spelling."""

from typing import Any, NamedTuple


class RawScalar(NamedTuple):
    value: bool | int | float
    text: str | None  # None if the spelling was lost before it reached us


def plain(draft: Any) -> Any:
    """A copy with each word read as YAML reads it."""
    if isinstance(draft, dict):
        return {key: plain(inner) for key, inner in draft.items()}
    if isinstance(draft, list):
        return [plain(inner) for inner in draft]
    return draft.value if isinstance(draft, RawScalar) else draft
