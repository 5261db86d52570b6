"""What a scalar means to Kubernetes, which reads YAML with go-yaml v2 and turns it into JSON."""

import re
from typing import Any

WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE"), True),
    **dict.fromkeys(("n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE"), False),
    **dict.fromkeys(("", "~", "null", "Null", "NULL"), None),
}
_NOT_FINITE = {sign + word for sign in ("", "+", "-") for word in (".inf", ".Inf", ".INF")} | {".nan", ".NaN", ".NAN"}
NUMBER_STARTS = frozenset("0123456789+-.")
_NUMBER_ENDS = "0123456789abcdefABCDEF._"
_NUMBER = (
    r"[-+]?(?:(?P<prefixed>0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+)|(?P<octal>0[0-7]+)|(?P<decimal>[0-9]{1,20})"
    r"|(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?)"
)
_BASES = {"prefixed": 0, "octal": 8, "decimal": 10}
_STANDARD_TAG = "tag:yaml.org,2002:"
_TAG_TYPES: dict[str, tuple[type, ...]] = {"int": (int,), "float": (int, float), "bool": (bool,), "null": (type(None),)}


class CollectionKeyError(ValueError):
    """A map or a list is used as a map's key."""


def resolve(text: str) -> Any:
    """The value of an unquoted scalar. Raises ValueError on one that JSON cannot express."""
    if text in WORDS:
        return WORDS[text]
    if text[0] not in NUMBER_STARTS:
        return text
    if text in _NOT_FINITE:
        raise ValueError("Kubernetes cannot read an infinite number or NaN")
    # The usual cases spare most runs the pattern, which is slow to compile: 8080, 0400, --flag and 100m.
    if text.isascii() and text.isdigit() and len(text) < 19:
        return int(text, 8 if text[0] == "0" and max(text) < "8" else 10)
    if not text.lstrip("+-._")[:1].isdigit() or text[-1] not in _NUMBER_ENDS:
        return text
    return _number_or_text(text)


def _number_or_text(text: str) -> Any:
    digits = text if text[0] == "." else text.replace("_", "")
    number = re.fullmatch(_NUMBER, digits)
    if number is None:
        return text
    if number.lastgroup:
        integer = int(digits, _BASES[number.lastgroup])
        if -(2**63) <= integer < 2**64:
            return integer
        if number.lastgroup == "prefixed":
            return text
    real = float(digits)
    return text if abs(real) == float("inf") else real


def resolve_tagged(tag: str, text: str) -> Any:
    """The value of a scalar with an explicit tag. Unknown tags are ignored, as Kubernetes does."""
    name = tag.removeprefix(_STANDARD_TAG)
    if name == "binary":
        import base64

        try:
            return base64.b64decode("".join(text.split()), validate=True).decode(errors="replace")
        except ValueError:
            raise ValueError("a value tagged !!binary is not base64") from None
    if name not in _TAG_TYPES:
        return text
    value = resolve(text)
    if type(value) not in _TAG_TYPES[name]:
        raise ValueError(f"a value does not fit its tag !!{name}")
    return value


def key_text(key: Any) -> str:
    """The string that a map key becomes in JSON. Raises ValueError where there is none."""
    if isinstance(key, str):
        return key
    if isinstance(key, int):
        return str(key).lower()
    if isinstance(key, float):
        return _float_key(key)
    if key is None:
        raise ValueError("Kubernetes cannot read a map key that is null")
    raise CollectionKeyError("a map or a list is used as a key, as happens with an unrendered '{{ }}'")


def _float_key(key: float) -> str:
    """Go's shortest form of a 32-bit float."""
    from array import array

    single = array("f", [key])
    if abs(single[0]) == float("inf"):
        return ".inf" if key > 0 else "-.inf"
    for digits in range(1, 10):
        rounded = float(f"{single[0]:.{digits}g}")
        if array("f", [rounded]) == single:
            break
    # Go writes an exponent only from a million on, and Python as soon as a number has more digits than the precision.
    precision = digits if abs(key) >= 1e6 else max(digits, 6)
    return f"{rounded:.{precision}g}"
