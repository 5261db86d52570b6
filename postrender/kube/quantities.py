"""Amounts of a resource, such as 250m or 64Mi."""

import re
from typing import Any

_QUANTITY = r"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?[0-9]{1,9}))?"
_EXPONENTS = {"n": -9, "u": -6, "m": -3, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}


def amount(quantity: Any) -> float | None:
    """The quantity as a number, or None if the API server would not read it."""
    found = re.fullmatch(_QUANTITY, str(quantity).strip())
    if found is None:
        return None
    number, binary_prefix, decimal_prefix, exponent = found.groups()
    if binary_prefix:
        scale: int = 1024 ** ("KMGTPE".index(binary_prefix) + 1)
        return float(number) * scale
    if decimal_prefix:
        exponent = _EXPONENTS[decimal_prefix]
    return float(f"{number}e{exponent or 0}")
