"""Raw values: data in which each number and boolean is a RawScalar, which keeps its spelling."""

from typing import Any, NamedTuple


class RawScalar(NamedTuple):
    """A number or a boolean, and how it was typed. `1.10` is the number 1.1, but in a label it is the text "1.10"."""

    value: bool | int | float
    text: str | None  # None if the spelling was lost before it reached us


def plain(raw: Any) -> Any:
    """A copy in which each RawScalar is replaced by its value."""
    if isinstance(raw, dict):
        return {key: plain(child) for key, child in raw.items()}
    if isinstance(raw, list):
        return [plain(child) for child in raw]
    if isinstance(raw, RawScalar):
        return raw.value
    return raw
